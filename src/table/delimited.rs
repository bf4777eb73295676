//! The rows of a CSV or TSV file.

use std::collections::HashSet;
use std::io::Read;

use super::cells::{Dialect, Record};
use super::columns::is_text_name;
use super::source::Source;
use super::{Result, Row, TableError};
use crate::limits;

/// Every row carries its columns' names, so their length has a bound.
const MAX_NAME_BYTES: usize = 500;

pub(super) struct Delimited {
    pub dialect: Dialect,
    pub columns: Vec<String>,
    pub note: Option<String>,
    /// The header has a space after each delimiter, so such spaces are not data.
    padded: bool,
}

impl Delimited {
    pub fn without_header(dialect: Dialect, width: usize) -> Result<Self> {
        let numbers = (1..=width).map(|number| number.to_string());
        Self::with_names(dialect, &numbers.collect::<Vec<_>>())
    }

    /// Consumes the header and the `skipped` records above it. `width` covers every column in use.
    pub fn below_header(
        source: &mut Source<impl Read>,
        dialect: Dialect,
        skipped: usize,
        width: usize,
    ) -> Result<Self> {
        for _ in 0..skipped {
            dialect.next_record(source)?;
        }
        let Some(Record { line, mut cells }) = dialect.next_record(source)? else {
            return Self::without_header(dialect, width);
        };
        cells.truncate(width);
        Ok(Self {
            note: (skipped > 0).then(|| {
                format!("the header is on line {line}; the lines above it are not read as rows")
            }),
            ..Self::with_names(dialect, &cells)?
        })
    }

    fn with_names(dialect: Dialect, names: &[String]) -> Result<Self> {
        if names.len() > limits::COLUMNS {
            return Err(TableError::TooManyColumns);
        }
        Ok(Self {
            dialect,
            columns: distinct_names(names),
            note: None,
            padded: names.len() > 1 && names[1..].iter().all(|name| name.starts_with(' ')),
        })
    }

    pub fn next_row(&self, source: &mut Source<impl Read>) -> Result<Option<Row>> {
        let Some(Record { line, mut cells }) = self.dialect.next_record(source)? else {
            return Ok(None);
        };
        self.fit_to_columns(line, &mut cells)?;
        if self.padded {
            for cell in cells.iter_mut().filter(|cell| cell.starts_with(' ')) {
                cell.remove(0);
            }
        }
        let named = self.columns.iter().cloned().zip(cells);
        let cells = named.map(|(name, cell)| (name, cell.into())).collect();
        Ok(Some(Row { line, cells }))
    }

    /// Surplus cells are empty, or the rest of a comment in the last column, or an error.
    fn fit_to_columns(&self, line: u64, cells: &mut Vec<String>) -> Result<()> {
        let width = self.columns.len();
        while cells.len() > width && cells.last().is_some_and(|cell| cell.trim().is_empty()) {
            cells.pop();
        }
        if cells.len() <= width {
            return Ok(());
        }
        let delimiter = char::from(self.dialect.delimiter);
        if width == 1 || is_text_name(&self.columns[width - 1]) {
            let comment = cells.split_off(width - 1).join(&delimiter.to_string());
            cells.push(comment);
            return Ok(());
        }
        Err(TableError::BadRow {
            line,
            problem: format!(
                "{} cells for {width} columns; a cell that contains {delimiter:?} needs quotes",
                cells.len()
            ),
            raw: cells.join(&delimiter.to_string()),
        })
    }
}

/// Names blank columns by position and numbers repeated ones, so that no cell hides another.
fn distinct_names(header: &[String]) -> Vec<String> {
    let mut taken = HashSet::new();
    let distinct = |(index, cell): (usize, &String)| {
        let cell = cell[..cell.floor_char_boundary(MAX_NAME_BYTES)].trim();
        let mut name = match cell {
            "" => format!("column {}", index + 1),
            _ => cell.to_owned(),
        };
        while !taken.insert(name.clone()) {
            name = format!("{name} ({})", index + 1);
        }
        name
    };
    header.iter().enumerate().map(distinct).collect()
}
