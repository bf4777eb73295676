//! Trains the paper's models for one split of the texts, and scores the raters held out.

use std::time::{Duration, Instant};

use ndarray::{Array1, Array2, ArrayView2, Axis};
use rayon::prelude::*;
use softpedal::sigmoid;

use super::design::{Rater, Round, Vote};
use super::paper::{Method, Selection};
use super::regression::{Centred, Regression, Weights};

/// The text weights' L2 penalty is whichever of these does best on train texts left out in turn.
const TEXT_PENALTIES: [f32; 6] = [1000.0, 200.0, 40.0, 8.0, 1.0, 0.1];
const TEXT_PARTS: u32 = 3;

/// Every text's vector, one a row.
pub struct TextModel {
    pub vectors: Array2<f32>,
    /// The first column is a pack's logit, which is worth its full weight and takes no penalty.
    pub starts_with_logit: bool,
}

/// Chances for the tested ratings, in the design's order.
#[derive(Default)]
pub struct Scores {
    pub chances: Vec<f32>,
    /// Over all folds.
    pub training: Duration,
}

impl FromIterator<Scores> for Scores {
    fn from_iter<I: IntoIterator<Item = Scores>>(rounds: I) -> Self {
        let mut all = Self::default();
        for round in rounds {
            all.chances.extend(round.chances);
            all.training += round.training;
        }
        all
    }
}

pub struct Trial<'a> {
    pub round: &'a Round,
    vectors: ArrayView2<'a, f32>,
    train: Centred,
    test: Array2<f32>,
    /// By fold. The personalised models start from it.
    baselines: Vec<Baseline>,
}

/// The unpersonalised model of one fold.
struct Baseline {
    weights: Weights,
    penalties: Array1<f32>,
    training: Duration,
}

impl<'a> Trial<'a> {
    pub fn new(round: &'a Round, folds: usize, model: &'a TextModel) -> Self {
        let train = Centred::new(model.vectors.select(Axis(0), &round.train));
        let mut trial = Self {
            round,
            vectors: model.vectors.view(),
            test: model.vectors.select(Axis(0), &round.test) - &train.mean,
            train,
            baselines: Vec::new(),
        };
        let baseline = |fold| trial.fit_baseline(fold, folds, model.starts_with_logit);
        trial.baselines = (0..folds).into_par_iter().map(baseline).collect();
        trial
    }

    pub fn folds(&self) -> usize {
        self.baselines.len()
    }

    /// The unpersonalised model's logit for every text, once it is trained to the end on all raters
    /// but this fold's. The personalised models train it further too.
    pub fn crowd_logits(&self, fold: usize) -> Array1<f32> {
        let (
            nobody,
            Baseline {
                weights, penalties, ..
            },
        ) = (self.nobody(), &self.baselines[fold]);
        let others = self.votes_of(|own| own != fold);
        let regression = Regression {
            training: others.clone(),
            held_out: others,
            ..self.regression(fold, self.folds(), &nobody, penalties)
        };
        let (
            Weights {
                intercept, text, ..
            },
            _,
        ) = regression.fit(weights.intercept, weights.text.view());
        self.vectors.dot(&text) + (intercept - self.train.mean.dot(&text))
    }

    pub fn unpersonalised(&self) -> Scores {
        let weights: Vec<_> = self
            .baselines
            .iter()
            .map(|one| one.weights.clone())
            .collect();
        Scores {
            chances: self.chances(&weights, &self.nobody()),
            training: self.baselines.iter().map(|one| one.training).sum(),
        }
    }

    /// `l2` is the penalty on the rater weights, for each unit of variance in the rater vectors.
    pub fn personalised(
        &self,
        method: Method,
        selection: Selection,
        count: usize,
        l2: f32,
    ) -> Scores {
        let raters = method.describe_all(&self.round.raters, selection, count, self.vectors);
        let raters = Centred::new(raters);
        let fit = |(fold, baseline): (usize, &Baseline)| {
            let regression = Regression {
                rater_penalty: l2 * raters.variances.sum(),
                ..self.regression(fold, self.folds(), &raters, &baseline.penalties)
            };
            regression
                .fit(baseline.weights.intercept, baseline.weights.text.view())
                .0
        };
        let start = Instant::now();
        let weights: Vec<_> = self.baselines.iter().enumerate().map(fit).collect();
        Scores {
            training: start.elapsed(),
            chances: self.chances(&weights, &raters),
        }
    }

    /// Of the raters who are not tested, those of the next fold decide when training stops.
    fn regression<'b>(
        &'b self,
        fold: usize,
        folds: usize,
        raters: &'b Centred,
        penalties: &'b Array1<f32>,
    ) -> Regression<'b> {
        let stopping_fold = (fold + 1) % folds;
        Regression {
            texts: &self.train,
            raters,
            text_penalties: penalties.view(),
            rater_penalty: 0.0,
            training: self.votes_of(|own| own != fold && own != stopping_fold),
            held_out: self.votes_of(|own| own == stopping_fold),
        }
    }

    /// By rater, the train ratings of those whose fold is wanted.
    fn votes_of(&self, is_wanted: impl Fn(usize) -> bool) -> Vec<&'a [Vote]> {
        let votes = |rater: &'a Rater| {
            if is_wanted(rater.fold) {
                &rater.train[..]
            } else {
                &[]
            }
        };
        self.round.raters.iter().map(votes).collect()
    }

    fn fit_baseline(&self, fold: usize, folds: usize, starts_with_logit: bool) -> Baseline {
        let is_logit = |column| f32::from(starts_with_logit && column == 0);
        let start = Array1::from_shape_fn(self.train.mean.len(), is_logit);
        let candidates = TEXT_PENALTIES.map(|penalty| (1.0 - &start) * penalty);
        let losses = self.losses_on_other_texts(fold, &candidates, &start);
        let best = candidates
            .into_iter()
            .zip(losses)
            .min_by(|a, b| a.1.total_cmp(&b.1));
        let (penalties, _) = best.expect("there are candidates");

        let (nobody, began) = (self.nobody(), Instant::now());
        let regression = self.regression(fold, folds, &nobody, &penalties);
        Baseline {
            weights: regression.fit(0.0, start.view()).0,
            training: began.elapsed(),
            penalties,
        }
    }

    /// For each choice of penalties, the loss on train texts that were left out of training.
    fn losses_on_other_texts(
        &self,
        fold: usize,
        candidates: &[Array1<f32>],
        start: &Array1<f32>,
    ) -> Vec<f64> {
        let (nobody, mut losses) = (self.nobody(), vec![0.0; candidates.len()]);
        for part in 0..TEXT_PARTS {
            let divide = |rater: &Rater| {
                let votes = rater.train.iter().filter(|_| rater.fold != fold);
                votes.partition(|vote| vote.place % TEXT_PARTS == part)
            };
            let (held_out, training): (Vec<Vec<Vote>>, Vec<Vec<Vote>>) =
                self.round.raters.iter().map(divide).unzip();
            for (penalties, loss) in candidates.iter().zip(&mut losses) {
                let regression = Regression {
                    texts: &self.train,
                    raters: &nobody,
                    text_penalties: penalties.view(),
                    rater_penalty: 0.0,
                    training: training.iter().map(Vec::as_slice).collect(),
                    held_out: held_out.iter().map(Vec::as_slice).collect(),
                };
                *loss += regression.fit(0.0, start.view()).1;
            }
        }
        losses
    }

    /// Rater vectors of no length.
    fn nobody(&self) -> Centred {
        Centred::new(Array2::zeros((self.round.raters.len(), 0)))
    }

    fn chances(&self, by_fold: &[Weights], raters: &Centred) -> Vec<f32> {
        let texts: Vec<_> = by_fold
            .iter()
            .map(|weights| self.test.dot(&weights.text))
            .collect();
        let mut chances = Vec::new();
        for (rater, vector) in self.round.raters.iter().zip(raters.rows.rows()) {
            let (weights, texts) = (&by_fold[rater.fold], &texts[rater.fold]);
            let own = weights.intercept + vector.dot(&weights.rater);
            let chance = |vote: &Vote| sigmoid(own + texts[vote.place as usize]);
            chances.extend(rater.test.iter().map(chance));
        }
        chances
    }
}
