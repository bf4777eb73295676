//! The encoder's view of many texts, from which the fast stage learns to agree with it.

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;
use softpedal::model::{ENCODER_TOKENS, Lexicon, SecondStage};
use softpedal::{Text, sigmoid};

use crate::corpus::Example;
use crate::progress;

/// A lesson is at most about as long as the part of a comment that a stage reads.
const MOST_WORDS: usize = 50;
/// The chance of one more word being put in.
const INSERT_CHANCE: f64 = 0.5;

/// A lesson on each example that is not held out, and on a text that is spliced from it.
pub fn of(second: &SecondStage, lexicon: &Lexicon, examples: &[Example]) -> Vec<Example> {
    let taught = examples.iter().filter(|example| !example.held_out);
    let texts: Vec<Vec<_>> = taught
        .map(|example| example.text.split_whitespace().take(MOST_WORDS).collect())
        .collect();
    let terms: Vec<_> = lexicon.terms().collect();
    let mut random = ChaCha8Rng::seed_from_u64(3);
    let mut all: Vec<_> = texts.iter().map(|words| words.join(" ")).collect();
    for words in &texts {
        let other = texts.choose(&mut random).unwrap_or(words);
        all.push(spliced(words, other, &terms, &mut random));
    }

    let bar = progress::of_steps("Asking the encoder", all.len());
    let lessons = all.par_iter().map(|raw| {
        bar.inc(1);
        let text = Text::new(raw);
        let ids = second
            .pieces
            .ids(lexicon.undisguise(&text).terms(), ENCODER_TOKENS);
        let labels = second.encoder.run(&ids).map(|logit| Some(sigmoid(logit)));
        Example {
            held_out: false,
            ..Example::new(raw, "lessons", labels)
        }
    });
    lessons.collect()
}

/// The start of one text and the end of another, with some rare terms put in.
fn spliced(first: &[&str], second: &[&str], terms: &[&str], random: &mut impl Rng) -> String {
    let start = &first[..random.random_range(0..=first.len())];
    let end = &second[random.random_range(0..=second.len())..];
    let mut words = [start, end].concat();
    words.truncate(MOST_WORDS);
    while random.random_bool(INSERT_CHANCE) {
        if let Some(term) = terms.choose(random) {
            words.insert(random.random_range(0..=words.len()), term);
        }
    }
    words.join(" ")
}
