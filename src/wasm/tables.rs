//! Files of comments and votes, for the playground.

use rustc_hash::FxHashMap;
use serde::Deserialize;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use super::{Failure, Result, to_json};
use crate::{CrowdFigures, Rating, Table, TableOptions};

/// A whole file as `{ columns, textColumn, rows }`.
#[wasm_bindgen(js_name = readTable)]
pub fn read_table(
    bytes: &[u8],
    name: Option<String>,
    text_column: Option<String>,
) -> Result<String> {
    let options = TableOptions {
        file_name: name,
        text_column,
        ..TableOptions::default()
    };
    let table = Table::open(bytes, &options)?;
    let text = table.text_column()?;
    let named = table.columns().iter().map(|name| table.column(name));
    let mut columns = named.collect::<std::result::Result<Vec<_>, _>>()?;
    // The comments may lie deep in nested JSON, where no top-level column is theirs.
    let text_position = columns
        .iter()
        .position(|column| *column == text)
        .unwrap_or_else(|| {
            columns.push(text);
            columns.len() - 1
        });
    let mut rows = Vec::new();
    for row in table {
        let row = row?;
        rows.push(to_json(
            &columns
                .iter()
                .map(|column| row.text(column))
                .collect::<Vec<_>>(),
        ));
    }
    let names = to_json(&columns.iter().map(ToString::to_string).collect::<Vec<_>>());
    let rows = rows.join(",");
    Ok(format!(
        r#"{{"columns":{names},"textColumn":{text_position},"rows":[{rows}]}}"#
    ))
}

#[derive(Deserialize)]
struct Vote {
    text: String,
    rater: Option<String>,
    hide: bool,
}

/// The controversy of each text and the conformity of each named rater, from a JSON list of votes.
#[wasm_bindgen(js_name = crowdFigures)]
pub fn crowd_figures(votes: &str) -> Result<String> {
    let votes: Vec<Vote> = serde_json::from_str(votes).map_err(Failure::invalid)?;
    let (mut texts, mut raters) = (Roll::default(), Roll::default());
    let ratings: Vec<_> = (votes.iter())
        .map(|vote| Rating {
            text: texts.number(&vote.text),
            rater: raters.number(vote.rater.as_deref().unwrap_or_default()),
            hide: vote.hide,
        })
        .collect();
    let figures = CrowdFigures::from_ratings(&ratings);
    let texts: Vec<Value> = (texts.counts.iter().zip(figures.texts))
        .map(|((text, count), votes)| {
            json!({"text": text, "votes": count, "share": votes.share(), "controversy": votes.controversy()})
        })
        .collect();
    let raters: Vec<Value> = (raters.counts.iter().zip(figures.raters))
        .filter(|((rater, _), _)| !rater.is_empty())
        .map(|((rater, count), conformity)| {
            let (general, weighted) = (conformity.general.all, conformity.weighted.all);
            json!({"rater": rater, "votes": count, "conformity": general, "weightedConformity": weighted})
        })
        .collect();
    Ok(to_json(&json!({ "texts": texts, "raters": raters })))
}

/// Numbers names in order of first appearance, and counts them.
#[derive(Default)]
struct Roll<'a> {
    numbers: FxHashMap<&'a str, usize>,
    counts: Vec<(&'a str, usize)>,
}

impl<'a> Roll<'a> {
    fn number(&mut self, name: &'a str) -> usize {
        let number = *self.numbers.entry(name).or_insert_with(|| {
            self.counts.push((name, 0));
            self.counts.len() - 1
        });
        self.counts[number].1 += 1;
        number
    }
}
