//! Expectation propagation (Minka 2001) for a logistic model with standard normal weights.
//!
//! Each answer is replaced by a normal factor, its site, that changes the weights' mean and
//! variance as the answer itself would. Setting one site is a rank-one update, so nothing is
//! inverted and the cost is linear in the answers.

use ndarray::{Array1, Array2, ArrayView1};

use super::features::flattening;
use crate::sigmoid;

/// The share of answers given at random: a slip of the finger, or a reason outside the text.
const SLIPS: f32 = 0.04;

/// A normal distribution over a reader's weights.
pub(super) struct Posterior {
    pub mean: Array1<f32>,
    pub covariance: Array2<f32>,
}

/// An answer about a comment whose logit is `base` plus the weights times `terms`.
pub(super) struct Evidence<'a> {
    pub base: f32,
    pub terms: ArrayView1<'a, f32>,
    pub hide: bool,
    /// How much of a full answer it counts for.
    pub weight: f32,
}

/// The normal factor that stands in for one answer.
#[derive(Clone, Copy, Default)]
pub(super) struct Site {
    precision: f32,
    pull: f32,
}

impl Posterior {
    pub fn before_answers(size: usize) -> Self {
        Self {
            mean: Array1::zeros(size),
            covariance: Array2::eye(size),
        }
    }

    /// Brings an answer's site up to date, and returns the answer's chance given all other sites.
    pub fn absorb(&mut self, evidence: &Evidence, site: &mut Site) -> f32 {
        let direction = self.covariance.dot(&evidence.terms);
        let variance = direction.dot(&evidence.terms).max(0.0);
        let mean = self.mean.dot(&evidence.terms);

        let remainder = 1.0 - site.precision * variance;
        let (cavity_mean, cavity_variance) = (
            (mean - site.pull * variance) / remainder,
            variance / remainder,
        );
        let (chance, next) = evidence.site(cavity_mean, cavity_variance);

        let (precision, pull) = (next.precision - site.precision, next.pull - site.pull);
        let damping = 1.0 + precision * variance;
        self.mean
            .scaled_add((pull - precision * mean) / damping, &direction);
        for (mut row, &along) in self.covariance.rows_mut().into_iter().zip(&direction) {
            row.scaled_add(-along * precision / damping, &direction);
        }
        *site = next;
        chance
    }

    /// Moves one weight's mean into a range; the weights that covary with it take up the slack.
    pub fn confine(&mut self, place: usize, low: f32, high: f32) {
        let excess = self.mean[place].clamp(low, high) - self.mean[place];
        let column = self.covariance.column(place);
        self.mean.scaled_add(excess / column[place], &column);
    }
}

impl Evidence<'_> {
    /// The answer's chance and site, given the mean and variance of the reader's own term.
    fn site(&self, mean: f32, variance: f32) -> (f32, Site) {
        let gain = if self.hide { 1.0 } else { -1.0 } / flattening(variance);
        let meant = sigmoid(gain * (self.base + mean));
        let chance = SLIPS / 2.0 + (1.0 - SLIPS) * meant;
        let rise = (1.0 - SLIPS) * meant * (1.0 - meant) / chance;

        // The derivatives of the log chance by the mean. A likely slip curves the wrong way,
        // and is then allowed to move the mean but not to widen the variance.
        let slope = self.weight * gain * rise;
        let curvature = (self.weight * gain * gain * rise * (rise + 2.0 * meant - 1.0)).max(0.0);
        let remainder = 1.0 - variance * curvature;
        let site = Site {
            precision: curvature / remainder,
            pull: (slope + mean * curvature) / remainder,
        };
        (chance, site)
    }
}
