//! Controversy of texts and conformity of raters, as defined by Kanclerz et al. (2021),
//! "Controversy and Conformity: from Generalized to Personalized Aggressiveness Detection".

mod conformity;
mod votes;

use serde::Serialize;

pub use conformity::{ByClass, Conformity};
pub use votes::Votes;
pub(crate) use votes::entropy;

/// One rater's label for one text. Texts and raters are numbered from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rating {
    /// The text's number.
    pub text: usize,
    /// The rater's number.
    pub rater: usize,
    /// Whether the rater found the text aggressive.
    pub hide: bool,
}

/// The votes on every text and the conformity of every rater.
///
/// ```
/// use softpedal::{CrowdFigures, Rating};
///
/// let rating = |rater, hide| Rating { text: 0, rater, hide };
/// let figures = CrowdFigures::from_ratings(&[rating(0, true), rating(1, false)]);
/// assert_eq!(figures.texts[0].controversy(), 1.0);
/// assert_eq!(figures.raters[1].weighted.all, Some(0.5));
/// ```
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct CrowdFigures {
    /// By text number.
    pub texts: Vec<Votes>,
    /// By rater number. As in the paper, a rater's own vote is part of the crowd.
    pub raters: Vec<Conformity>,
}

impl CrowdFigures {
    /// Counts the ratings. Memory grows with the highest text and rater number.
    pub fn from_ratings(ratings: &[Rating]) -> Self {
        let count = |number: fn(&Rating) -> usize| {
            ratings.iter().map(number).max().map_or(0, |last| last + 1)
        };
        let mut texts = vec![Votes::default(); count(|rating| rating.text)];
        for rating in ratings {
            texts[rating.text].add(rating.hide);
        }
        let mut by_rater = vec![Vec::new(); count(|rating| rating.rater)];
        for rating in ratings {
            by_rater[rating.rater].push((texts[rating.text], rating.hide));
        }
        Self {
            texts,
            raters: by_rater.into_iter().map(Conformity::of).collect(),
        }
    }
}
