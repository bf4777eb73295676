//! One answer, in the form that the reader model learns from.

use serde::{Deserialize, Serialize};

use super::Priors;
use super::features::{Features, SLOPE};
use crate::Assessment;

/// How an answer came about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Source {
    /// The filter chose the comment and asked.
    Deck,
    /// The reader chose the comment, most likely because the filter had got it wrong.
    Correction,
}

/// An answer with what its pack made of the comment. Learning from it needs no pack.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Observation {
    pub(super) language: String,
    pub(super) features: Features,
    pub(super) hide: bool,
    pub(super) source: Source,
}

impl Observation {
    /// Records that the reader would `hide`, or show, the assessed comment.
    pub fn new(
        language: &str,
        priors: &Priors,
        assessment: &Assessment,
        hide: bool,
        source: Source,
    ) -> Self {
        let mut features = Features::new(priors, assessment);
        if source == Source::Correction {
            // Corrections are mild comments to hide and strong ones to show: they would teach
            // that the scale runs backwards.
            features.shared[SLOPE] = 0.0;
        }
        Self {
            language: language.to_owned(),
            features,
            hide,
            source,
        }
    }

    pub(super) fn goes_against_crowd(&self) -> bool {
        self.hide != (self.features.logit >= 0.0)
    }
}
