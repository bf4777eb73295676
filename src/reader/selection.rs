//! Allows for corrections being a selected sample.
//!
//! People correct the filter where it is wrong and say nothing where it is right. Taken at face
//! value, a long run of corrections would claim that it is always wrong. Answers that side with the
//! crowd show that the sample is less selected, and lift both limits below.

use super::{Observation, Source};

pub(super) struct Selection {
    against_crowd: f32,
    with_crowd: f32,
}

impl Selection {
    pub fn of(observations: &[&Observation]) -> Self {
        let count = |against| {
            let is_counted = |observation: &&&Observation| {
                observation.source == Source::Correction
                    && observation.goes_against_crowd() == against
            };
            observations.iter().filter(is_counted).count() as f32
        };
        Self {
            against_crowd: count(true),
            with_crowd: count(false),
        }
    }

    /// How much of a full answer this one counts for: alone, 4 corrections count as 4, 100 as 20.
    pub fn weight(&self, observation: &Observation) -> f32 {
        if observation.source == Source::Deck || !observation.goes_against_crowd() {
            return 1.0;
        }
        let credible = 2.0 * self.against_crowd.sqrt() + self.with_crowd;
        (credible / self.against_crowd).min(1.0)
    }

    /// How far corrections may move the offset from where the deck left it, in standard
    /// deviations of readers.
    pub fn reach(&self) -> f32 {
        1.0 + 0.2 * self.with_crowd
    }
}
