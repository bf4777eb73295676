//! Chooses the terms that get rows of their own, and the words that count as rude.

use std::collections::HashMap;

use softpedal::{Text, model::Lexicon};

use crate::corpus::{Example, HIDE};

const MOST_TERMS: usize = 40_000;
const FEWEST_TEXTS: f32 = 3.0;
const LONGEST_TERM: usize = 30;
const MOST_RUDE_WORDS: usize = 800;
/// A word is rude when the texts that have it are hidden this often.
const RUDE_SHARE: f32 = 0.5;

/// The terms of `start`, in their order, and then the most frequent new ones.
pub fn build(examples: &[Example], start: Option<&Lexicon>) -> Lexicon {
    // Disguises are only seen with a lexicon, and a lexicon should hold none.
    let draft = count(examples, start, None);
    count(examples, start, Some(&draft))
}

#[derive(Default)]
struct Tally {
    texts: f32,
    labelled: f32,
    hidden: f32,
}

fn count(examples: &[Example], start: Option<&Lexicon>, draft: Option<&Lexicon>) -> Lexicon {
    let mut tallies = HashMap::<String, Tally>::new();
    for example in examples.iter().filter(|example| !example.held_out) {
        let text = Text::new(&example.text);
        let plain = draft.map(|draft| draft.undisguise(&text));
        let mut terms: Vec<_> = plain.as_deref().unwrap_or(&text).terms().collect();
        terms.sort_unstable();
        terms.dedup();
        for term in terms.into_iter().filter(|term| term.len() <= LONGEST_TERM) {
            let tally = tallies.entry(term.to_owned()).or_default();
            tally.texts += 1.0;
            if let Some(share) = example.labels[HIDE] {
                tally.labelled += 1.0;
                tally.hidden += share;
            }
        }
    }
    let mut new: Vec<_> = tallies.iter().collect();
    new.retain(|(term, tally)| {
        tally.texts >= FEWEST_TEXTS && start.is_none_or(|start| start.rank(term).is_none())
    });
    new.sort_by(|a, b| b.1.texts.total_cmp(&a.1.texts).then(a.0.cmp(b.0)));
    new.truncate(MOST_TERMS);

    let is_rude = |(term, tally): &&(&String, &Tally)| {
        let is_word = term.len() > 2 && term.chars().all(char::is_alphabetic);
        // The three unhidden texts that are added keep rare words out.
        is_word && tally.hidden / (tally.labelled + 3.0) > RUDE_SHARE
    };
    let new_rude = new.iter().filter(is_rude).take(MOST_RUDE_WORDS);
    let mut terms: Vec<_> = start.into_iter().flat_map(Lexicon::terms).collect();
    let mut rude: Vec<_> = start.into_iter().flat_map(Lexicon::rude_words).collect();
    rude.extend(new_rude.map(|(term, _)| term.as_str()));
    terms.extend(new.iter().map(|(term, _)| term.as_str()));
    Lexicon::new(&terms, &rude)
}
