//! The baselines and the pack, each tested on every set.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use rayon::prelude::*;
use serde::Serialize;
use softpedal::{Pack, sigmoid};

use super::curves;
use super::data::{Data, Example, Set};
use super::features::{Prepared, Representation};
use super::learners::Learner;
use super::tuning::{Choice, Tuner};
use crate::{metrics, progress};

#[derive(Serialize)]
pub struct Model {
    pub name: String,
    /// `None` for the pack.
    pub baseline: Option<Baseline>,
    /// One for each set, in their order.
    pub tests: Vec<Test>,
}

#[derive(Serialize)]
pub struct Baseline {
    pub trained_on: String,
    pub representation: &'static str,
    pub settings: String,
    pub validation_auroc: f64,
}

#[derive(Serialize)]
pub struct Test {
    pub auroc: f64,
    pub average_precision: f64,
    /// The area under the interpolated precision-recall curve.
    pub precision_recall_area: f64,
    pub best_f1: f64,
    /// The test comments that the model has trained on; `None` where that is unknown.
    pub seen: Option<usize>,
    pub unseen_auroc: f64,
    /// In the order of the set's test comments.
    pub scores: Vec<f64>,
    #[serde(skip)]
    pub cuts: Vec<metrics::Cut>,
}

/// For each set with a training part and each representation: three tuned learners and the search.
pub fn baselines(data: &Data, prepared: &Prepared, budget: Duration, seed: u64) -> Vec<Model> {
    let trainable = data.sets.iter().filter(|set| !set.train.is_empty());
    let runs: Vec<_> = trainable
        .flat_map(|set| Representation::ALL.map(|kind| (set, kind)))
        .collect();
    let bar = progress::of_steps("Tuning", runs.len() * (Learner::grids().len() + 1));
    let asked = test_comments(data);
    let mut models = Vec::new();
    for &(set, representation) in &runs {
        let features = prepared.fit(representation, set, seed);
        let (mut tuner, trained) = (
            Tuner::new(&features, &set.train, seed),
            data.keys(&set.train),
        );
        let mut add = |tuner: &Tuner, name: &str, settings: String, choice: Choice| {
            models.push(Model {
                name: format!("{name}, {}", representation.name()),
                baseline: Some(Baseline {
                    trained_on: set.name.clone(),
                    representation: representation.name(),
                    settings,
                    validation_auroc: choice.validation_auroc,
                }),
                tests: tests(data, tuner.predict(&choice, &asked), Some(&trained)),
            });
            bar.inc(1);
        };
        for grid in Learner::grids() {
            let choice = tuner.tune(&grid);
            add(
                &tuner,
                grid[0].name(),
                choice.learners[0].to_string(),
                choice,
            );
        }
        let deadline = Instant::now() + budget / runs.len() as u32;
        let choice = tuner.search(&|| Instant::now() < deadline);
        add(
            &tuner,
            "Automatic search",
            described(&choice, tuner.trials.len()),
            choice,
        );
    }
    models
}

fn described(ensemble: &Choice, trials: usize) -> String {
    let kinds = Learner::grids().map(|grid| grid[0].name());
    let shares = kinds.into_iter().filter_map(|kind| {
        let count = ensemble
            .learners
            .iter()
            .filter(|learner| learner.name() == kind)
            .count();
        (count > 0).then(|| {
            format!(
                "{kind} {}%",
                (100.0 * count as f32 / ensemble.learners.len() as f32).round()
            )
        })
    });
    format!(
        "{}, from {trials} trials",
        shares.collect::<Vec<_>>().join(", ")
    )
}

/// The pack's two estimates. `trained` has the keys of its training texts, where they are known.
pub fn of_pack(data: &Data, pack: &Pack, trained: Option<&HashSet<u64>>) -> [Model; 2] {
    let assess = |example: Example| {
        let assessment = pack.assess(&data.comments[example.comment].text);
        (
            f64::from(assessment.crowd()),
            f64::from(sigmoid(assessment.moderator)),
        )
    };
    let (crowd, moderator) = test_comments(data).into_par_iter().map(assess).unzip();
    [("crowd", crowd), ("moderator", moderator)].map(|(name, scores)| Model {
        name: format!("Softpedal, {name} score"),
        baseline: None,
        tests: tests(data, scores, trained),
    })
}

fn test_comments(data: &Data) -> Vec<Example> {
    data.sets
        .iter()
        .flat_map(|set| &set.test)
        .copied()
        .collect()
}

/// `scores` are for the [`test_comments`].
fn tests(data: &Data, scores: Vec<f64>, trained: Option<&HashSet<u64>>) -> Vec<Test> {
    let mut scores = scores.into_iter();
    let test = |set: &Set| {
        let scores: Vec<_> = scores.by_ref().take(set.test.len()).collect();
        let is_seen = |example: &Example| {
            trained.is_some_and(|keys| keys.contains(&data.comments[example.comment].key))
        };
        let paired = || scores.iter().zip(&set.test);
        let labelled = |(&score, example): (&f64, &Example)| (score, example.rejected);
        let cuts = metrics::cuts(paired().map(labelled));
        Test {
            auroc: metrics::auroc(paired().map(labelled)),
            average_precision: metrics::average_precision(paired().map(labelled)),
            precision_recall_area: curves::area_under(&curves::precision_recall(&cuts)),
            best_f1: metrics::best_f1(paired().map(labelled)).0,
            seen: trained.map(|_| set.test.iter().filter(|example| is_seen(example)).count()),
            unseen_auroc: metrics::auroc(
                paired()
                    .filter(|(_, example)| !is_seen(example))
                    .map(labelled),
            ),
            scores,
            cuts,
        }
    };
    data.sets.iter().map(test).collect()
}
