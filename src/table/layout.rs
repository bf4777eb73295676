//! Tells a file's format, delimiter and header from its first lines.

use std::cmp::Reverse;
use std::io::Read;

use super::cells::{Dialect, Record};
use super::columns::{folded, is_text_name};
use super::delimited::Delimited;
use super::json::{self, JsonRows};
use super::row::parse_number;
use super::source::Source;
use super::{PREVIEW_ROWS, Parser, Result, TableError, TableFormat, TableOptions};

/// Records that may stand above the header: a title, export details.
const MAX_TITLE_ROWS: usize = 12;

const SIGNATURES: [(&[u8], &str); 7] = [
    (b"PK\x03\x04", "a workbook or a zip archive; save it as CSV"),
    (b"\xD0\xCF\x11\xE0", "an Excel workbook; save it as CSV"),
    (b"\x1F\x8B", "a gzip archive; unpack it"),
    (b"\xFD7zXZ", "an xz archive; unpack it"),
    (b"PAR1\x15", "a Parquet file; export it as CSV"),
    (b"SQLite format 3\0", "a database; export the table as CSV"),
    (b"%PDF-", "a PDF document"),
];

/// Leaves `source` at the first row.
pub(super) fn choose_parser(
    source: &mut Source<impl Read>,
    options: &TableOptions,
) -> Result<Parser> {
    refuse_binary(source.arrived())?;
    let expected = options.expected_format();
    let undecided = options.format.is_none() && options.delimiter.is_none();
    if matches!(expected, Some(TableFormat::Json | TableFormat::Jsonl))
        || undecided && json::starts_like_json(source.arrived())
    {
        return Ok(Parser::Json(JsonRows::new(source.arrived(), options)));
    }
    if expected == Some(TableFormat::Lines) {
        return Ok(Parser::Lines);
    }
    let delimiters = match (options.delimiter, options.format, expected) {
        (Some(delimiter), ..) => vec![delimiter],
        (_, Some(TableFormat::Tsv), _) => vec![b'\t'],
        (_, _, Some(TableFormat::Tsv)) => b"\t,;|".to_vec(),
        _ => b",\t;|".to_vec(),
    };
    let readings = delimiters
        .into_iter()
        .filter_map(|delimiter| Reading::of_sample(source, delimiter, options));
    let Some(best) = readings.min_by_key(|reading| Reverse(reading.merit())) else {
        return Ok(Parser::Lines);
    };
    let declared = expected.is_some() || options.delimiter.is_some();
    if !declared && !best.is_evidently_a_table() {
        return Ok(Parser::Lines);
    }
    best.into_parser(source, options).map(Parser::Delimited)
}

fn refuse_binary(sample: &[u8]) -> Result<()> {
    let mut signatures = SIGNATURES.iter();
    if let Some((_, kind)) = signatures.find(|(start, _)| sample.starts_with(start)) {
        return Err(TableError::NotText(kind));
    }
    let start = &sample[..sample.len().min(1024)];
    let is_binary = |byte: &&u8| matches!(byte, 0..=8 | 14..=26);
    let binary_bytes = start.iter().filter(is_binary).count();
    // Many formats have little binary but for the numbers after their name.
    let has_binary_header = start.iter().take(16).filter(|&&byte| byte == 0).count() > 2;
    if has_binary_header || binary_bytes > 2 && binary_bytes * 20 > start.len() {
        let kind =
            "binary data, or UTF-16 without a byte-order mark, which needs its encoding named";
        return Err(TableError::NotText(kind));
    }
    Ok(())
}

/// The first records as one delimiter cuts them.
struct Reading {
    dialect: Dialect,
    records: Vec<Record>,
    /// The commonest number of cells.
    width: usize,
    /// The record that has a text column's name in it.
    named_header: Option<usize>,
}

impl Reading {
    fn of_sample(
        source: &Source<impl Read>,
        delimiter: u8,
        options: &TableOptions,
    ) -> Option<Self> {
        let quoting = !options.no_quoting;
        let dialect = Dialect { delimiter, quoting };
        let mut sample = Source::new(source.arrived(), None).ok()?;
        let read = std::iter::from_fn(|| dialect.next_record(&mut sample).ok().flatten());
        let mut records: Vec<_> = read.take(PREVIEW_ROWS).collect();
        let last_is_cut_off = !source.is_exhausted() && sample.arrived().is_empty();
        if last_is_cut_off && records.len() > 1 {
            records.pop();
        }
        let widths = records.iter().map(|record| record.cells.len());
        let count = |width| widths.clone().filter(|&other| other == width).count();
        let width = widths.clone().max_by_key(|&width| (count(width), width))?;
        let mut reading = Self {
            dialect,
            records,
            width,
            named_header: None,
        };
        if !options.no_header {
            reading.named_header = reading.find_named_header(options.text_column.as_deref());
        }
        Some(reading)
    }

    fn find_named_header(&self, chosen: Option<&str>) -> Option<usize> {
        let chosen = chosen.filter(|name| name.parse::<usize>().is_err());
        let chosen = chosen.map(folded);
        let names_text = |cell: &str| is_text_name(cell) || chosen == Some(folded(cell));
        let candidates = (0..self.records.len().min(MAX_TITLE_ROWS + 1)).filter(|&index| {
            let record = &self.records[index];
            record.filled().any(names_text)
                && (record.cells.len() == 1 || self.width > 1 || self.records.len() == 1)
                && (index == 0 || self.follows_a_title(index) && record.filled().all(is_name))
        });
        // A title may hold such a name too, but does not span the table.
        candidates.min_by_key(|&index| self.records[index].filled().count() * 2 <= self.width)
    }

    fn follows_a_title(&self, index: usize) -> bool {
        let (above, record) = (&self.records[..index], &self.records[index]);
        let after_a_gap = above.last().is_some_and(|last| last.line + 1 < record.line);
        let is_narrower = |title: &Record| title.filled().count() < record.filled().count();
        after_a_gap || above.iter().all(is_narrower)
    }

    /// Where the table starts: at the named header, or at the first record that spans it.
    fn first(&self) -> usize {
        let spans = |record: &Record| record.filled().count() > 1;
        let below_title = self.records.iter().position(spans).filter(|&index| {
            index <= MAX_TITLE_ROWS && self.width > 1 && self.reads_as_names(index)
        });
        self.named_header.or(below_title).unwrap_or(0)
    }

    fn body(&self) -> &[Record] {
        &self.records[self.first()..]
    }

    /// Records in a hundred that have the usual number of cells, if that is more than one.
    fn regularity(&self) -> usize {
        let is_regular = |record: &&Record| self.width > 1 && record.cells.len() == self.width;
        100 * self.body().iter().filter(is_regular).count() / self.body().len()
    }

    fn merit(&self) -> (usize, usize, bool) {
        let named = self
            .named_header
            .map(|at| self.records[at].filled().count());
        let regularity = Some(self.regularity()).filter(|&share| share >= 60);
        let regularity = regularity.unwrap_or(0);
        let is_cut_prose = self.is_cut_prose();
        (
            named.unwrap_or(0),
            regularity,
            regularity > 0 && !is_cut_prose,
        )
    }

    /// Punctuation, unlike a delimiter, has a space after it.
    fn is_cut_prose(&self) -> bool {
        let mut later_cells = self.body().iter().flat_map(|record| &record.cells[1..]);
        let (all, spaced) = (later_cells.clone().count(), |cell: &&String| {
            cell.starts_with(' ')
        });
        self.dialect.delimiter != b'\t' && later_cells.by_ref().filter(spaced).count() * 2 >= all
    }

    fn is_evidently_a_table(&self) -> bool {
        match self.named_header {
            // A lone word further down is a comment.
            Some(index) => index == 0 || self.records[index].cells.len() > 1,
            None => self.body().len() > 1 && self.regularity() >= 90 && !self.is_cut_prose(),
        }
    }

    /// Names are short, and do not come again in their own column.
    fn reads_as_names(&self, index: usize) -> bool {
        let names = &self.records[index];
        let comes_again = |record: &Record| {
            let mut pairs = names.cells.iter().zip(&record.cells);
            pairs.any(|(name, cell)| !name.trim().is_empty() && name == cell)
        };
        names.filled().all(is_name) && !self.records[index + 1..].iter().any(comes_again)
    }

    fn into_parser(
        self,
        source: &mut Source<impl Read>,
        options: &TableOptions,
    ) -> Result<Delimited> {
        let first = self.first();
        let is_one_column = self.regularity() < 60 || self.is_cut_prose();
        let has_header = self.named_header.is_some()
            || !options.no_header && self.regularity() >= 60 && self.reads_as_names(first);
        if !has_header {
            let asked_for_cells = options.no_header || options.delimiter.is_some();
            let width = if is_one_column && !asked_for_cells {
                1
            } else {
                self.width
            };
            return Delimited::without_header(self.dialect, width);
        }
        let last_filled = |record: &Record| {
            let mut cells = record.cells.iter();
            cells.rposition(|cell| !cell.trim().is_empty())
        };
        let in_use = self.body().iter().filter_map(last_filled).max();
        Delimited::below_header(source, self.dialect, first, in_use.unwrap_or(0) + 1)
    }
}

fn is_name(cell: &str) -> bool {
    cell.split_whitespace().count() <= 4
        && cell.len() <= 60
        && !cell.ends_with(['.', '!'])
        && parse_number(cell).is_none()
}
