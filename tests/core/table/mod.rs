//! Files as people save them give the same comments as clean ones, or an error that names the cause.

mod cells;
mod delimited;
mod json;
mod properties;

use softpedal::{Row, Table, TableError, TableOptions};

fn named(file_name: &str) -> TableOptions {
    TableOptions {
        file_name: Some(file_name.into()),
        ..TableOptions::default()
    }
}

fn try_texts(file: impl AsRef<[u8]>, options: &TableOptions) -> Result<Vec<String>, TableError> {
    let table = Table::open(file.as_ref(), options)?;
    let column = table.text_column()?;
    table
        .map(|row| Ok(row?.text(&column).into_owned()))
        .collect()
}

/// The comments of a file without a name, as on standard input.
#[track_caller]
fn texts(file: impl AsRef<[u8]>) -> Vec<String> {
    try_texts(file, &TableOptions::default()).unwrap()
}

#[track_caller]
fn refusal(file: impl AsRef<[u8]>) -> String {
    try_texts(file, &TableOptions::default())
        .unwrap_err()
        .to_string()
}

fn entries(file: &str) -> Vec<Result<Row, TableError>> {
    Table::open(file.as_bytes(), &TableOptions::default())
        .unwrap()
        .collect()
}
