//! Figures with 95% intervals over raters.
//!
//! A figure carries each rater's influence on it: how far it would move without that rater. The
//! sum of their squares is its variance (the infinitesimal jackknife; Obuchowski 1997 for AUROC),
//! and subtracting two figures' influences gives the paired interval of their difference.

use std::fmt;
use std::ops::Sub;

use ndarray::Array1;

use crate::grid::decimals;
use crate::metrics::Z_95;

#[derive(Clone)]
pub struct Estimate {
    pub value: f64,
    /// By rater number.
    pub influences: Array1<f64>,
}

impl Estimate {
    /// The sum of the tops over the sum of the bottoms, from (rater, top, bottom) terms.
    pub fn ratio(raters: usize, terms: impl IntoIterator<Item = (usize, f64, f64)>) -> Self {
        let [mut tops, mut bottoms] = [(); 2].map(|()| Array1::<f64>::zeros(raters));
        for (rater, top, bottom) in terms {
            tops[rater] += top;
            bottoms[rater] += bottom;
        }
        let (value, total) = (tops.sum() / bottoms.sum(), bottoms.sum());
        Self {
            value,
            influences: (tops - bottoms * value) / total,
        }
    }

    /// Half the width of the interval.
    pub fn margin(&self) -> f64 {
        Z_95 * self.influences.dot(&self.influences).sqrt()
    }

    pub fn signed(&self) -> String {
        let sign = if self.value >= 0.0 { "+" } else { "" };
        format!("{sign}{self}")
    }
}

impl Sub for &Estimate {
    type Output = Estimate;

    fn sub(self, other: Self) -> Estimate {
        Estimate {
            value: self.value - other.value,
            influences: &self.influences - &other.influences,
        }
    }
}

impl fmt::Display for Estimate {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            formatter,
            "{} ± {}",
            decimals(self.value),
            decimals(self.margin())
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn mean(values: [f64; 4]) -> Estimate {
        Estimate::ratio(
            4,
            (0..).zip(values).map(|(rater, value)| (rater, value, 1.0)),
        )
    }

    #[test]
    fn the_margin_of_a_mean_comes_from_its_standard_error() {
        assert_eq!(mean([1.0, 1.0, 3.0, 3.0]).to_string(), "2.000 ± 0.980");
    }

    #[test]
    fn what_raters_share_cancels_in_a_difference() {
        let gain = &mean([2.0, 2.0, 4.0, 4.0]) - &mean([1.0, 1.0, 3.0, 3.0]);
        assert_eq!(gain.signed(), "+1.000 ± 0.000");
    }
}
