//! How far one rater sides with the others.

use serde::Serialize;

use super::Votes;

/// A rater's general and weighted conformity, each from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Conformity {
    /// How often the rater voted with the majority. The class of a text is the majority's label.
    pub general: ByClass,
    /// The mean share of votes that agreed with the rater. The class of a text is the rater's label.
    pub weighted: ByClass,
}

/// A figure for each set of classes; `None` where the rater has no text of that class.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct ByClass {
    /// Over the texts that are not aggressive.
    pub show: Option<f64>,
    /// Over the aggressive texts.
    pub hide: Option<f64>,
    /// Over all texts.
    pub all: Option<f64>,
}

impl Conformity {
    /// Takes the votes on each of a rater's texts, and the rater's own label for it.
    /// Texts without votes are passed over.
    pub fn of(ratings: impl IntoIterator<Item = (Votes, bool)>) -> Self {
        let (mut general, mut weighted) = (Tally::default(), Tally::default());
        for (votes, hide) in ratings.into_iter().filter(|(votes, _)| votes.total() > 0) {
            general.add(votes.majority(), f64::from(hide == votes.majority()));
            let agreeing = if hide { votes.hide } else { votes.show };
            weighted.add(hide, f64::from(agreeing) / votes.total() as f64);
        }
        Self {
            general: general.means(),
            weighted: weighted.means(),
        }
    }
}

/// Sums and counts, for "show" and for "hide".
#[derive(Default)]
struct Tally {
    sums: [f64; 2],
    counts: [f64; 2],
}

impl Tally {
    fn add(&mut self, class: bool, value: f64) {
        self.sums[usize::from(class)] += value;
        self.counts[usize::from(class)] += 1.0;
    }

    fn means(&self) -> ByClass {
        let mean = |sum: f64, count: f64| (count > 0.0).then(|| sum / count);
        ByClass {
            show: mean(self.sums[0], self.counts[0]),
            hide: mean(self.sums[1], self.counts[1]),
            all: mean(self.sums.iter().sum(), self.counts.iter().sum()),
        }
    }
}
