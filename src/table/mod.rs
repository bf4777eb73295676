//! Reads comment files as forums and spreadsheets export them, one row at a time.

mod cells;
mod columns;
mod delimited;
mod error;
mod json;
mod layout;
mod options;
mod row;
mod source;

use std::collections::VecDeque;
use std::io::Read;

pub use columns::Column;
pub use error::TableError;
pub use options::{TableFormat, TableOptions};
pub use row::Row;

use delimited::Delimited;
use json::JsonRows;
use source::Source;

/// Rows that are looked at to tell the layout and the text column.
const PREVIEW_ROWS: usize = 50;

type Result<T> = std::result::Result<T, TableError>;

/// A CSV, TSV, JSON Lines, JSON or plain text file, as an iterator of rows.
///
/// Empty rows are passed over. After a [`TableError::BadRow`] the next row follows; any other
/// error ends the table.
///
/// ```
/// use softpedal::{Table, TableOptions};
///
/// let file = "Export of May\n\nID;Comment\n7;Well said\n";
/// let mut table = Table::open(file.as_bytes(), &TableOptions::default())?;
/// let text = table.text_column()?;
/// assert_eq!(table.next().unwrap()?.text(&text), "Well said");
/// # Ok::<(), softpedal::TableError>(())
/// ```
pub struct Table<R> {
    source: Source<R>,
    parser: Parser,
    columns: Vec<String>,
    chosen_text_column: Option<String>,
    preview: VecDeque<Result<Row>>,
    ended: bool,
}

enum Parser {
    Delimited(Delimited),
    Json(JsonRows),
    Lines,
}

impl<R: Read> Table<R> {
    /// Reads the start of `input` to find its encoding, format and columns.
    ///
    /// A slow stream may return [`std::io::ErrorKind::WouldBlock`] once it has given three bytes,
    /// and must then block on the next read. The layout is then told from the lines so far.
    pub fn open(input: R, options: &TableOptions) -> Result<Self> {
        let mut source = Source::new(input, options.encoding.as_deref())?;
        source.fill_sample()?;
        let parser = layout::choose_parser(&mut source, options)?;
        let columns = match &parser {
            Parser::Delimited(delimited) => delimited.columns.clone(),
            Parser::Json(_) => Vec::new(),
            Parser::Lines => vec![row::BARE_TEXT.to_owned()],
        };
        let mut table = Self {
            source,
            parser,
            columns,
            chosen_text_column: options.text_column.clone(),
            preview: VecDeque::new(),
            ended: false,
        };
        table.read_preview()?;
        Ok(table)
    }

    /// The format that was found or asked for.
    pub fn format(&self) -> TableFormat {
        match &self.parser {
            Parser::Delimited(delimited) if delimited.dialect.delimiter == b'\t' => {
                TableFormat::Tsv
            }
            Parser::Delimited(_) => TableFormat::Csv,
            Parser::Json(json) => json.format(),
            Parser::Lines => TableFormat::Lines,
        }
    }

    /// The column names: "1", "2", … without a header, and for JSON the keys of the first rows.
    pub fn columns(&self) -> &[String] {
        &self.columns
    }

    /// What was passed over to reach the rows, such as a title, in words for the user.
    pub fn note(&self) -> Option<&str> {
        match &self.parser {
            Parser::Delimited(delimited) => delimited.note.as_deref(),
            Parser::Json(json) => json.note.as_deref(),
            Parser::Lines => None,
        }
    }

    /// The column with this name in any letter case, at this position counted from 1, or at this
    /// path in nested JSON, such as `snippet.text`.
    pub fn column(&self, name: &str) -> Result<Column> {
        columns::named(name, &self.columns, &self.previewed()).ok_or_else(|| {
            TableError::NoSuchColumn {
                name: name.to_owned(),
                columns: self.columns.clone(),
            }
        })
    }

    /// The first of `names` that the table has.
    pub fn find_column(&self, names: &[&str]) -> Option<Column> {
        names.iter().find_map(|name| self.column(name).ok())
    }

    /// The column that the options name, or else the one that holds the comments.
    pub fn text_column(&self) -> Result<Column> {
        if let Some(name) = &self.chosen_text_column {
            return self.column(name);
        }
        columns::holding_text(&self.columns, &self.previewed()).ok_or_else(|| {
            TableError::NoTextColumn {
                columns: self.columns.clone(),
            }
        })
    }

    fn previewed(&self) -> Vec<&Row> {
        self.preview.iter().flatten().collect()
    }

    /// Queues the rows that have already arrived, so that a slow stream is not waited for.
    fn read_preview(&mut self) -> Result<()> {
        while self.preview.len() < PREVIEW_ROWS && self.source.has_sample_left() {
            match self.read_row() {
                Some(Err(error)) if self.ended && self.preview.is_empty() => return Err(error),
                Some(row) => self.preview.push_back(row),
                None => break,
            }
        }
        if matches!(self.parser, Parser::Json(_)) {
            self.columns = columns::keys_of(&self.previewed())?;
        }
        match self.preview.pop_front_if(|_| self.columns.is_empty()) {
            Some(Err(error)) => Err(error),
            _ if self.columns.is_empty() => {
                self.columns.push(row::BARE_TEXT.to_owned());
                Ok(())
            }
            _ => Ok(()),
        }
    }

    fn read_row(&mut self) -> Option<Result<Row>> {
        if self.ended {
            return None;
        }
        let row = match &mut self.parser {
            Parser::Delimited(delimited) => delimited.next_row(&mut self.source),
            Parser::Json(json) => json.next_row(&mut self.source),
            Parser::Lines => self
                .source
                .next_filled_line()
                .map(|line| line.map(|(number, text)| Row::of_text(number, text))),
        };
        self.ended = !matches!(row, Ok(Some(_)) | Err(TableError::BadRow { .. }));
        row.transpose()
    }
}

impl<R: Read> Iterator for Table<R> {
    type Item = Result<Row>;

    fn next(&mut self) -> Option<Self::Item> {
        self.preview.pop_front().or_else(|| self.read_row())
    }
}
