//! Finds a column by its name, and the column that holds the comments.

use std::fmt;

use serde_json::{Map, Value};
use unicode_normalization::UnicodeNormalization;

use super::row::parse_number;
use super::{Result, Row, TableError};
use crate::limits;

/// What exports call the comment, as [`folded`] writes it.
const TEXT_NAMES: [&str; 24] = [
    "text",
    "comment",
    "comments",
    "commenttext",
    "commentcontent",
    "commentbody",
    "body",
    "content",
    "message",
    "rawmessage",
    "post",
    "posttext",
    "tweet",
    "tweettext",
    "fulltext",
    "textoriginal",
    "review",
    "reviewtext",
    "sentence",
    "kommentar",
    "kommentartext",
    "inhalt",
    "beitrag",
    "nachricht",
];

/// A column of a [`Table`](super::Table), for reading cells from its rows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Column {
    /// The column's name, then the keys that lead into a nested JSON value.
    path: Vec<String>,
}

impl Column {
    /// The name as [`Table::columns`](super::Table::columns) gives it, without any nested path.
    pub fn name(&self) -> &str {
        &self.path[0]
    }

    pub(super) fn value_in<'a>(&self, cells: &'a Map<String, Value>) -> Option<&'a Value> {
        let outer = entry(cells, self.name())?;
        let mut keys = self.path[1..].iter();
        keys.try_fold(outer, |value, key| entry(value.as_object()?, key))
    }
}

impl fmt::Display for Column {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.path.join("."))
    }
}

/// Rows of JSON need not agree on the letter case of a key.
fn entry<'a>(object: &'a Map<String, Value>, key: &str) -> Option<&'a Value> {
    object.get(key).or_else(|| {
        let mut entries = object.iter();
        entries.find_map(|(other, value)| other.eq_ignore_ascii_case(key).then_some(value))
    })
}

/// A name without its letter case, spaces and punctuation.
pub(super) fn folded(name: &str) -> String {
    let letters = name.nfkc().filter(|letter| letter.is_alphanumeric());
    letters.flat_map(char::to_lowercase).collect()
}

pub(super) fn is_text_name(name: &str) -> bool {
    name.len() < 40 && !name.ends_with(['.', '!', '?']) && TEXT_NAMES.contains(&&*folded(name))
}

pub(super) fn keys_of(rows: &[&Row]) -> Result<Vec<String>> {
    let mut keys = Map::new();
    for key in rows.iter().flat_map(|row| row.cells.keys()) {
        keys.insert(key.clone(), Value::Null);
        if keys.len() > limits::COLUMNS {
            return Err(TableError::TooManyColumns);
        }
    }
    Ok(keys.into_iter().map(|(key, _)| key).collect())
}

pub(super) fn named(name: &str, names: &[String], rows: &[&Row]) -> Option<Column> {
    let wanted = folded(name);
    let exact = names.iter().find(|other| *other == name);
    let alike = || names.iter().find(|other| folded(other) == wanted);
    let by_position = || names.get(name.parse::<usize>().ok()?.checked_sub(1)?);
    if let Some(found) = exact.or_else(alike).or_else(by_position) {
        let path = vec![found.clone()];
        return Some(Column { path });
    }
    let (outer, inner) = name.split_once('.')?;
    let mut column = named(outer, names, rows)?;
    column.path.extend(inner.split('.').map(str::to_owned));
    let is_there = rows.iter().any(|row| row.value(&column).is_some());
    is_there.then_some(column)
}

/// A column named "text" wins. Otherwise one column must stand out, by its name or its prose.
pub(super) fn holding_text(names: &[String], rows: &[&Row]) -> Option<Column> {
    let all = scalar_columns(names, rows);
    let mut called_text = all
        .iter()
        .filter(|column| folded(&column.to_string()) == "text");
    if let Some(column) = called_text
        .next()
        .or(all.first().filter(|_| all.len() == 1))
    {
        return Some(column.clone());
    }
    let has_text_name = |column: &&Column| column.path.iter().any(|key| is_text_name(key));
    let is_empty = |column: &Column| rows.iter().all(|row| row.text(column).is_empty());
    let mut candidates: Vec<_> = all.iter().filter(has_text_name).collect();
    // Under "comments" or "post" there may be counts or ids.
    candidates.retain(|column| is_empty(column) || words_in(column, rows) > 0);
    if let [only] = candidates[..] {
        return Some(only.clone());
    }
    let least_words = if candidates.is_empty() {
        candidates.extend(&all);
        2 * rows.len() + 1
    } else {
        1
    };
    let counted = candidates
        .iter()
        .map(|&column| (words_in(column, rows), column));
    let mut counted: Vec<_> = counted.collect();
    counted.sort_by_key(|&(words, _)| words);
    let (most, column) = counted.pop()?;
    let runner_up = counted.last().map_or(0, |&(words, _)| words);
    (most >= least_words && most >= 3 * runner_up).then(|| column.clone())
}

fn words_in(column: &Column, rows: &[&Row]) -> usize {
    let texts = rows.iter().filter_map(|row| row.value(column)?.as_str());
    let texts = texts.filter(|text| parse_number(text).is_none());
    texts.map(|text| text.split_whitespace().count()).sum()
}

/// Every column, with those that hold JSON objects replaced by what is inside them.
fn scalar_columns(names: &[String], rows: &[&Row]) -> Vec<Column> {
    let outer = names.iter().rev().map(|name| vec![name.clone()]);
    let mut pending: Vec<_> = outer.map(|path| Column { path }).collect();
    let mut found = Vec::new();
    while let Some(column) = pending.pop().filter(|_| found.len() < limits::COLUMNS) {
        let mut values = rows.iter().filter_map(|row| row.value(&column));
        match values.find(|value| !value.is_null()) {
            Some(Value::Object(inner)) => {
                let keys = inner.keys().take(limits::COLUMNS).rev();
                let paths = keys.map(|key| [&column.path[..], std::slice::from_ref(key)].concat());
                pending.extend(paths.map(|path| Column { path }));
            }
            Some(Value::Array(_)) => {}
            _ => found.push(column),
        }
    }
    found
}
