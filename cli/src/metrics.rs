//! Measures of a ranking and of yes-or-no decisions, defined as in scikit-learn where it has them.

use std::cmp::Ordering;

use softpedal::Votes;

/// The normal quantile of a two-sided 95% interval.
pub const Z_95: f64 = 1.96;

/// The counts when everything that scores `threshold` or more is called positive.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cut {
    pub threshold: f64,
    pub true_positives: usize,
    pub false_positives: usize,
}

/// One cut for each distinct score, highest first. The last holds the totals.
pub fn cuts<S: Into<f64>>(scored: impl IntoIterator<Item = (S, bool)>) -> Vec<Cut> {
    let mut scored: Vec<(f64, bool)> = scored
        .into_iter()
        .map(|(score, label)| (score.into(), label))
        .collect();
    scored.sort_unstable_by(|a, b| b.0.total_cmp(&a.0));
    let (mut true_positives, mut false_positives) = (0, 0);
    let ties = scored.chunk_by(|a, b| a.0 == b.0);
    ties.map(|tie| {
        let positives = tie.iter().filter(|(_, label)| *label).count();
        true_positives += positives;
        false_positives += tie.len() - positives;
        Cut {
            threshold: tie[0].0,
            true_positives,
            false_positives,
        }
    })
    .collect()
}

/// The area under the ROC curve; NaN unless both classes occur.
pub fn auroc<S: Into<f64>>(scored: impl IntoIterator<Item = (S, bool)>) -> f64 {
    let (mut area, mut found, mut wrong) = (0.0, 0.0, 0.0);
    for cut in cuts(scored) {
        let (next_found, next_wrong) = (cut.true_positives as f64, cut.false_positives as f64);
        area += (next_wrong - wrong) * (next_found + found) / 2.0;
        (found, wrong) = (next_found, next_wrong);
    }
    area / (found * wrong)
}

/// Precision, averaged over the positives; NaN without any.
pub fn average_precision<S: Into<f64>>(scored: impl IntoIterator<Item = (S, bool)>) -> f64 {
    let (mut sum, mut found) = (0.0, 0);
    for Cut {
        true_positives,
        false_positives,
        ..
    } in cuts(scored)
    {
        let precision = true_positives as f64 / (true_positives + false_positives) as f64;
        sum += (true_positives - found) as f64 * precision;
        found = true_positives;
    }
    sum / found as f64
}

/// F1 of the positive class, from (predicted, true) pairs.
pub fn f1(decided: impl IntoIterator<Item = (bool, bool)>) -> f64 {
    let (mut hits, mut predicted, mut positives) = (0, 0, 0);
    for (prediction, label) in decided {
        hits += usize::from(prediction && label);
        predicted += usize::from(prediction);
        positives += usize::from(label);
    }
    f1_of_counts(hits, predicted, positives)
}

/// The highest F1 at any threshold, and that threshold.
pub fn best_f1<S: Into<f64>>(scored: impl IntoIterator<Item = (S, bool)>) -> (f64, f64) {
    let cuts = cuts(scored);
    let positives = cuts.last().map_or(0, |all| all.true_positives);
    let each = cuts.iter().map(|cut| {
        let predicted = cut.true_positives + cut.false_positives;
        (
            f1_of_counts(cut.true_positives, predicted, positives),
            cut.threshold,
        )
    });
    each.max_by(|a, b| a.0.total_cmp(&b.0))
        .unwrap_or((0.0, f64::INFINITY))
}

/// The share of the cases that hold; NaN without any.
pub fn share(cases: impl Iterator<Item = bool>) -> f64 {
    let count = |(yes, all), case| (yes + f64::from(case), all + 1.0);
    let (yes, all) = cases.fold((0.0, 0.0), count);
    yes / all
}

/// For sorting texts. Of two that split alike, the one with more votes comes first.
pub fn most_controversial_first(a: Votes, b: Votes) -> Ordering {
    let by_controversy = b.controversy().total_cmp(&a.controversy());
    by_controversy.then(b.total().cmp(&a.total()))
}

fn f1_of_counts(hits: usize, predicted: usize, positives: usize) -> f64 {
    2.0 * hits as f64 / (predicted + positives).max(1) as f64
}

#[cfg(test)]
mod tests {
    use super::*;

    const SCORED: [(f64, bool); 5] = [
        (0.9, true),
        (0.7, false),
        (0.7, true),
        (0.4, true),
        (0.1, false),
    ];

    #[test]
    fn auroc_counts_a_tie_as_half() {
        assert_eq!(auroc(SCORED), 4.5 / 6.0);
        assert!(auroc([(0.5, true)]).is_nan());
    }

    #[test]
    fn average_precision_takes_ties_together() {
        let expected = (1.0 + 2.0 / 3.0 + 3.0 / 4.0) / 3.0;
        assert!((average_precision(SCORED) - expected).abs() < 1e-12);
    }

    #[test]
    fn best_f1_is_the_f1_at_its_threshold() {
        assert_eq!(best_f1(SCORED), (6.0 / 7.0, 0.4));
        assert_eq!(
            f1(SCORED.map(|(score, label)| (score >= 0.4, label))),
            6.0 / 7.0
        );
    }
}
