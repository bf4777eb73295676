//! A pack from one labelled file, starting from the pack for its language or from nothing.

use std::collections::HashMap;

use anyhow::{Result, ensure};
use rayon::prelude::*;
use softpedal::model::Scorer;
use softpedal::{Card, Category, Pack, PackInfo, Priors, Stages, Text, Votes};

use super::{calibration, estimated_deck, new_scorer};
use crate::corpus::{Example, HIDE, LabelledFile, output_of};
use crate::{evaluate, metrics, priors, terminal};

/// One text in this many is first held out, to calibrate and to measure.
const HELD_OUT_OF: u64 = 5;
const FEWEST_OF_A_KIND: usize = 10;
/// With fewer unwanted texts than this held out, the best threshold is mostly chance.
const FEWEST_FOR_A_THRESHOLD: usize = 30;
const DECK_CARDS: usize = 100;
const CARD_CHARACTERS: std::ops::RangeInclusive<usize> = 10..=300;
const FEWEST_VOTES: f32 = 3.0;

pub fn train(mut file: LabelledFile, start: Option<&Pack>) -> Result<Pack> {
    let unwanted = file.examples.iter().filter(|one| is_unwanted(one)).count();
    let all = file.examples.len();
    ensure!(
        unwanted.min(all - unwanted) >= FEWEST_OF_A_KIND,
        "training needs {FEWEST_OF_A_KIND} or more comments of each kind, but {unwanted} of {all} are labelled as unwanted"
    );
    let info = info(&file, start);
    file.examples.par_iter_mut().for_each(|example| {
        example.held_out = example.key.is_multiple_of(HELD_OUT_OF);
        if let Some(start) = start {
            keep_categories(example, start);
        }
    });

    let mut scorer = scorer(&file.examples, start);
    calibration::calibrate(&mut scorer, &file.examples);
    let priors = start.map_or(Priors::default(), |start| start.priors);
    let mut trial = Pack::new(info, priors, Vec::new(), scorer)?;
    tune_on_held_out(&mut trial, &file)?;

    // The figures above are honest only for unseen texts, but the pack should learn from all.
    file.examples
        .iter_mut()
        .for_each(|one| one.held_out = false);
    let Scorer { lexicon, fast, .. } = self::scorer(&file.examples, start);
    let scorer = Scorer {
        lexicon,
        fast,
        ..trial.scorer().clone()
    };
    let mut pack = Pack::new(trial.info, trial.priors, Vec::new(), scorer)?;
    pack.deck = deck(&pack, &file, start);
    Ok(pack)
}

fn is_unwanted(example: &Example) -> bool {
    example.labels[HIDE] >= Some(0.5)
}

fn info(file: &LabelledFile, start: Option<&Pack>) -> PackInfo {
    let is_known = |category: &Category| {
        let labels = file
            .examples
            .iter()
            .map(|one| one.labels[output_of(*category)]);
        start.is_some_and(|start| start.info.categories.contains(category))
            || labels.filter(|&label| label >= Some(0.5)).count() >= FEWEST_OF_A_KIND
    };
    let inherited = start.map(|start| &start.info);
    PackInfo {
        language: file.language.clone(),
        licence: inherited
            .map_or("not stated", |info| &info.licence)
            .to_owned(),
        credit: inherited.map_or("", |info| &info.credit).to_owned(),
        categories: Category::ALL.into_iter().filter(is_known).collect(),
        threshold: 0.5,
    }
}

/// Without labels, the categories would drift as the embeddings learn.
fn keep_categories(example: &mut Example, start: &Pack) {
    let shares = start
        .assess_with(&Text::new(&example.text), Stages::Fast)
        .categories;
    for (category, share) in Category::ALL.into_iter().zip(shares) {
        example.labels[output_of(category)].get_or_insert(share);
    }
}

fn scorer(examples: &[Example], start: Option<&Pack>) -> Scorer {
    let start = start.map(Pack::scorer);
    Scorer {
        second: start.and_then(|start| start.second.clone()),
        ..new_scorer(examples, None, start)
    }
}

/// Sets the threshold and the priors, and prints the figures.
fn tune_on_held_out(pack: &mut Pack, file: &LabelledFile) -> Result<()> {
    let held_out: Vec<_> = file.examples.iter().filter(|one| one.held_out).collect();
    let assess = |example: &&Example| (example.key, pack.assess(&Text::new(&example.text)));
    let assessments: HashMap<_, _> = held_out.par_iter().map(assess).collect();
    if held_out.iter().filter(|one| is_unwanted(one)).count() >= FEWEST_FOR_A_THRESHOLD {
        let scored = held_out
            .iter()
            .map(|one| (assessments[&one.key].crowd(), is_unwanted(one)));
        pack.info.threshold = metrics::best_f1(scored).1.clamp(0.2, 0.7) as f32;
    }
    let ratings = file.ratings.iter().filter_map(|&(key, rater, hide)| {
        let assessment = *assessments.get(&key)?;
        Some(priors::Rating {
            assessment,
            rater,
            hide,
        })
    });
    let ratings: Vec<_> = ratings.collect();
    if !ratings.is_empty() {
        pack.priors = priors::fit(&ratings);
        let count = terminal::counted(ratings.len() as u64, "rating");
        terminal::tell(format_args!("Fitted the reader priors on {count}."));
    }
    // The other labels repeat this one or come from the starting pack, so they measure nothing.
    let measured = held_out.into_iter().cloned().map(|mut example| {
        example.labels[HIDE + 1..].fill(None);
        example
    });
    evaluate::print_held_out(pack, &measured.collect::<Vec<_>>(), false)
}

/// The most controversial texts by their votes; else the starting pack's questions; else the
/// texts that the new pack is least sure of.
fn deck(pack: &Pack, file: &LabelledFile, start: Option<&Pack>) -> Vec<Card> {
    let short = file.examples.iter();
    let short = short.filter(|one| CARD_CHARACTERS.contains(&one.text.chars().count()));
    let voted = short.clone().filter_map(|example| {
        let (total, share) = (file.votes[&example.text], example.labels[HIDE]?);
        let hide = (total * share).round();
        let votes = Votes {
            hide: hide as u32,
            show: (total - hide) as u32,
        };
        let card = Card {
            text: example.text.clone(),
            share,
        };
        (total >= FEWEST_VOTES && votes.controversy() > 0.0).then_some((votes, card))
    });
    let mut voted: Vec<_> = voted.collect();
    voted.sort_by(|(a, _), (b, _)| metrics::most_controversial_first(*a, *b));
    let mut cards = match start {
        _ if voted.len() >= FEWEST_OF_A_KIND => voted.into_iter().map(|(_, card)| card).collect(),
        Some(start) => {
            return estimated_deck(pack, start.deck.iter().map(|card| card.text.as_str()));
        }
        None => {
            let mut cards = estimated_deck(pack, short.map(|example| example.text.as_str()));
            cards.sort_by(|a, b| (a.share - 0.5).abs().total_cmp(&(b.share - 0.5).abs()));
            cards
        }
    };
    cards.truncate(DECK_CARDS);
    let count = terminal::counted(cards.len() as u64, "comment");
    terminal::tell(format_args!(
        "The deck quotes {count} of the file. Whoever gets the pack can read them."
    ));
    cards
}
