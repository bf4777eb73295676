//! The rows of a JSON or JSON Lines file.
//!
//! `serde_json` parses each row. This module only finds where one ends, so that a list of any
//! length is streamed and one bad row does not cost the rest.

use std::io::Read;

use serde_json::Value;

use super::columns::folded;
use super::source::{Source, is_line_end};
use super::{Result, Row, TableError, TableFormat, TableOptions};

/// Keys under which an export's outer object keeps its rows.
const LIST_KEYS: [&str; 12] = [
    "comments",
    "kommentare",
    "data",
    "items",
    "results",
    "rows",
    "records",
    "posts",
    "messages",
    "reviews",
    "entries",
    "texts",
];

pub(super) fn starts_like_json(sample: &[u8]) -> bool {
    let mut marks = sample.iter().filter(|byte| !byte.is_ascii_whitespace());
    matches!(
        (marks.next(), marks.next()),
        (Some(b'{'), Some(b'"' | b'}') | None) | (Some(b'['), Some(b'{' | b'"' | b']') | None)
    )
}

#[derive(Clone, Copy, PartialEq)]
enum Place {
    BetweenLines,
    Start,
    BetweenValues,
    InList,
    InWrappedList,
}

pub(super) struct JsonRows {
    place: Place,
    pub note: Option<String>,
}

impl JsonRows {
    pub fn new(sample: &[u8], options: &TableOptions) -> Self {
        let lines = sample.split(|&byte| is_line_end(byte));
        let mut lines = lines
            .map(<[u8]>::trim_ascii)
            .filter(|line| !line.is_empty());
        let first = lines.next().unwrap_or_default();
        let has_whole_rows = lines.next().is_some() && first.ends_with(b"}");
        let is_named_so = options.expected_format() == Some(TableFormat::Jsonl) && first != b"{";
        let by_line = !first.starts_with(b"[") && (has_whole_rows || is_named_so);
        Self {
            place: if by_line {
                Place::BetweenLines
            } else {
                Place::Start
            },
            note: None,
        }
    }

    pub fn format(&self) -> TableFormat {
        match self.place {
            Place::BetweenLines => TableFormat::Jsonl,
            _ => TableFormat::Json,
        }
    }

    pub fn next_row(&mut self, source: &mut Source<impl Read>) -> Result<Option<Row>> {
        if self.place == Place::BetweenLines {
            let Some((line, text)) = source.next_filled_line()? else {
                return Ok(None);
            };
            return parse_row(line, text.trim_end().trim_end_matches(',')).map(Some);
        }
        if !self.reach_value(source)? {
            return Ok(None);
        }
        let (line, end) = (source.line(), end_of_value(source, 0)?);
        let text = source.text(0..end);
        source.advance(end);
        parse_row(line, &text).map(Some)
    }

    /// Passes over brackets and commas to the next row. Returns false at the end of the file.
    fn reach_value(&mut self, source: &mut Source<impl Read>) -> Result<bool> {
        loop {
            let next = source.skip(|byte| byte.is_ascii_whitespace() || byte == b',')?;
            match (self.place, next) {
                (Place::InList | Place::InWrappedList, None) => return Err(cut_off(source)),
                (_, None) => return Ok(false),
                (Place::InList, Some(b']')) => {
                    source.advance(1);
                    self.place = Place::BetweenValues;
                }
                (Place::InWrappedList, Some(b']')) => {
                    source.advance(1);
                    self.enter_wrapped_list(source, 0, true)?;
                }
                (Place::Start | Place::BetweenValues, Some(b'[')) => {
                    source.advance(1);
                    self.place = Place::InList;
                }
                (Place::Start, Some(b'{')) => self.enter_wrapped_list(source, 1, false)?,
                (_, Some(b'{' | b'"')) | (Place::InList | Place::InWrappedList, _) => {
                    return Ok(true);
                }
                _ => return Err(bad_json(source, "expected a list or an object")),
            }
        }
    }

    /// Moves into the outer object's next list of rows. Without one, an object that has been
    /// `entered` is passed over, and any other is left to be read as a row.
    fn enter_wrapped_list(
        &mut self,
        source: &mut Source<impl Read>,
        mut at: usize,
        entered: bool,
    ) -> Result<()> {
        let is_content = |byte: u8| !byte.is_ascii_whitespace() && byte != b',' && byte != b':';
        loop {
            let key = source.find(at, is_content)?;
            if source.peek(key)?.ok_or_else(|| cut_off(source))? != b'"' {
                source.advance(if entered { key + 1 } else { 0 });
                self.place = Place::BetweenValues;
                return Ok(());
            }
            let key_end = end_of_value(source, key)?;
            let name = source.text(key..key_end);
            let value = source.find(key_end, is_content)?;
            if source.peek(value)? == Some(b'[') && LIST_KEYS.contains(&folded(&name).as_str()) {
                source.advance(value + 1);
                self.place = Place::InWrappedList;
                self.note = Some(format!("the rows are read from the list {name}"));
                return Ok(());
            }
            at = end_of_value(source, value)?;
        }
    }
}

fn end_of_value(source: &mut Source<impl Read>, start: usize) -> Result<usize> {
    if !matches!(source.peek(start)?, Some(b'{' | b'[' | b'"')) {
        return source.find(start + 1, |byte| matches!(byte, b',' | b']' | b'}'));
    }
    let (mut depth, mut in_string, mut escaped) = (0, false, false);
    let last = source.find(start, |byte| {
        match byte {
            _ if escaped => escaped = false,
            b'\\' if in_string => escaped = true,
            b'"' => in_string = !in_string,
            b'{' | b'[' if !in_string => depth += 1,
            b'}' | b']' if !in_string => depth -= 1,
            _ => {}
        }
        depth == 0 && !in_string
    })?;
    source.peek(last)?.ok_or_else(|| cut_off(source))?;
    Ok(last + 1)
}

fn parse_row(line: u64, text: &str) -> Result<Row> {
    let parsed = serde_json::from_str(text)
        .or_else(|_| serde_json::from_str(&without_lone_surrogates(text)));
    let problem = match parsed {
        Ok(Value::Object(cells)) => return Ok(Row { line, cells }),
        Ok(Value::String(text)) => return Ok(Row::of_text(line, text)),
        Ok(_) => "a row must be a JSON object or a string".to_owned(),
        Err(error) => format!("not valid JSON: {error} of the row"),
    };
    let raw = text.to_owned();
    Err(TableError::BadRow { line, problem, raw })
}

/// JavaScript writes half an emoji as an escape when a text was cut short; `serde_json` refuses it.
fn without_lone_surrogates(text: &str) -> String {
    let unit_at = |at: usize| {
        let digits = text.get(at..at + 6)?.strip_prefix("\\u")?;
        u16::from_str_radix(digits, 16).ok()
    };
    let mut repaired = text.to_owned();
    let mut from = 0;
    while let Some(offset) = text
        .as_bytes()
        .iter()
        .skip(from)
        .position(|&byte| byte == b'\\')
    {
        let at = from + offset;
        from = match (unit_at(at), unit_at(at + 6)) {
            (Some(0xD800..0xDC00), Some(0xDC00..0xE000)) => at + 12,
            (Some(0xD800..0xE000), _) => {
                repaired.replace_range(at..at + 6, "\\ufffd");
                at + 6
            }
            _ => at + 2,
        };
    }
    repaired
}

fn cut_off(source: &Source<impl Read>) -> TableError {
    bad_json(source, "the file ends in the middle of a value")
}

fn bad_json(source: &Source<impl Read>, problem: &'static str) -> TableError {
    let line = source.line();
    TableError::BadJson { line, problem }
}
