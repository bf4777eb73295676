//! The threshold that sends a wanted share of the rejected comments to review.

use anyhow::{Result, ensure};

use crate::metrics::Z_95 as Z;

/// What a threshold would have done to the past decisions.
#[derive(Debug, PartialEq)]
pub struct Threshold {
    /// Comments that score this or more go to review.
    pub score: f64,
    pub rejected: usize,
    /// The rejected comments that go to review.
    pub caught: usize,
    /// All comments that go to review.
    pub reviewed: usize,
}

impl Threshold {
    /// A new rejected comment is equally likely to fall into each of the n + 1 gaps between the
    /// n past ones. Leaving at most a share of 1 - `recall` of those gaps below the threshold
    /// keeps the recall on new comments, which the plain quantile does not.
    pub fn for_recall(scored: &[(f64, bool)], recall: f64) -> Result<Self> {
        let rejected = scored.iter().filter(|(_, rejected)| *rejected);
        let mut scores: Vec<_> = rejected.map(|(score, _)| *score).collect();
        scores.sort_by(f64::total_cmp);
        // The small term keeps 20 × (1 - 0.95) from being rounded down to 0.
        let gaps_below = |count: usize| ((count + 1) as f64 * (1.0 - recall) + 1e-9) as usize;
        let rank = gaps_below(scores.len()).min(scores.len());
        ensure!(
            rank > 0,
            "a recall of {recall} needs at least {} rejected comments, and there are {}",
            (recall / (1.0 - recall) - 1e-9).ceil(),
            scores.len()
        );
        let score = scores[rank - 1];
        Ok(Self {
            score,
            rejected: scores.len(),
            caught: scores.iter().filter(|&&other| other >= score).count(),
            reviewed: scored.iter().filter(|(other, _)| *other >= score).count(),
        })
    }

    /// Wilson's 95% interval for the recall.
    pub fn recall_range(&self) -> (f64, f64) {
        let (count, caught) = (self.rejected as f64, self.caught as f64);
        let spread = Z * (caught * (count - caught) / count + Z * Z / 4.0).sqrt();
        let bound = |spread: f64| (caught + Z * Z / 2.0 + spread) / (count + Z * Z);
        (bound(-spread), bound(spread))
    }
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    #[test]
    fn the_recall_holds_on_new_comments() {
        let mut random = ChaCha8Rng::seed_from_u64(1);
        // With uniform scores, the recall on new comments is one less the threshold.
        let recalls = (0..2000).map(|_| {
            let past: Vec<_> = (0..29).map(|_| (random.random(), true)).collect();
            1.0 - Threshold::for_recall(&past, 0.9).unwrap().score
        });
        let mean = recalls.sum::<f64>() / 2000.0;
        assert!((mean - 0.9).abs() < 0.005, "{mean}");
    }

    #[test]
    fn ties_with_the_threshold_go_to_review() {
        let past = [
            (0.1, false),
            (0.4, true),
            (0.4, false),
            (0.4, true),
            (0.9, true),
        ];
        let expected = Threshold {
            score: 0.4,
            rejected: 3,
            caught: 3,
            reviewed: 4,
        };
        assert_eq!(Threshold::for_recall(&past, 0.5).unwrap(), expected);
    }

    #[test]
    fn too_few_rejections_are_refused_with_the_number_needed() {
        let error = Threshold::for_recall(&[(0.5, true); 18], 0.95).unwrap_err();
        assert!(error.to_string().contains("at least 19"));
        assert!(Threshold::for_recall(&[(0.5, true); 19], 0.95).is_ok());
    }

    #[test]
    fn the_range_is_wilsons() {
        let threshold = Threshold {
            score: 0.5,
            rejected: 100,
            caught: 90,
            reviewed: 0,
        };
        let (low, high) = threshold.recall_range();
        assert!((low - 0.8256).abs() < 1e-4 && (high - 0.9448).abs() < 1e-4);
    }
}
