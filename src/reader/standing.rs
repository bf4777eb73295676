//! Where a reader stands against the crowd.

use serde::Serialize;

use super::belief::Belief;
use super::features::{FIRST_CATEGORY, Features, OFFSET, Temper};
use super::{Priors, Reader};
use crate::{Category, sigmoid};

/// A reader among all readers.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Standing {
    /// The share of readers who hide less than this one.
    pub stricter_than: f32,
    /// The lower end of an 80% interval around `stricter_than`.
    pub low: f32,
    /// The upper end of that interval.
    pub high: f32,
    /// The crowd score of a comment that this reader is as likely to hide as to show.
    pub line: f32,
    /// How much more than their line suggests the reader minds each of [`Category::ALL`], in logits.
    pub sensitivities: [f32; Category::ALL.len()],
}

impl Reader {
    /// Sums up the reader for the end of calibration.
    pub fn standing(&self, language: &str, priors: &Priors) -> Standing {
        let unknown = Belief::before_answers();
        let belief = self.belief(language).unwrap_or(&unknown);
        let offsets = belief.weight(OFFSET);
        let rank_at = |quantile| {
            normal_cdf(solve(quantile, |offset| {
                let parts = offsets.map(|estimate| {
                    let spread = estimate.variance.sqrt().max(f32::EPSILON);
                    estimate.share * normal_cdf((offset - estimate.mean) / spread)
                });
                parts.iter().sum()
            }))
        };
        let line = solve(0.5, |logit| belief.chance(&Features::plain(priors, logit)));
        Standing {
            stricter_than: rank_at(0.5),
            low: rank_at(0.1),
            high: rank_at(0.9),
            line: sigmoid(line),
            sensitivities: std::array::from_fn(|category| {
                let place = FIRST_CATEGORY + category;
                (belief.weight(place).iter().zip(Temper::ALL))
                    .map(|(weight, temper)| weight.share * weight.mean * temper.scale(place))
                    .sum::<f32>()
                    * priors.category
            }),
        }
    }
}

/// The logistic approximation, which is within 0.01 everywhere.
fn normal_cdf(value: f32) -> f32 {
    sigmoid(1.702 * value)
}

/// Where a rising function reaches `target`, by bisection.
fn solve(target: f32, function: impl Fn(f32) -> f32) -> f32 {
    let (mut low, mut high) = (-8.0, 8.0);
    for _ in 0..20 {
        let middle = f32::midpoint(low, high);
        if function(middle) < target {
            low = middle;
        } else {
            high = middle;
        }
    }
    f32::midpoint(low, high)
}
