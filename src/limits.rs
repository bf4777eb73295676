//! The largest inputs that are accepted. Past one of them a call fails with
//! [`Error::TooLarge`], or for a table with a [`TableError`](crate::TableError), and changes nothing.

use crate::{Error, Result};

const MIB: usize = 1 << 20;

/// One comment, as UTF-8.
pub const COMMENT_BYTES: usize = MIB;

/// A pack file.
pub const PACK_BYTES: usize = 64 * MIB;

/// A profile file. The limits below keep every profile that can be built under this one.
pub const PROFILE_BYTES: usize = 48 * MIB;

/// The answers in one profile.
pub const ANSWERS: usize = 50_000;

/// The texts of all answers together, as they are written in a profile.
pub const ANSWER_TEXT_BYTES: usize = 32 * MIB;

/// All settings together, as JSON.
pub const SETTINGS_BYTES: usize = 2 * MIB;

/// The entries of one list of words or authors.
pub const LIST_ENTRIES: usize = 10_000;

/// One word, phrase or name in such a list.
pub const LIST_ENTRY_BYTES: usize = 300;

/// One row of a [`Table`](crate::Table), and so one cell. A file may have any number of rows.
pub const ROW_BYTES: usize = 2 * MIB;

/// The columns of a table.
pub const COLUMNS: usize = 2000;

pub(crate) fn check(
    what: &'static str,
    size: usize,
    limit: usize,
    unit: &'static str,
) -> Result<()> {
    if size > limit {
        return Err(Error::TooLarge { what, limit, unit });
    }
    Ok(())
}
