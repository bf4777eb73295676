//! Logistic regression with an L2 penalty on all weights but the last, the intercept.

use ndarray::Array1;
use softpedal::sigmoid;

use super::{Sample, Vector, dot};
use crate::study::lbfgs::Lbfgs;

const MOST_STEPS: usize = 200;
/// Fitting ends when a step lowers the mean loss by less than this.
const TOLERANCE: f64 = 1e-6;

/// The log-odds of each of `asked`.
pub fn predict(sample: &Sample, c: f32, asked: &[&Vector]) -> Vec<f32> {
    let [published, rejected] = sample.totals();
    let squares = published.squares.iter().zip(&rejected.squares);
    let curvatures = squares.map(|(no, yes)| (no + yes) / 4.0 + 1.0 / c);
    let curvatures = curvatures.chain([sample.rows.len() as f32 / 4.0]);
    let step_sizes = curvatures.map(f32::recip).collect();
    let start = Array1::zeros(sample.width + 1);
    let mut solver = Lbfgs::new(start, step_sizes, |weights| {
        loss(sample, c, &weights.to_vec())
    });
    let enough = TOLERANCE * sample.rows.len() as f64;
    (0..MOST_STEPS)
        .map_while(|_| solver.step())
        .find(|&fall| fall < enough);
    let weights = solver.weights.to_vec();
    asked
        .iter()
        .map(|vector| dot(vector, &weights) + weights[sample.width])
        .collect()
}

/// The penalised loss and its gradient.
fn loss(sample: &Sample, c: f32, weights: &[f32]) -> (f64, Array1<f32>) {
    let penalised = &weights[..sample.width];
    let mut gradient: Vec<_> = penalised
        .iter()
        .map(|weight| weight / c)
        .chain([0.0])
        .collect();
    let mut loss: f64 = penalised
        .iter()
        .map(|weight| f64::from(weight * weight / c / 2.0))
        .sum();
    for &(vector, rejected) in &sample.rows {
        let logit = dot(vector, weights) + weights[sample.width];
        let against = f64::from(if rejected { -logit } else { logit });
        loss += against.max(0.0) + (-against.abs()).exp().ln_1p();
        let error = sigmoid(logit) - f32::from(rejected);
        for &(column, value) in vector {
            gradient[column as usize] += error * value;
        }
        gradient[sample.width] += error;
    }
    (loss, gradient.into())
}
