//! Many comments in one buffer, and their decisions in one array. `js/src/batch.ts` is the other end.

use wasm_bindgen::prelude::*;

use super::{CoreFilter, Failure, Result};
use crate::{Category, Comment, Decision, Reason};

/// Stands for no reason, no language, and a category that is not offered.
const NONE: f32 = -1.0;
/// The reason, the language, the score, the crowd's score and the categories.
const ROW_LENGTH: usize = 4 + Category::ALL.len();

#[wasm_bindgen]
impl CoreFilter {
    /// `bytes` holds each text followed by its author, and `ends` tells where each of the two ends.
    /// Gives one row a comment, and stops early at a comment that needs a pack.
    pub fn decide(
        &self,
        bytes: &[u8],
        ends: &[u32],
        language: Option<String>,
        page_language: Option<String>,
    ) -> Result<Vec<f32>> {
        let all = str::from_utf8(bytes).map_err(Failure::invalid)?;
        let piece = |start: u32, end: u32| {
            let piece = all.get(start as usize..end as usize);
            piece.ok_or_else(|| Failure::invalid("a text lies outside the batch"))
        };
        let mut rows = Vec::with_capacity(ends.len() / 2 * ROW_LENGTH);
        let mut start = 0;
        for &[text_end, author_end] in ends.as_chunks().0 {
            let comment = Comment {
                text: piece(start, text_end)?,
                author: Some(piece(text_end, author_end)?),
                language: language.as_deref(),
                page_language: page_language.as_deref(),
            };
            let Some(decision) = self.unless_pack_needed(self.filter.decide(comment))? else {
                break;
            };
            self.push_row(&mut rows, &decision);
            start = author_end;
        }
        Ok(rows)
    }
}

impl CoreFilter {
    fn push_row(&self, rows: &mut Vec<f32>, decision: &Decision) {
        let is_its_language = |language| Some(language) == decision.language.as_deref();
        let language = self.filter.languages().position(is_its_language);
        let code = |position: Option<usize>| position.map_or(NONE, |position| position as f32);
        let reason = decision.reason.map(reason_number);
        rows.extend([code(reason), code(language), decision.score, decision.crowd]);
        let chance = |category| decision.categories.get(&category).copied().unwrap_or(NONE);
        rows.extend(Category::ALL.map(chance));
    }
}

fn reason_number(reason: Reason) -> usize {
    let after_categories = Category::ALL.len();
    match reason {
        Reason::Category(category) => category as usize,
        Reason::Tone => after_categories,
        Reason::Marked => after_categories + 1,
        Reason::Similar => after_categories + 2,
        Reason::Word => after_categories + 3,
        Reason::Author => after_categories + 4,
    }
}
