//! Naive Bayes. Both kinds give log-odds.

use super::{Sample, Totals, Vector, dot};

pub fn multinomial(sample: &Sample, smoothing: f32, asked: &[&Vector]) -> Vec<f32> {
    let classes = sample.totals();
    let [published, rejected] = classes.each_ref().map(|class| {
        let all = class.values.iter().sum::<f32>() + smoothing * sample.width as f32;
        class
            .values
            .iter()
            .map(move |value| ((value + smoothing) / all).ln())
    });
    let weights: Vec<_> = rejected.zip(published).map(|(yes, no)| yes - no).collect();
    asked
        .iter()
        .map(|vector| prior(&classes) + dot(vector, &weights))
        .collect()
}

/// `smoothing` times the mean variance is added to each variance.
pub fn gaussian(sample: &Sample, smoothing: f32, asked: &[&Vector]) -> Vec<f32> {
    let classes = sample.totals();
    let moments = classes.each_ref().map(|class| {
        (0..sample.width)
            .map(|column| class.mean_and_variance(column))
            .collect::<Vec<_>>()
    });
    let variances = moments.iter().flatten().map(|(_, variance)| variance);
    let floor = (smoothing * variances.sum::<f32>() / (2 * sample.width) as f32).max(1e-9);
    let log_density = |vector: &Vector, moments: &[(f32, f32)]| -> f32 {
        let terms = vector.iter().map(|&(column, value)| {
            let (mean, variance) = moments[column as usize];
            (value - mean).powi(2) / (variance + floor) + (variance + floor).ln()
        });
        terms.sum::<f32>() / -2.0
    };
    let [published, rejected] = &moments;
    let logit = |vector: &&Vector| {
        prior(&classes) + log_density(vector, rejected) - log_density(vector, published)
    };
    asked.iter().map(logit).collect()
}

fn prior([published, rejected]: &[Totals; 2]) -> f32 {
    (rejected.comments / published.comments).ln()
}
