//! L2 logistic regression with early stopping, on a text's vector joined to a rater's.
//!
//! The logit is a part for the text plus a part for the rater. Each part is computed once, not
//! once a rating, so a pass over the data costs a few operations a rating at any vector length.

use std::cell::Cell;

use ndarray::{Array1, Array2, ArrayView1, Axis, concatenate, s};

use super::design::Vote;
use crate::study::lbfgs::Lbfgs;

const MOST_STEPS: usize = 100;
/// Training stops after this many steps without a lower loss on the held-out ratings...
const PATIENCE: usize = 5;
/// ...or once a step lowers the training loss by less than this a rating.
const SETTLED: f64 = 1e-5;
/// A part of a logit is cut off here, so that a product of [`RUN`] chances stays above zero.
const LARGEST_PART: f32 = 18.0;
const RUN: usize = 16;

/// Vectors whose mean is zero, one a row.
pub struct Centred {
    pub rows: Array2<f32>,
    pub mean: Array1<f32>,
    pub variances: Array1<f32>,
}

impl Centred {
    pub fn new(mut rows: Array2<f32>) -> Self {
        let count = rows.nrows() as f32;
        let mean = rows.sum_axis(Axis(0)) / count;
        rows -= &mean;
        let variances = rows.pow2().sum_axis(Axis(0)) / count;
        Self {
            rows,
            mean,
            variances,
        }
    }
}

#[derive(Clone)]
pub struct Weights {
    pub intercept: f32,
    pub text: Array1<f32>,
    pub rater: Array1<f32>,
}

pub struct Regression<'a> {
    pub texts: &'a Centred,
    pub raters: &'a Centred,
    /// The L2 penalty on each text weight, against the loss summed over ratings.
    pub text_penalties: ArrayView1<'a, f32>,
    pub rater_penalty: f32,
    /// By rater: the ratings to learn from, and those that decide when to stop.
    pub training: Vec<&'a [Vote]>,
    pub held_out: Vec<&'a [Vote]>,
}

impl Regression<'_> {
    /// The weights with the lowest loss on the held-out ratings, and that loss. The rater weights
    /// start at zero.
    pub fn fit(&self, intercept: f32, text: ArrayView1<f32>) -> (Weights, f64) {
        let rater = Array1::zeros(self.raters.mean.len());
        let start = concatenate![Axis(0), [intercept], text, rater];
        let penalties = concatenate![
            Axis(0),
            [0.0],
            self.text_penalties,
            rater + self.rater_penalty
        ];
        let count = self.training.iter().map(|votes| votes.len()).sum::<usize>() as f32;
        let variances = concatenate![Axis(0), [1.0], self.texts.variances, self.raters.variances];
        let step_sizes = (variances * count / 4.0 + &penalties + 1e-3).recip();

        let held_out_loss = Cell::new(0.0);
        let mut solver = Lbfgs::new(start, step_sizes, |weights| {
            let (loss, gradient) = self.pass(weights, &held_out_loss);
            let pull = weights * &penalties;
            (loss + f64::from(pull.dot(weights)) / 2.0, gradient + pull)
        });
        let (mut best, mut lowest, mut waited) = (solver.weights.clone(), f64::INFINITY, 0);
        for _ in 0..MOST_STEPS {
            let Some(fall) = solver.step() else { break };
            waited += 1;
            if held_out_loss.get() <= lowest {
                (best, lowest, waited) = (solver.weights.clone(), held_out_loss.get(), 0);
            }
            if waited == PATIENCE || fall < SETTLED * f64::from(count) {
                break;
            }
        }
        (self.unpack(&best), lowest)
    }

    fn unpack(&self, weights: &Array1<f32>) -> Weights {
        let rater_start = 1 + self.texts.mean.len();
        Weights {
            intercept: weights[0],
            text: weights.slice(s![1..rater_start]).to_owned(),
            rater: weights.slice(s![rater_start..]).to_owned(),
        }
    }

    /// The training loss and its gradient. It also notes the held-out loss at these weights.
    fn pass(&self, weights: &Array1<f32>, held_out_loss: &Cell<f64>) -> (f64, Array1<f32>) {
        let Weights {
            intercept,
            text,
            rater,
        } = self.unpack(weights);
        let odds = |part: f32| part.clamp(-LARGEST_PART, LARGEST_PART).exp();
        let text_odds = self.texts.rows.dot(&text).mapv_into(odds).to_vec();
        let rater_odds = (self.raters.rows.dot(&rater) + intercept).mapv_into(odds);

        let mut text_errors = vec![0.0; text_odds.len()];
        let mut rater_errors = vec![0.0; rater_odds.len()];
        let (mut loss, mut held_out) = (0.0, 0.0);
        for (rater, &odds) in rater_odds.iter().enumerate() {
            let mut rater_error = 0.0;
            loss += loss_of(self.training[rater], odds, &text_odds, |text, error| {
                text_errors[text] += error;
                rater_error += error;
            });
            rater_errors[rater] = rater_error;
            held_out += loss_of(self.held_out[rater], odds, &text_odds, |_, _| ());
        }
        held_out_loss.set(held_out);
        let gradient = concatenate![
            Axis(0),
            [rater_errors.iter().sum()],
            weighted_sum(&self.texts.rows, &text_errors),
            weighted_sum(&self.raters.rows, &rater_errors)
        ];
        (loss, gradient)
    }
}

/// The log loss of one rater's votes. `note` gets each one's text and its chance less its label.
fn loss_of(
    votes: &[Vote],
    rater_odds: f32,
    text_odds: &[f32],
    mut note: impl FnMut(usize, f32),
) -> f64 {
    let mut loss = 0.0;
    // One logarithm serves a run of ratings.
    for run in votes.chunks(RUN) {
        let mut chance = 1.0;
        for vote in run {
            let (text, label) = (vote.place as usize, f32::from(vote.hide));
            let odds = rater_odds * text_odds[text];
            let show = 1.0 / (1.0 + odds);
            let hide = odds * show;
            chance *= f64::from(label * hide + (1.0 - label) * show);
            note(text, hide - label);
        }
        loss -= chance.ln();
    }
    loss
}

/// Row by row, which is several times faster than multiplying by the transpose.
fn weighted_sum(rows: &Array2<f32>, weights: &[f32]) -> Array1<f32> {
    let mut sum = vec![0.0; rows.ncols()];
    let cells = rows.as_slice().expect("rows are stored in order");
    for (row, weight) in cells.chunks_exact(rows.ncols().max(1)).zip(weights) {
        for (sum, cell) in sum.iter_mut().zip(row) {
            *sum += weight * cell;
        }
    }
    sum.into()
}

#[cfg(test)]
mod tests {
    use ndarray::{array, aview1};

    use super::*;

    /// Votes on two texts, given as the counts of "hide" and of "show" for each.
    fn votes(counts: [[usize; 2]; 2]) -> Vec<Vote> {
        let of_text = |(place, [hides, shows]): (u32, [usize; 2])| {
            (0..hides + shows).map(move |number| Vote {
                place,
                hide: number < hides,
            })
        };
        (0..).zip(counts).flat_map(of_text).collect()
    }

    /// The odds are 1:3 for the first text and rater. The second text triples them, and the
    /// second rater doubles them.
    fn fitted(penalty: f32) -> Weights {
        let pair = Centred::new(array![[0.0], [1.0]]);
        let (first, second) = (votes([[10, 30], [20, 20]]), votes([[20, 30], [40, 20]]));
        let regression = Regression {
            texts: &pair,
            raters: &pair,
            text_penalties: aview1(&[0.0]),
            rater_penalty: penalty,
            training: vec![&first, &second],
            held_out: vec![&first, &second],
        };
        regression.fit(0.0, aview1(&[0.0])).0
    }

    #[test]
    fn finds_the_odds_ratios() {
        let weights = fitted(0.0);
        assert!((weights.text[0] - 3f32.ln()).abs() < 0.01);
        assert!((weights.rater[0] - 2f32.ln()).abs() < 0.01);
    }

    #[test]
    fn the_penalty_shrinks_its_weights() {
        assert!((0.0..0.01).contains(&fitted(1000.0).rater[0]));
    }
}
