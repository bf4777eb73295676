//! One row, and its cells read as text, numbers and labels.

use std::borrow::Cow;

use serde_json::{Map, Value};
use unicode_normalization::UnicodeNormalization;

use super::columns::folded;
use super::{Column, Result, TableError};

/// The column of a file that is nothing but comments.
pub(super) const BARE_TEXT: &str = "text";

const MISSING: [&str; 8] = ["", "-", "na", "n/a", "#n/a", "nan", "null", "\\n"];

/// Labels for a comment that is unwanted, as [`folded`] writes them.
const YES: &str = "yes y true t ja j wahr x hide hidden remove removed reject rejected delete \
    deleted block blocked spam trash toxic abusive offensive offense hate abgelehnt gelöscht";
const NO: &str = "no n false f nein falsch show shown keep kept accept accepted approve approved \
    publish published ok fine clean nontoxic nottoxic notabusive notoffensive other neutral \
    freigegeben veröffentlicht";

/// One row of a [`Table`](super::Table).
#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    /// The line on which the row starts, counted from 1.
    pub line: u64,
    /// The cells by column name, in the file's order. They are strings unless the file is JSON.
    pub cells: Map<String, Value>,
}

impl Row {
    pub(super) fn of_text(line: u64, text: String) -> Self {
        let cells = Map::from_iter([(BARE_TEXT.to_owned(), text.into())]);
        Self { line, cells }
    }

    /// The cell as the file has it, if this row has one.
    pub fn value(&self, column: &Column) -> Option<&Value> {
        column.value_in(&self.cells)
    }

    /// The cell as text: empty where it is missing or null.
    pub fn text(&self, column: &Column) -> Cow<'_, str> {
        match self.value(column) {
            None | Some(Value::Null) => "".into(),
            Some(Value::String(text)) => text.into(),
            Some(other) => other.to_string().into(),
        }
    }

    /// The cell as a finite number, written as `0.5`, `0,5`, `5e-1` or `50%`. `None` where it is
    /// empty or marked as missing (`n/a`, `NaN`, `null`).
    pub fn number(&self, column: &Column) -> Result<Option<f64>> {
        let expected = "a number such as 3 or 0.5, without thousands separators";
        self.parsed(column, expected, parse_number)
    }

    /// The cell as a label: 1, `yes`, `true`, `ja`, `removed` and the like against 0, `no`,
    /// `false`, `nein`, `approved`. `None` where it is empty or marked as missing.
    pub fn yes_no(&self, column: &Column) -> Result<Option<bool>> {
        let expected = "a label such as 1 or 0, yes or no, removed or approved";
        self.parsed(column, expected, parse_yes_no)
    }

    fn parsed<T>(
        &self,
        column: &Column,
        expected: &'static str,
        parse: fn(&str) -> Option<T>,
    ) -> Result<Option<T>> {
        let text = self.text(column);
        let text = text.trim();
        if MISSING.iter().any(|mark| text.eq_ignore_ascii_case(mark)) {
            return Ok(None);
        }
        parse(text).map(Some).ok_or_else(|| TableError::BadCell {
            line: self.line,
            column: column.to_string(),
            value: text.to_owned(),
            expected,
        })
    }
}

pub(super) fn parse_number(text: &str) -> Option<f64> {
    let text: String = text.trim().nfkc().collect();
    let (digits, divisor) = match text.strip_suffix('%') {
        Some(digits) => (digits.trim_end(), 100.0),
        None => (text.as_str(), 1.0),
    };
    // "1,234" is a thousand to some and little more than one to others.
    let is_ambiguous = |(whole, fraction): (&str, &str)| fraction.len() == 3 && whole != "0";
    if digits.split_once(',').is_some_and(is_ambiguous) {
        return None;
    }
    let number: f64 = digits.replace(',', ".").replace('−', "-").parse().ok()?;
    number.is_finite().then_some(number / divisor)
}

fn parse_yes_no(text: &str) -> Option<bool> {
    if let Some(number) = parse_number(text) {
        return (number == 0.0 || number == 1.0).then_some(number == 1.0);
    }
    let word = folded(text);
    let is_in = |words: &str| words.split(' ').any(|known| known == word);
    (is_in(YES) || is_in(NO)).then(|| is_in(YES))
}
