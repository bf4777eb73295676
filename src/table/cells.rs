//! Cuts delimited text into cells.
//!
//! The `csv` crate lets one stray quotation mark, which comments are full of, swallow the rows
//! after it without an error, and it cannot skip a space before an opening mark. Here a cell counts
//! as quoted only when its closing mark ends the cell. Any other mark is ordinary text.

use std::io::Read;

use super::Result;
use super::source::{Source, is_line_end};
use crate::limits;

#[derive(Clone, Copy)]
pub(super) struct Dialect {
    pub delimiter: u8,
    pub quoting: bool,
}

/// The cells of one row, before they have names.
pub(super) struct Record {
    pub line: u64,
    pub cells: Vec<String>,
}

impl Record {
    pub fn filled(&self) -> impl Iterator<Item = &str> {
        let cells = self.cells.iter().map(|cell| cell.trim());
        cells.filter(|cell| !cell.is_empty())
    }
}

impl Dialect {
    /// The next record with something in it.
    pub fn next_record(self, source: &mut Source<impl Read>) -> Result<Option<Record>> {
        while source.skip(is_line_end)?.is_some() {
            let record = self.read_record(source)?;
            if record.filled().next().is_some() {
                return Ok(Some(record));
            }
        }
        Ok(None)
    }

    fn read_record(self, source: &mut Source<impl Read>) -> Result<Record> {
        let line = source.line();
        let mut cells = Vec::new();
        let mut start = 0;
        loop {
            // What lies past the limit stays in one piece, which is enough to refuse the row.
            let (cell, end) = if cells.len() == limits::COLUMNS {
                Self::plain_cell(source, start, is_line_end)?
            } else if let Some(quoted) = self.quoted_cell(source, start)? {
                quoted
            } else {
                Self::plain_cell(source, start, |byte| self.ends_cell(byte))?
            };
            cells.push(cell);
            if source.peek(end)? != Some(self.delimiter) {
                source.advance(end);
                return Ok(Record { line, cells });
            }
            start = end + 1;
        }
    }

    fn ends_cell(self, byte: u8) -> bool {
        byte == self.delimiter || is_line_end(byte)
    }

    fn plain_cell(
        source: &mut Source<impl Read>,
        start: usize,
        ends: impl Fn(u8) -> bool,
    ) -> Result<(String, usize)> {
        let end = source.find(start, ends)?;
        Ok((source.text(start..end), end))
    }

    fn quoted_cell(
        self,
        source: &mut Source<impl Read>,
        start: usize,
    ) -> Result<Option<(String, usize)>> {
        let past_padding = |byte| byte != b' ' || byte == self.delimiter;
        let opening = source.find(start, past_padding)?;
        if !self.quoting || source.peek(opening)? != Some(b'"') {
            return Ok(None);
        }
        let Some(closing) = closing_quote(source, opening)? else {
            return Ok(None);
        };
        let end = source.find(closing + 1, past_padding)?;
        if source.peek(end)?.is_some_and(|byte| !self.ends_cell(byte))
            || self.spans_whole_rows(&source.arrived()[..end], opening)
        {
            return Ok(None);
        }
        let mut cell = source.text(opening + 1..closing);
        if cell.contains(['"', '\r']) {
            cell = cell.replace("\"\"", "\"");
            cell = cell.replace("\r\n", "\n").replace('\r', "\n");
        }
        Ok(Some((cell, end)))
    }

    /// Much TSV is written without quoting, and two stray marks there can enclose several rows.
    /// Real cells with both line breaks and tabs in them are far rarer.
    fn spans_whole_rows(self, row: &[u8], opening: usize) -> bool {
        let enclosed = &row[opening..];
        let lines = row.split(|&byte| is_line_end(byte));
        self.delimiter == b'\t'
            && enclosed.iter().copied().any(is_line_end)
            && enclosed.contains(&b'\t')
            && lines
                .rev()
                .skip(1)
                .all(|line| line.is_empty() || line.contains(&b'\t'))
    }
}

fn closing_quote(source: &mut Source<impl Read>, opening: usize) -> Result<Option<usize>> {
    let mut from = opening + 1;
    loop {
        let quote = source.find(from, |byte| byte == b'"')?;
        if source.peek(quote)?.is_none() {
            return Ok(None);
        }
        if source.peek(quote + 1)? != Some(b'"') {
            return Ok(Some(quote));
        }
        from = quote + 2;
    }
}
