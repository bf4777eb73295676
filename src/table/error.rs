//! Why a file, a row or a cell could not be read.

use crate::limits;

/// Why a file, a row or a cell could not be read. Lines are counted from 1.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum TableError {
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error("{0:?} is not a known encoding; try utf-8, windows-1252 or utf-16le")]
    UnknownEncoding(String),
    #[error("this is not a text file: it looks like {0}")]
    NotText(&'static str),
    #[error(
        "line {line}: the row is longer than the limit of {} MiB, or opens a quote that never closes",
        limits::ROW_BYTES >> 20
    )]
    RowTooLong { line: u64 },
    #[error("the table has more than the limit of {} columns", limits::COLUMNS)]
    TooManyColumns,
    #[error("line {line}: not valid JSON: {problem}")]
    BadJson { line: u64, problem: &'static str },
    /// One row is malformed. `raw` is its text, and the rows after it can still be read.
    #[error("line {line}: {problem}")]
    BadRow {
        line: u64,
        problem: String,
        raw: String,
    },
    #[error("line {line}, column {column:?}: {:?} is not {expected}", shortened(.value))]
    BadCell {
        line: u64,
        column: String,
        value: String,
        expected: &'static str,
    },
    #[error("there is no column {name:?}; the columns are {}", listed(.columns))]
    NoSuchColumn { name: String, columns: Vec<String> },
    #[error("cannot tell which column holds the comments; the columns are {}", listed(.columns))]
    NoTextColumn { columns: Vec<String> },
}

fn shortened(value: &str) -> String {
    match value.char_indices().nth(60) {
        Some((end, _)) => format!("{}…", &value[..end]),
        None => value.to_owned(),
    }
}

fn listed(columns: &[String]) -> String {
    let quoted = columns.iter().map(|name| format!("{:?}", shortened(name)));
    quoted.collect::<Vec<_>>().join(", ")
}
