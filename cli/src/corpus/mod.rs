//! Labelled comments, from the corpora of a recipe or from a user's file.

mod contrast;
mod files;
mod label_lines;
mod labelled_file;
mod model_labels;
mod reading;
mod recipe;

use std::collections::{HashMap, HashSet, hash_map::Entry};
use std::path::Path;

use anyhow::{Context, Result};
pub use labelled_file::{LabelledArgs, LabelledFile};
pub use recipe::{Corpus, Recipe, is_recipe};
use softpedal::{Category, Text, model::OUTPUTS};

use crate::progress;

/// The places of two labels among a model's outputs. The categories lie between them.
pub const HIDE: usize = 0;
pub const MODERATOR: usize = OUTPUTS - 1;

/// One text in this many is held out from training, to choose models and to calibrate.
const HELD_OUT_OF: u64 = 16;

pub fn output_of(category: Category) -> usize {
    1 + category as usize
}

/// Shares from 0 to 1, by output.
pub type Labels = [Option<f32>; OUTPUTS];

/// A text with what is known about it.
#[derive(Clone, Debug)]
pub struct Example {
    pub text: String,
    /// The same for texts that differ only in case, spacing and punctuation.
    pub key: u64,
    pub source: String,
    pub labels: Labels,
    pub weight: f32,
    /// Log-odds by which the source holds more abuse than an ordinary thread does.
    pub offset: f32,
    /// How far the `hide` label is a guess, from 0 to 1. It counts that much less.
    pub doubt: f32,
    pub held_out: bool,
}

impl Example {
    pub fn new(text: &str, source: &str, labels: Labels) -> Self {
        let key = Text::new(text).key();
        Self {
            text: text.trim().to_owned(),
            key,
            source: source.to_owned(),
            labels,
            weight: 1.0,
            offset: 0.0,
            doubt: 0.0,
            held_out: key.is_multiple_of(HELD_OUT_OF),
        }
    }

    /// Whether the `hide` label is too doubtful to measure or calibrate by.
    pub fn is_guess(&self) -> bool {
        self.doubt > 0.5
    }

    /// Whether hardly anyone would hide it.
    pub fn is_harmless(&self) -> bool {
        self.labels[HIDE].is_some_and(|share| share < 0.1)
    }
}

/// The value of `--data`, which only a recipe needs.
pub fn data_folder(given: Option<&Path>) -> Result<&Path> {
    given.context("name the folder with the recipe's corpora with --data")
}

/// Each text of the recipe's corpora and contrast data once, without any text of its test sets.
pub fn training_examples(recipe: &Recipe, data: &Path) -> Result<Vec<Example>> {
    let tests = read_all(&recipe.tests()?, data)?;
    let test_keys: HashSet<_> = tests.iter().map(|example| example.key).collect();
    let mut read = match &recipe.contrast {
        Some(folder) => contrast::read(&recipe.path(folder))?,
        None => Vec::new(),
    };
    read.extend(read_all(&recipe.corpora()?, data)?);
    read.retain(|example| !test_keys.contains(&example.key));
    let mut examples = merged(read);
    if let Some(path) = &recipe.model_labels {
        model_labels::apply(&recipe.path(path), &mut examples)?;
    }
    for example in examples.iter_mut().filter(|example| example.is_harmless()) {
        use Category::{Insult, Racism, Sexism, Threat};
        for category in [Sexism, Racism, Threat, Insult] {
            example.labels[output_of(category)].get_or_insert(0.0);
        }
    }
    if examples.iter().all(|one| one.labels[MODERATOR].is_none()) {
        for example in examples.iter_mut().filter(|example| !example.is_guess()) {
            example.labels[MODERATOR] = example.labels[HIDE];
        }
    }
    Ok(examples)
}

/// The examples of the corpora, in order.
pub fn read_all(corpora: &[Corpus], data: &Path) -> Result<Vec<Example>> {
    let bar = progress::of_steps("Reading", corpora.len());
    let mut examples = Vec::new();
    for corpus in bar.wrap_iter(corpora.iter()) {
        for reading in &corpus.readings {
            let read = reading::read(corpus, reading, data);
            examples.extend(read.with_context(|| format!("corpus {}", corpus.name))?);
        }
    }
    Ok(examples)
}

/// The first example of a text stands, and later ones fill in the labels that it lacks.
fn merged(examples: Vec<Example>) -> Vec<Example> {
    let mut places = HashMap::new();
    let mut merged = Vec::<Example>::new();
    for example in examples {
        match places.entry(example.key) {
            Entry::Vacant(place) => {
                place.insert(merged.len());
                merged.push(example);
            }
            Entry::Occupied(place) => {
                let labels = merged[*place.get()].labels.iter_mut().zip(example.labels);
                labels.for_each(|(label, later)| *label = label.or(later));
            }
        }
    }
    merged
}

/// One example for each text, with the mean of each label over the rows that have it.
pub fn averaged(rows: Vec<Example>) -> Vec<Example> {
    let mut places = HashMap::new();
    let mut groups = Vec::<(Example, [(f32, f32); OUTPUTS])>::new();
    for row in rows {
        let labels = row.labels;
        let place = *places.entry(row.text.clone()).or_insert_with(|| {
            groups.push((row, Default::default()));
            groups.len() - 1
        });
        for ((sum, count), label) in groups[place].1.iter_mut().zip(labels) {
            *sum += label.unwrap_or(0.0);
            *count += f32::from(label.is_some());
        }
    }
    let mean = |(sum, count): (f32, f32)| (count > 0.0).then(|| (sum / count).clamp(0.0, 1.0));
    let each = groups.into_iter().map(|(example, sums)| Example {
        labels: sums.map(mean),
        ..example
    });
    each.collect()
}
