//! How well one method's scores match the tested ratings.

use std::time::Duration;

use softpedal::{Conformity, Rating};

use super::design::Design;
use super::estimate::Estimate;
use super::trial::Scores;
use crate::metrics;

/// Both the calibration curve and the rankings of texts have this many bins.
pub const BINS: usize = 10;
/// The paper's three rankings of the test texts, hardest first.
pub const RANKINGS: [&str; 3] = [
    "most controversial",
    "lowest general conformity",
    "lowest weighted conformity",
];

pub struct Measures {
    /// Over all (rater, text) pairs.
    pub auroc: Estimate,
    /// The mean over raters who used both labels.
    pub auroc_within: Estimate,
    /// Of the aggressive class, at the threshold that is best for it on these ratings.
    pub f1: Estimate,
    /// The mean of both classes' F1, at its own best threshold.
    pub macro_f1: f64,
    /// The mean gap between score and share of "hide", over bins of equal width.
    pub calibration_error: Estimate,
    /// The mean score and the share of "hide" in each bin.
    pub calibration: [(f64, f64); BINS],
    /// For each of [`RANKINGS`].
    pub f1_by_decile: [[f64; BINS]; 3],
    /// For one fold.
    pub training: Duration,
}

/// The tested ratings, ready to measure any scores against.
pub struct Judge {
    ratings: Vec<Rating>,
    raters: usize,
    /// For each rating, its text's decile in each ranking.
    deciles: Vec<[u8; 3]>,
    models: u32,
}

type Scored = (f32, Rating);

impl Judge {
    pub fn new(design: &Design, raters: usize) -> Self {
        let ratings: Vec<_> = design.tested().collect();
        let by_text = hardness(design, &ratings).map(|hardness| deciles(&hardness));
        let of_rating = |rating: &Rating| by_text.each_ref().map(|deciles| deciles[rating.text]);
        Self {
            deciles: ratings.iter().map(of_rating).collect(),
            ratings,
            raters,
            models: (design.folds * design.rounds.len()) as u32,
        }
    }

    pub fn measure(&self, scores: &Scores) -> Measures {
        let scored: Vec<_> = scores
            .chances
            .iter()
            .copied()
            .zip(self.ratings.clone())
            .collect();
        let mut sorted = scored.clone();
        sorted.sort_unstable_by(|a, b| b.0.total_cmp(&a.0));
        let (_, threshold) = metrics::best_f1(labelled(&sorted));
        let decide = |&(score, rating): &Scored| (f64::from(score) >= threshold, rating.hide);
        let f1_term = |one: &Scored| {
            let (decision, label) = decide(one);
            let [hit, decision, label] = [decision && label, decision, label].map(f64::from);
            (one.1.rater, 2.0 * hit, decision + label)
        };
        let f1 = Estimate::ratio(self.raters, scored.iter().map(f1_term));
        let f1_by_decile = |ranking: usize| {
            let mut bins: [Vec<_>; BINS] = Default::default();
            for (one, deciles) in scored.iter().zip(&self.deciles) {
                bins[usize::from(deciles[ranking])].push(decide(one));
            }
            bins.map(metrics::f1)
        };
        let (calibration_error, calibration) = calibration(&scored, self.raters);
        Measures {
            auroc: auroc(&sorted, self.raters),
            auroc_within: auroc_within(&scored, self.raters),
            macro_f1: best_macro_f1(&sorted),
            f1,
            calibration_error,
            calibration,
            f1_by_decile: std::array::from_fn(f1_by_decile),
            training: scores.training / self.models,
        }
    }
}

fn labelled(scored: &[Scored]) -> impl Iterator<Item = (f32, bool)> {
    scored.iter().map(|(score, rating)| (*score, rating.hide))
}

fn best_macro_f1(scored: &[Scored]) -> f64 {
    let hidden = labelled(scored).filter(|(_, hide)| *hide).count();
    let macro_f1 = |cut: metrics::Cut| {
        let mistakes = hidden - cut.true_positives + cut.false_positives;
        let f1 = |hits: usize| 2.0 * hits as f64 / (2 * hits + mistakes) as f64;
        let true_negatives = scored.len() - hidden - cut.false_positives;
        f64::midpoint(f1(cut.true_positives), f1(true_negatives))
    };
    metrics::cuts(labelled(scored))
        .into_iter()
        .map(macro_f1)
        .fold(0.0, f64::max)
}

/// From scores sorted highest first. AUROC is the mean share of the other class that a rating is
/// rightly ordered against, taken over either class; a rater has influence through both.
fn auroc(sorted: &[Scored], raters: usize) -> Estimate {
    let [shown, hidden] = [false, true].map(|class| {
        let others_in =
            |some: &[Scored]| labelled(some).filter(|one| one.1 != class).count() as f64;
        let (total, mut above) = (others_in(sorted), 0.0);
        let terms = sorted.chunk_by(|a, b| a.0 == b.0).flat_map(|tie| {
            let tied = others_in(tie);
            let share_above = (above + tied / 2.0) / total;
            above += tied;
            let right = if class {
                1.0 - share_above
            } else {
                share_above
            };
            let own = tie.iter().filter(move |one| one.1.hide == class);
            own.map(move |one| (one.1.rater, right, 1.0))
        });
        Estimate::ratio(raters, terms)
    });
    Estimate {
        value: hidden.value,
        influences: hidden.influences + shown.influences,
    }
}

/// A run of one rater's scores comes from one round, and so from one set of answers.
fn auroc_within(scored: &[Scored], raters: usize) -> Estimate {
    let runs = scored.chunk_by(|a, b| a.1.rater == b.1.rater);
    let terms = runs.map(|own| (own[0].1.rater, metrics::auroc(labelled(own)), 1.0));
    Estimate::ratio(raters, terms.filter(|term| term.1.is_finite()))
}

fn calibration(scored: &[Scored], raters: usize) -> (Estimate, [(f64, f64); BINS]) {
    let bin = |score: f32| ((score * BINS as f32) as usize).min(BINS - 1);
    let mut sums = [(0.0, 0.0, 0.0); BINS];
    for (score, hide) in labelled(scored) {
        let sum = &mut sums[bin(score)];
        *sum = (
            sum.0 + f64::from(score),
            sum.1 + f64::from(hide),
            sum.2 + 1.0,
        );
    }
    let curve = sums.map(|(scores, hides, count)| (scores / count, hides / count));
    let term = |&(score, rating): &Scored| {
        let (mean, share) = curve[bin(score)];
        let gap = f64::from(score) - f64::from(rating.hide);
        (rating.rater, gap * (mean - share).signum(), 1.0)
    };
    (Estimate::ratio(raters, scored.iter().map(term)), curve)
}

/// By text, a figure for each of [`RANKINGS`] that is higher for harder texts; `None` if untested.
fn hardness(design: &Design, tested: &[Rating]) -> [Vec<Option<f64>>; 3] {
    let mut sums = vec![([0.0; 2], 0.0); design.votes.len()];
    for own in tested.chunk_by(|a, b| a.rater == b.rater) {
        let against_others = |one: &Rating| (design.votes[one.text].without(one.hide), one.hide);
        let Conformity { general, weighted } = Conformity::of(own.iter().map(against_others));
        for rating in own {
            let (sum, count) = &mut sums[rating.text];
            sum[0] += general.all.unwrap_or(1.0);
            sum[1] += weighted.all.unwrap_or(1.0);
            *count += 1.0;
        }
    }
    std::array::from_fn(|ranking| {
        let texts = sums.iter().zip(&design.votes);
        let figures = texts.map(|(&([general, weighted], count), votes)| {
            let figures = [votes.controversy(), -general / count, -weighted / count];
            (count > 0.0).then_some(figures[ranking])
        });
        figures.collect()
    })
}

fn deciles(hardness: &[Option<f64>]) -> Vec<u8> {
    let known = |(text, figure): (usize, &Option<f64>)| Some((text, (*figure)?));
    let mut ranked: Vec<_> = hardness.iter().enumerate().filter_map(known).collect();
    ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
    let mut deciles = vec![0; hardness.len()];
    for (rank, (text, _)) in ranked.iter().enumerate() {
        deciles[*text] = (rank * BINS / ranked.len()) as u8;
    }
    deciles
}

#[cfg(test)]
mod tests {
    use super::*;

    /// (score, rater, label), highest score first.
    fn scored(rows: &[(f32, usize, bool)]) -> Vec<Scored> {
        let one = |&(score, rater, hide)| {
            (
                score,
                Rating {
                    text: 0,
                    rater,
                    hide,
                },
            )
        };
        rows.iter().map(one).collect()
    }

    #[test]
    fn auroc_and_its_influences_match_a_count_of_pairs() {
        let sorted = scored(&[
            (0.9, 0, true),
            (0.7, 0, false),
            (0.7, 1, true),
            (0.1, 1, false),
        ]);
        assert_eq!(auroc(&sorted, 2).value, metrics::auroc(labelled(&sorted)));
        // Each rating wins 1 or 3/4 of its pairs, against a mean of 7/8, and is half of its class.
        let influences = auroc(
            &scored(&[
                (0.9, 0, true),
                (0.7, 1, false),
                (0.7, 1, true),
                (0.1, 0, false),
            ]),
            2,
        )
        .influences;
        assert_eq!(influences.to_vec(), [0.125, -0.125]);
    }

    #[test]
    fn macro_f1_is_the_mean_of_both_classes_at_the_best_cut() {
        let rows = [
            (0.9, 0, true),
            (0.6, 0, false),
            (0.5, 0, true),
            (0.1, 0, false),
        ];
        assert_eq!(
            best_macro_f1(&scored(&rows)),
            f64::midpoint(2.0 / 3.0, 4.0 / 5.0)
        );
    }

    #[test]
    fn a_rater_with_one_label_has_no_auroc_of_their_own() {
        let rows = [(0.2, 0, true), (0.1, 0, false), (0.0, 1, true)];
        assert_eq!(auroc_within(&scored(&rows), 2).value, 1.0);
    }

    #[test]
    fn calibration_error_weighs_each_bin_by_its_ratings() {
        let rows = [
            (1.0, 0, false),
            (0.25, 0, true),
            (0.25, 1, false),
            (0.0, 1, false),
        ];
        assert_eq!(
            calibration(&scored(&rows), 2).0.value,
            (1.0 + 2.0 * 0.25) / 4.0
        );
    }

    #[test]
    fn the_hardest_texts_come_in_the_first_decile() {
        assert_eq!(deciles(&[Some(0.0), None, Some(1.0)]), [5, 0, 0]);
    }
}
