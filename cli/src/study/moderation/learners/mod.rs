//! The paper's three baseline learners.
//!
//! `linfa` and `smartcore` take dense matrices only, which for tf-idf hold over a hundred zeros to
//! each value. So naive Bayes and logistic regression are written here, on sparse vectors.

mod bayes;
mod logistic;
mod trees;

use std::fmt;

use rand::Rng;
use softpedal::sigmoid;

use super::data::Example;
use super::features::{Features, Representation, Vector};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Learner {
    /// Multinomial on tf-idf and Gaussian on embeddings.
    Bayes { smoothing: f32 },
    /// `c` is the inverse strength of the L2 penalty.
    Logistic { c: f32 },
    Trees {
        depth: usize,
        rounds: usize,
        rate: f32,
    },
}

/// Training vectors with their labels.
struct Sample<'a> {
    representation: Representation,
    width: usize,
    rows: Vec<(&'a Vector, bool)>,
}

impl Learner {
    /// The settings that each baseline is tuned over.
    pub fn grids() -> [Vec<Self>; 3] {
        [
            [0.01, 0.1, 0.3, 1.0, 3.0, 10.0]
                .map(|smoothing| Self::Bayes { smoothing })
                .into(),
            [0.1, 0.3, 1.0, 3.0, 10.0]
                .map(|c| Self::Logistic { c })
                .into(),
            [(3, 0.1), (6, 0.2)]
                .map(|(depth, rate)| Self::Trees {
                    depth,
                    rounds: 300,
                    rate,
                })
                .into(),
        ]
    }

    /// Any learner, with settings from a wider range than the grids'.
    pub fn random(random: &mut impl Rng) -> Self {
        let kind = random.random_range(0..3);
        let mut between = |low: f32, high: f32| random.random_range(low.ln()..high.ln()).exp();
        match kind {
            0 => Self::Bayes {
                smoothing: between(0.01, 30.0),
            },
            1 => Self::Logistic {
                c: between(0.03, 30.0),
            },
            _ => Self::Trees {
                depth: between(1.0, 9.0) as usize,
                rounds: between(50.0, 600.0) as usize,
                rate: between(0.03, 0.4),
            },
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Bayes { .. } => "Naive Bayes",
            Self::Logistic { .. } => "Logistic regression",
            Self::Trees { .. } => "Boosted trees",
        }
    }

    /// Learns from `train`, and gives each of `asked` its chance of being rejected.
    pub fn predict(self, features: &Features, train: &[Example], asked: &[Example]) -> Vec<f64> {
        let vector = |example: &Example| &features.vectors[example.comment];
        let rows = train
            .iter()
            .map(|example| (vector(example), example.rejected))
            .collect();
        let sample = Sample {
            representation: features.representation,
            width: features.width,
            rows,
        };
        let asked: Vec<_> = asked.iter().map(vector).collect();
        let logits = match (self, features.representation) {
            (Self::Bayes { smoothing }, Representation::Tfidf) => {
                bayes::multinomial(&sample, smoothing, &asked)
            }
            (Self::Bayes { smoothing }, Representation::Embeddings) => {
                bayes::gaussian(&sample, smoothing, &asked)
            }
            (Self::Logistic { c }, _) => logistic::predict(&sample, c, &asked),
            (
                Self::Trees {
                    depth,
                    rounds,
                    rate,
                },
                _,
            ) => trees::predict(&sample, depth, rounds, rate, &asked),
        };
        logits
            .into_iter()
            .map(|logit| sigmoid(logit).into())
            .collect()
    }
}

impl fmt::Display for Learner {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bayes { smoothing } => write!(formatter, "smoothing {smoothing:.2}"),
            Self::Logistic { c } => write!(formatter, "C {c:.2}"),
            Self::Trees {
                depth,
                rounds,
                rate,
            } => write!(formatter, "{rounds} trees, depth {depth}, rate {rate:.2}"),
        }
    }
}

/// Sums over one class of a [`Sample`], by column.
struct Totals {
    comments: f32,
    values: Vec<f32>,
    squares: Vec<f32>,
}

impl Sample<'_> {
    /// For the published and for the rejected comments.
    fn totals(&self) -> [Totals; 2] {
        let zeros = || vec![0.0; self.width];
        let mut classes = [(); 2].map(|()| Totals {
            comments: 0.0,
            values: zeros(),
            squares: zeros(),
        });
        for &(vector, rejected) in &self.rows {
            let class = &mut classes[usize::from(rejected)];
            class.comments += 1.0;
            for &(column, value) in vector {
                class.values[column as usize] += value;
                class.squares[column as usize] += value * value;
            }
        }
        classes
    }
}

impl Totals {
    fn mean_and_variance(&self, column: usize) -> (f32, f32) {
        let mean = self.values[column] / self.comments;
        (
            mean,
            (self.squares[column] / self.comments - mean * mean).max(0.0),
        )
    }
}

fn dot(vector: &Vector, weights: &[f32]) -> f32 {
    vector
        .iter()
        .map(|&(column, value)| value * weights[column as usize])
        .sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The chances for the first two of `vectors`, after learning from all. Every other is rejected.
    fn chances(learner: Learner, representation: Representation, vectors: &[[f32; 2]]) -> Vec<f64> {
        let examples = (0..vectors.len()).map(|comment| Example {
            comment,
            line: 0,
            rejected: comment % 2 == 0,
        });
        let examples: Vec<_> = examples.collect();
        let vectors = vectors
            .iter()
            .map(|&row| (0..).zip(row).collect())
            .collect();
        learner.predict(
            &Features {
                representation,
                width: 2,
                vectors,
            },
            &examples,
            &examples[..2],
        )
    }

    #[test]
    fn the_linear_learners_give_scikit_learns_chances() {
        let vectors = [[0.9, 0.1], [0.4, 0.6], [0.5, 0.5], [0.0, 1.0], [0.3, 0.2]];
        for (learner, representation, expected) in [
            (
                Learner::Bayes { smoothing: 0.3 },
                Representation::Tfidf,
                [0.7539, 0.5797],
            ),
            (
                Learner::Bayes { smoothing: 0.0 },
                Representation::Embeddings,
                [1.0, 0.3102],
            ),
            (
                Learner::Logistic { c: 3.0 },
                Representation::Tfidf,
                [0.7846, 0.5664],
            ),
        ] {
            let found = chances(learner, representation, &vectors);
            let is_near = |(found, expected): (&f64, f64)| (found - expected).abs() < 2e-3;
            assert!(
                found.iter().zip(expected).all(is_near),
                "{learner:?} {found:?}"
            );
        }
    }

    #[test]
    fn trees_learn_what_no_line_can() {
        let mut vectors = [[0.0, 1.0], [1.0, 1.0], [1.0, 0.0], [0.0, 0.0]].repeat(20);
        vectors.extend([[0.0, 1.0], [1.0, 1.0]].repeat(5));
        let trees = Learner::Trees {
            depth: 2,
            rounds: 100,
            rate: 0.3,
        };
        let found = chances(trees, Representation::Tfidf, &vectors);
        assert!(found[0] > 0.8 && found[1] < 0.2, "{found:?}");
    }

    #[test]
    fn trees_learn_from_a_rare_term() {
        // Every other one of the first forty has the term, each with a weight of its own.
        let weight = |at: u16| {
            if at < 40 && at.is_multiple_of(2) {
                1.0 / f32::from(at + 1)
            } else {
                0.0
            }
        };
        let vectors: Vec<_> = (0..1000).map(|at| [weight(at), 0.0]).collect();
        let trees = Learner::Trees {
            depth: 2,
            rounds: 50,
            rate: 0.3,
        };
        let found = chances(trees, Representation::Tfidf, &vectors);
        assert!(found[0] > found[1] + 0.2, "{found:?}");
    }
}
