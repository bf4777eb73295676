//! Chooses the question whose answer is expected to tell most about the reader.

use std::f32::consts::{FRAC_PI_8, LN_2, PI};

use super::belief::{Belief, Estimate};
use super::features::{FIRST_CATEGORY, Features, MATTERS_OF_TASTE};
use super::{Priors, Reader};
use crate::crowd::entropy;
use crate::{Assessment, Card, Pack, Stages, Text, logit};

/// Calibration asks at least this many questions in all, and a few in every further language.
const FEWEST_QUESTIONS: usize = 7;
const FEWEST_IN_A_LANGUAGE: usize = 3;
const MOST_IN_A_LANGUAGE: usize = 10;
/// Between those bounds it goes on while an answer is expected to give this many bits.
const BITS_WORTH_ASKING: f32 = 0.15;
/// People install a filter to avoid abuse, so it opens with the mildest cards that tell nearly as
/// much as the best.
const GENTLE_QUESTIONS: usize = 2;
const NEARLY: f32 = 0.8;

impl Reader {
    /// The position of the candidate to ask next, or `None` once more would change little.
    pub fn next_question(
        &self,
        language: &str,
        priors: &Priors,
        candidates: &[Assessment],
    ) -> Option<usize> {
        let (position, bits) = self.most_informative(language, priors, candidates)?;
        let here = self.deck_answers.get(language).copied().unwrap_or(0);
        let has_just_begun =
            self.questions_answered() < FEWEST_QUESTIONS || here < FEWEST_IN_A_LANGUAGE;
        let is_worth_asking = here < MOST_IN_A_LANGUAGE && bits >= BITS_WORTH_ASKING;
        (has_just_begun || is_worth_asking).then_some(position)
    }

    /// The position of the most informative candidate, however much is known already.
    pub fn best_question(
        &self,
        language: &str,
        priors: &Priors,
        candidates: &[Assessment],
    ) -> Option<usize> {
        Some(self.most_informative(language, priors, candidates)?.0)
    }

    fn most_informative(
        &self,
        language: &str,
        priors: &Priors,
        candidates: &[Assessment],
    ) -> Option<(usize, f32)> {
        let unknown = Belief::before_answers();
        let belief = self.belief(language).unwrap_or(&unknown);
        let worth = |candidate| {
            let mut features = Features::new(priors, candidate);
            // These are not hidden by default, so a question about them would be wasted.
            for category in MATTERS_OF_TASTE {
                features.shared[FIRST_CATEGORY + category as usize] = 0.0;
            }
            expected_bits(&belief.logit(&features))
        };
        let bits: Vec<_> = candidates.iter().map(worth).collect();
        let most = bits.iter().copied().reduce(f32::max)?;
        let is_opening = self.questions_answered() < GENTLE_QUESTIONS;
        let enough = if is_opening {
            most.min(NEARLY * most)
        } else {
            most
        };
        let good = (0..bits.len()).filter(|&place| bits[place] >= enough);
        let mildest = good.min_by(|&a, &b| candidates[a].logit.total_cmp(&candidates[b].logit));
        Some((mildest?, most))
    }

    fn questions_answered(&self) -> usize {
        self.deck_answers.values().sum()
    }
}

/// A deck card as a question: its strength is the card's share, its kind the fast stage's.
pub fn card_assessment(pack: &Pack, card: &Card) -> Assessment {
    Assessment {
        logit: logit(card.share.clamp(0.001, 0.999)),
        ..pack.assess_with(&Text::new(&card.text), Stages::Fast)
    }
}

/// The mutual information of the answer and the reader's weights (Houlsby et al. 2011): how unsure
/// the answer is, less how unsure it would stay if the weights were known.
fn expected_bits(logits: &[Estimate]) -> f32 {
    // The entropy of a logit is close to a bell curve of this variance.
    const WIDTH: f32 = PI * LN_2 / 2.0 / FRAC_PI_8;
    let (mut chance, mut noise) = (0.0, 0.0);
    for logit in logits {
        let width = WIDTH + logit.variance;
        chance += logit.share * logit.chance();
        noise += logit.share * (WIDTH / width).sqrt() * (-logit.mean.powi(2) / (2.0 * width)).exp();
    }
    entropy(chance.into()) as f32 - noise
}
