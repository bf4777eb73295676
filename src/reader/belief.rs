//! What is known of a reader's weights in one language: a normal distribution for each temper.

use ndarray::{ArrayView2, aview1};
use serde::{Deserialize, Deserializer, Serialize, de::Error};

use super::features::{Features, SHARED, SIZE, Temper, flattening};
use super::posterior::Posterior;
use crate::sigmoid;

const TEMPERS: usize = Temper::ALL.len();

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Belief([Component; TEMPERS]);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Component {
    share: f32,
    #[serde(deserialize_with = "numbers::<_, SIZE>")]
    mean: Vec<f32>,
    #[serde(deserialize_with = "numbers::<_, { SIZE * SIZE }>")]
    covariance: Vec<f32>,
}

/// A normally distributed quantity, if the reader is of the temper that has this `share` of the belief.
#[derive(Clone, Copy)]
pub(super) struct Estimate {
    pub share: f32,
    pub mean: f32,
    pub variance: f32,
}

impl Estimate {
    /// The chance of "hide", where the quantity is a logit.
    pub fn chance(&self) -> f32 {
        sigmoid(self.mean / flattening(self.variance))
    }
}

impl Belief {
    pub fn before_answers() -> Self {
        let posterior = Posterior::before_answers(SHARED);
        let shares = Temper::ALL.map(|temper| temper.share);
        Self::from_posteriors(shares, [&posterior; TEMPERS], None)
    }

    /// Takes the shared weights, and the text-vector weights from `vector_start` on if there are any.
    pub fn from_posteriors(
        shares: [f32; TEMPERS],
        posteriors: [&Posterior; TEMPERS],
        vector_start: Option<usize>,
    ) -> Self {
        let source = |place: usize| match place.checked_sub(SHARED) {
            None => Some(place),
            Some(within) => vector_start.map(|start| start + within),
        };
        Self(std::array::from_fn(|temper| {
            let Posterior { mean, covariance } = posteriors[temper];
            let entry = |row, column| match (source(row), source(column)) {
                (Some(row), Some(column)) => covariance[[row, column]],
                _ => f32::from(row == column),
            };
            Component {
                share: shares[temper],
                mean: (0..SIZE)
                    .map(|place| source(place).map_or(0.0, |place| mean[place]))
                    .collect(),
                covariance: (0..SIZE * SIZE)
                    .map(|cell| entry(cell / SIZE, cell % SIZE))
                    .collect(),
            }
        }))
    }

    /// The chance that the reader would hide the comment.
    pub fn chance(&self, features: &Features) -> f32 {
        let parts = self
            .logit(features)
            .map(|logit| logit.share * logit.chance());
        parts.iter().sum::<f32>().clamp(0.0, 1.0)
    }

    /// The reader's logit for the comment, by temper.
    pub fn logit(&self, features: &Features) -> [Estimate; TEMPERS] {
        std::array::from_fn(|temper| {
            let component = &self.0[temper];
            let terms = features.terms(Temper::ALL[temper]);
            let covariance = ArrayView2::from_shape((SIZE, SIZE), &component.covariance)
                .expect("the length is checked on decoding");
            Estimate {
                share: component.share,
                mean: terms.base + aview1(&component.mean).dot(&terms.view()),
                variance: covariance.dot(&terms.view()).dot(&terms.view()).max(0.0),
            }
        })
    }

    /// One weight, by temper, in standard deviations of readers of that temper.
    pub fn weight(&self, place: usize) -> [Estimate; TEMPERS] {
        self.0.each_ref().map(|component| Estimate {
            share: component.share,
            mean: component.mean[place],
            variance: component.covariance[place * SIZE + place].max(0.0),
        })
    }
}

fn numbers<'de, D: Deserializer<'de>, const COUNT: usize>(
    deserializer: D,
) -> Result<Vec<f32>, D::Error> {
    let numbers = Vec::<f32>::deserialize(deserializer)?;
    if numbers.len() == COUNT && numbers.iter().all(|number| number.is_finite()) {
        Ok(numbers)
    } else {
        Err(D::Error::custom(format!("expected {COUNT} finite numbers")))
    }
}
