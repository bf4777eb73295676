//! Hides the comments that one reader finds aggressive.

mod reader;
mod table;

pub use reader::Priors;
pub use table::{
    Column, MAX_COLUMNS, MAX_ROW_BYTES, Row, Table, TableError, TableFormat, TableOptions,
};
