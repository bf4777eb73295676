//! The votes on one text, and its controversy.

use serde::Serialize;

/// How many raters found a text aggressive and how many did not.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Votes {
    /// Votes for "aggressive".
    pub hide: u32,
    /// Votes for "not aggressive".
    pub show: u32,
}

impl Votes {
    /// Counts one more vote.
    pub fn add(&mut self, hide: bool) {
        let side = if hide { &mut self.hide } else { &mut self.show };
        *side = side.saturating_add(1);
    }

    /// The votes of everyone but one rater, who voted `hide`.
    #[must_use]
    pub fn without(self, hide: bool) -> Self {
        Self {
            hide: self.hide.saturating_sub(hide.into()),
            show: self.show.saturating_sub((!hide).into()),
        }
    }

    /// The number of votes.
    pub fn total(self) -> u64 {
        u64::from(self.hide) + u64::from(self.show)
    }

    /// The share of votes for "aggressive"; 0 without votes.
    pub fn share(self) -> f64 {
        f64::from(self.hide) / self.total().max(1) as f64
    }

    /// The share of all people who would vote "aggressive". A few votes leave it open, so a text
    /// model's `estimate` counts as some further ones.
    pub fn share_given(self, estimate: f32) -> f32 {
        const VOTES_OF_A_MODEL: f32 = 3.0;
        (self.hide as f32 + VOTES_OF_A_MODEL * estimate) / (self.total() as f32 + VOTES_OF_A_MODEL)
    }

    /// Whether the majority found the text aggressive. A tie counts as aggressive.
    pub fn majority(self) -> bool {
        self.hide >= self.show
    }

    /// The entropy of the votes: 0 when all agree, 1 when they split evenly.
    pub fn controversy(self) -> f64 {
        // From the smaller side, so that mirrored votes tie exactly.
        entropy(f64::from(self.hide.min(self.show)) / self.total().max(1) as f64)
    }
}

/// The entropy in bits of a yes-or-no outcome with this chance.
pub(crate) fn entropy(chance: f64) -> f64 {
    if chance <= 0.0 || chance >= 1.0 {
        return 0.0;
    }
    -chance * chance.log2() - (1.0 - chance) * (1.0 - chance).log2()
}
