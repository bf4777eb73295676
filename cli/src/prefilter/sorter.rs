//! Gives each new comment its action.

use serde::Serialize;
use softpedal::Row;

use super::rater::{Estimate, Rater};
use crate::results::{Fields, Judge};

pub struct Sorter<'a> {
    pub rater: &'a Rater,
    pub estimate: Estimate,
    pub threshold: f64,
    /// One for all comments, or one for each [`Action`].
    pub outputs: usize,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Action {
    Publish,
    Review,
}

#[derive(Serialize)]
pub struct Sorted<'a> {
    pub action: Action,
    score: Option<f64>,
    language: Option<&'a str>,
    #[serde(skip)]
    pub pack: Option<usize>,
}

impl<'a> Judge for Sorter<'a> {
    type Findings = Sorted<'a>;

    fn fields(&self) -> Fields {
        let brief = &[("action", 7), ("score", 5), ("language", 8)];
        Fields {
            all: brief.map(|(name, _)| name.to_owned()).into(),
            brief,
        }
    }

    fn judge(&self, text: &str, _row: &Row) -> softpedal::Result<Sorted<'a>> {
        let rating = self.rater.rate(text);
        let (score, pack) = (self.estimate.of(rating), rating.map(|rating| rating.pack));
        Ok(Sorted {
            action: if score < self.threshold {
                Action::Publish
            } else {
                Action::Review
            },
            score: rating.map(|_| score),
            language: pack.map(|pack| &*self.rater.packs[pack].info.language),
            pack,
        })
    }

    fn unjudged(&self) -> Option<Sorted<'a>> {
        Some(Sorted {
            action: Action::Review,
            score: None,
            language: None,
            pack: None,
        })
    }

    fn output_of(&self, sorted: &Sorted) -> usize {
        sorted.action as usize % self.outputs
    }
}
