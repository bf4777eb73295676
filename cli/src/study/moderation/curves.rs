//! ROC and precision-recall curves.

use crate::metrics::{Cut, Z_95};

pub type Curve = Vec<(f64, f64)>;

/// The share of rejected comments found, over the share of published ones flagged.
pub fn roc(cuts: &[Cut]) -> Curve {
    let Some(all) = cuts.last() else {
        return Vec::new();
    };
    let point = |cut: &Cut| {
        (
            cut.false_positives as f64 / all.false_positives as f64,
            cut.true_positives as f64 / all.true_positives as f64,
        )
    };
    std::iter::once((0.0, 0.0))
        .chain(cuts.iter().map(point))
        .collect()
}

/// Precision over recall. A straight line between two cuts would promise too much, so each further
/// true positive brings its share of the false ones (Davis and Goadrich 2006).
pub fn precision_recall(cuts: &[Cut]) -> Curve {
    let positives = cuts.last().map_or(0, |all| all.true_positives) as f64;
    let mut curve = Vec::new();
    let (mut found, mut wrong) = (0, 0);
    for cut in cuts.iter() {
        let (gained, lost) = (cut.true_positives - found, cut.false_positives - wrong);
        let steps = gained.max(1);
        for step in 1..=steps {
            let hits = (found + step.min(gained)) as f64;
            let misses = wrong as f64 + (lost * step) as f64 / steps as f64;
            curve.push((hits / positives, hits / (hits + misses)));
        }
        (found, wrong) = (cut.true_positives, cut.false_positives);
    }
    let start = curve.first().map(|&(_, precision)| (0.0, precision));
    start.into_iter().chain(curve).collect()
}

pub fn area_under(curve: &[(f64, f64)]) -> f64 {
    let strip = |[left, right]: &[(f64, f64); 2]| (right.0 - left.0) * (left.1 + right.1) / 2.0;
    curve.array_windows().map(strip).sum()
}

/// Half the width of the AUROC's 95% interval (Hanley and McNeil 1982).
pub fn auroc_margin(cuts: &[Cut]) -> f64 {
    let area = area_under(&roc(cuts));
    cuts.last().map_or(f64::NAN, |all| {
        let (positives, negatives) = (all.true_positives as f64, all.false_positives as f64);
        let two_positives = area / (2.0 - area) - area * area;
        let two_negatives = 2.0 * area * area / (1.0 + area) - area * area;
        let sum = area * (1.0 - area)
            + (positives - 1.0) * two_positives
            + (negatives - 1.0) * two_negatives;
        Z_95 * (sum.max(0.0) / positives / negatives).sqrt()
    })
}

/// As many points as a chart can show.
pub fn thinned(curve: &[(f64, f64)]) -> Curve {
    let sample = curve.iter().step_by(curve.len() / 250 + 1);
    sample.chain(curve.last()).copied().collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::metrics;

    #[test]
    fn precision_sags_between_two_cuts() {
        let cut = |true_positives, false_positives| Cut {
            threshold: 0.0,
            true_positives,
            false_positives,
        };
        let curve = precision_recall(&[cut(5, 5), cut(10, 30), cut(20, 2000)]);
        let expected = [
            (0.25, 5.0 / 10.0),
            (0.3, 6.0 / 16.0),
            (0.35, 7.0 / 22.0),
            (0.4, 8.0 / 28.0),
        ];
        assert_eq!(curve[5..9], expected);
        assert_eq!(curve[0], (0.0, 0.5));
    }

    #[test]
    fn the_margin_of_guessing_follows_from_the_variance_of_the_rank_sum() {
        let guesses = metrics::cuts((0..100).map(|at| (0.5, at < 40)));
        let expected = 1.96 * (101.0_f64 / (12.0 * 40.0 * 60.0)).sqrt();
        assert!((auroc_margin(&guesses) - expected).abs() < 1e-12);
    }

    #[test]
    fn the_area_under_the_roc_curve_is_the_auroc() {
        let scored = [
            (0.9, false),
            (0.7, true),
            (0.7, false),
            (0.4, true),
            (0.1, false),
        ];
        let area = area_under(&roc(&metrics::cuts(scored)));
        assert!((area - metrics::auroc(scored)).abs() < 1e-12);
    }
}
