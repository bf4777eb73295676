//! How much readers differ from the crowd before any of them has answered.

use serde::{Deserialize, Serialize};

/// Standard deviations, in logits, of a typical reader's departures from the crowd.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Priors {
    /// How much stricter or looser a reader is overall.
    pub offset: f32,
    /// How much more or less sharply a reader tells strong comments from mild ones, per logit.
    pub slope: f32,
    /// How much more or less a reader minds one category.
    pub category: f32,
    /// How much a reader minds what the text vector holds beyond the categories.
    pub vector: f32,
    /// Not a spread but a crowd score: below it, no answers to other comments can hide a comment.
    pub harmless: f32,
}

impl Default for Priors {
    fn default() -> Self {
        Self {
            offset: 1.3,
            slope: 0.15,
            category: 0.7,
            vector: 0.4,
            harmless: 0.1,
        }
    }
}

impl Priors {
    /// The widest spread that a pack may state.
    pub const WIDEST: f32 = 10.0;

    /// Whether every spread lies between 0 and [`Priors::WIDEST`], and `harmless` is at most 0.5.
    pub(crate) fn is_valid(&self) -> bool {
        [self.offset, self.slope, self.category, self.vector]
            .iter()
            .all(|spread| (0.0..=Self::WIDEST).contains(spread))
            && (0.0..=0.5).contains(&self.harmless)
    }
}
