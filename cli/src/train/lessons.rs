//! The encoder's view of many texts, from which the fast stage learns to agree with it.

use rayon::prelude::*;
use softpedal::model::{ENCODER_TOKENS, Lexicon, SecondStage};
use softpedal::{Text, sigmoid};

use super::spliced::{self, MOST_WORDS};
use crate::corpus::Example;
use crate::progress;

/// A lesson on each example that is not held out, and on as many spliced texts.
pub fn of(second: &SecondStage, lexicon: &Lexicon, examples: &[Example]) -> Vec<Example> {
    let taught = examples.iter().filter(|example| !example.held_out);
    let start = |text: &str| Vec::from_iter(text.split_whitespace().take(MOST_WORDS)).join(" ");
    let mut all: Vec<_> = taught.map(|example| start(&example.text)).collect();
    all.extend(spliced::texts(examples, lexicon));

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
