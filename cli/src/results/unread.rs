//! The failure behind exit code 3.

use std::fmt;

use anyhow::Result;

use crate::terminal;

/// A command finished, but for this many rows, each of which it has reported.
#[derive(Debug)]
pub struct RowsUnread(pub u64);

impl RowsUnread {
    pub fn into_result(self) -> Result<()> {
        if self.0 == 0 {
            Ok(())
        } else {
            Err(self.into())
        }
    }
}

impl fmt::Display for RowsUnread {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows = terminal::counted(self.0, "row");
        write!(
            formatter,
            "{rows} could not be scored; the output has them without scores"
        )
    }
}

impl std::error::Error for RowsUnread {}
