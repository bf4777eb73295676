//! Ten-fold cross-validation, and the automatic search. Both see training comments only.

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use super::data::Example;
use super::features::Features;
use super::learners::Learner;
use crate::metrics;

const FOLDS: usize = 10;
/// The most members of the search's ensemble, counting repeats.
const ENSEMBLE_SIZE: usize = 10;
/// The search ends here even with time left, which bounds its memory.
const MOST_TRIALS: usize = 500;

pub struct Tuner<'a> {
    features: &'a Features,
    /// Shuffled, then sorted by class, so that taking every tenth gives stratified folds.
    train: Vec<Example>,
    random: ChaCha8Rng,
    pub trials: Vec<Trial>,
}

pub struct Trial {
    learner: Learner,
    /// For each training comment, the chance from the model that did not learn from it.
    chances: Vec<f64>,
}

/// Learners whose chances are averaged. One may be listed more than once.
pub struct Choice {
    pub learners: Vec<Learner>,
    pub validation_auroc: f64,
}

impl<'a> Tuner<'a> {
    pub fn new(features: &'a Features, train: &[Example], seed: u64) -> Self {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let mut train = train.to_vec();
        train.shuffle(&mut random);
        train.sort_by_key(|example| example.rejected);
        Self {
            features,
            train,
            random,
            trials: Vec::new(),
        }
    }

    /// The best of `grid`.
    pub fn tune(&mut self, grid: &[Learner]) -> Choice {
        let first = self.trials.len();
        let trials: Vec<_> = grid
            .iter()
            .filter_map(|&learner| self.validate(learner, &|| true))
            .collect();
        self.trials.extend(trials);
        self.ensemble(&self.trials[first..], 1)
    }

    /// Tries random learners and settings for as long as `has_time`. Then, like auto-sklearn, it
    /// picks an ensemble from all trials so far.
    pub fn search(&mut self, has_time: &(impl Fn() -> bool + Sync)) -> Choice {
        while self.trials.len() < MOST_TRIALS {
            let learner = Learner::random(&mut self.random);
            let Some(trial) = self.validate(learner, has_time) else {
                break;
            };
            self.trials.push(trial);
        }
        self.ensemble(&self.trials, ENSEMBLE_SIZE)
    }

    /// Fits the choice to all training comments, and gives its chances for `asked`.
    pub fn predict(&self, choice: &Choice, asked: &[Example]) -> Vec<f64> {
        let mut sums = vec![0.0; asked.len()];
        for repeats in choice.learners.chunk_by(Learner::eq) {
            let weight = repeats.len() as f64 / choice.learners.len() as f64;
            let chances = repeats[0].predict(self.features, &self.train, asked);
            sums.iter_mut()
                .zip(chances)
                .for_each(|(sum, chance)| *sum += weight * chance);
        }
        sums
    }

    /// `None` if time runs out before the last fold has begun.
    fn validate(&self, learner: Learner, has_time: &(impl Fn() -> bool + Sync)) -> Option<Trial> {
        let predict_fold = |fold| {
            let part = |held_out: bool| -> Vec<_> {
                let members = (0..)
                    .zip(&self.train)
                    .filter(|(at, _)| (at % FOLDS == fold) == held_out);
                members.map(|(_, example)| *example).collect()
            };
            has_time().then(|| learner.predict(self.features, &part(false), &part(true)))
        };
        let folds: Vec<_> = (0..FOLDS)
            .into_par_iter()
            .map(predict_fold)
            .collect::<Option<_>>()?;
        let chances = (0..self.train.len())
            .map(|at| folds[at % FOLDS][at / FOLDS])
            .collect();
        Some(Trial { learner, chances })
    }

    /// Adds the trial that helps most, again and again, while one does (Caruana et al. 2004).
    fn ensemble(&self, trials: &[Trial], most: usize) -> Choice {
        let (mut members, mut validation_auroc) = (Vec::new(), f64::NEG_INFINITY);
        let mut sums = vec![0.0; self.train.len()];
        while members.len() < most {
            let with = |trial: &Trial| -> Vec<f64> {
                sums.iter()
                    .zip(&trial.chances)
                    .map(|(sum, chance)| sum + chance)
                    .collect()
            };
            let labels = || self.train.iter().map(|example| example.rejected);
            let aurocs = trials
                .par_iter()
                .map(|trial| metrics::auroc(with(trial).into_iter().zip(labels())));
            let best = aurocs.enumerate().max_by(|a, b| a.1.total_cmp(&b.1));
            let Some((at, auroc)) = best.filter(|&(_, auroc)| auroc > validation_auroc) else {
                break;
            };
            (sums, validation_auroc) = (with(&trials[at]), auroc);
            members.push(at);
        }
        members.sort_unstable();
        Choice {
            learners: members.iter().map(|&at| trials[at].learner).collect(),
            validation_auroc,
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering};

    use super::super::features::Representation;
    use super::*;

    /// Sixty comments, of which every other is rejected.
    fn sample(width: usize, column_of: impl Fn(u32) -> u32) -> (Features, Vec<Example>) {
        let vectors = (0..60).map(|at| vec![(column_of(at), 1.0)]).collect();
        let examples = (0..60).map(|comment| Example {
            comment,
            line: 0,
            rejected: comment % 2 == 0,
        });
        (
            Features {
                representation: Representation::Tfidf,
                width,
                vectors,
            },
            examples.collect(),
        )
    }

    #[test]
    fn learning_by_heart_earns_nothing_in_validation() {
        let auroc = |(features, train): (Features, Vec<Example>)| {
            Tuner::new(&features, &train, 1)
                .tune(&[Learner::Bayes { smoothing: 0.1 }])
                .validation_auroc
        };
        assert_eq!(auroc(sample(60, |at| at)), 0.5);
        assert_eq!(auroc(sample(2, |at| at % 2)), 1.0);
    }

    #[test]
    fn the_search_stops_when_its_time_is_up() {
        let (features, train) = sample(2, |at| at % 2);
        let (mut tuner, folds_begun) = (Tuner::new(&features, &train, 1), AtomicUsize::new(0));
        let choice = tuner.search(&|| folds_begun.fetch_add(1, Ordering::Relaxed) < 35);
        assert_eq!((tuner.trials.len(), choice.validation_auroc), (3, 1.0));
    }
}
