//! The Bayesian model of one reader.
//!
//! A reader's logit is the crowd's plus a weighted sum of the comment's [`features`]. The weights
//! are unknown: [`fit`] turns answers into a [`belief`] about them, which scores comments, picks
//! the next [`question`] and gives the reader's [`standing`].

mod belief;
mod features;
mod fit;
mod observation;
mod posterior;
mod priors;
mod question;
mod selection;
mod standing;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{Assessment, logit, sigmoid};
use belief::Belief;
use features::Features;
pub use observation::{Observation, Source};
pub use priors::Priors;
pub use question::card_assessment;
pub use standing::Standing;

/// What a reader's answers say about the comments they have not seen.
///
/// The default is a reader who has answered nothing, whose scores are the crowd's.
/// A [`Filter`](crate::Filter) keeps one up to date; a study can fit its own:
///
/// ```
/// use softpedal::{Observation, Pack, Reader, Source, Text};
///
/// let pack = Pack::from_bytes(&std::fs::read("models/en.pack")?)?;
/// let comment = pack.assess(&Text::new("That is a silly idea."));
/// let answer = Observation::new("en", &pack.priors, &comment, false, Source::Deck);
/// assert!(Reader::fit([&answer]).score("en", &pack.priors, &comment) < comment.crowd());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Reader {
    /// Serves the languages in which the reader has not answered.
    shared: Option<Belief>,
    by_language: BTreeMap<String, Belief>,
    deck_answers: BTreeMap<String, usize>,
    contradictions: Vec<usize>,
}

impl Reader {
    /// The chance that this reader wants the comment hidden.
    pub fn score(&self, language: &str, priors: &Priors, assessment: &Assessment) -> f32 {
        match self.belief(language) {
            Some(belief) => belief
                .chance(&Features::new(priors, assessment))
                .min(ceiling(priors, assessment)),
            None => assessment.crowd(),
        }
    }

    /// The deck answers that the other answers speak against, least likely first, as positions
    /// among the observations given to [`Reader::fit`].
    pub fn contradictions(&self) -> &[usize] {
        &self.contradictions
    }

    /// Drops what was learnt from one pack's text vectors, which mean nothing to another pack.
    pub fn forget_text_term(&mut self, language: &str) {
        self.by_language.remove(language);
    }

    fn belief(&self, language: &str) -> Option<&Belief> {
        self.by_language.get(language).or(self.shared.as_ref())
    }
}

/// The highest score that any reader can give a comment, so that harmless ones stay visible.
///
/// It is one half at [`Priors::harmless`], and soon out of the way above that.
fn ceiling(priors: &Priors, assessment: &Assessment) -> f32 {
    if assessment.categories.iter().any(|&chance| chance >= 0.5) {
        return 1.0;
    }
    let above = assessment.logit - logit(priors.harmless);
    sigmoid(above.max(4.0 * above))
}
