//! Learns a reader from their answers in all languages at once.

use std::collections::{BTreeMap, BTreeSet};

use ndarray::{Array1, s};

use super::belief::Belief;
use super::features::{OFFSET, SHARED, Temper};
use super::posterior::{Evidence, Posterior, Site};
use super::selection::Selection;
use super::{Observation, Reader, Source};
use crate::VECTOR_SIZE;

/// Further passes over the answers matter while they are few; with many, one is enough.
const MOST_PASSES: usize = 4;
const UPDATES_WORTH_REPEATING: usize = 1000;
/// A deck answer less likely than this, given the others, may be a slip.
const UNLIKELY: f32 = 0.2;

impl Reader {
    /// Learns from answers, in time linear in their number. Their order does not matter.
    pub fn fit<'a>(observations: impl IntoIterator<Item = &'a Observation>) -> Self {
        let mut numbered: Vec<_> = observations.into_iter().enumerate().collect();
        if numbered.is_empty() {
            return Self::default();
        }
        // The logit's last bits shuffle the answers, the same way whatever order they came in.
        numbered.sort_by_key(|(_, answer)| {
            let shuffle = answer.features.logit.to_bits().reverse_bits();
            (answer.source, shuffle, answer.hide)
        });
        let (positions, observations): (Vec<_>, Vec<_>) = numbered.into_iter().unzip();
        let answers = Answers::new(&observations, MOST_PASSES);
        let fits = Temper::ALL.map(|temper| answers.fit(temper));

        let shares = normalised(fits.each_ref().map(|fit| fit.log_evidence));
        let posteriors = fits.each_ref().map(|fit| &fit.posterior);
        let belief = |vector_start| Belief::from_posteriors(shares, posteriors, vector_start);
        let mut deck_answers = BTreeMap::new();
        for answer in answers.deck {
            *deck_answers.entry(answer.language.clone()).or_default() += 1;
        }
        Self {
            shared: Some(belief(None)),
            by_language: (answers.vector_starts.iter())
                .map(|(&language, &start)| (language.to_owned(), belief(Some(start))))
                .collect(),
            deck_answers,
            contradictions: (contradictions(answers.deck, &fits).into_iter())
                .map(|place| positions[place])
                .collect(),
        }
    }

    /// The log chance that an unknown reader gives these answers. Priors are fitted by raising it.
    pub fn log_chance(observations: &[Observation]) -> f32 {
        let mut observations: Vec<_> = observations.iter().collect();
        observations.sort_by_key(|answer| answer.source);
        let answers = Answers::new(&observations, 1);
        log_total(Temper::ALL.map(|temper| answers.fit(temper).log_evidence))
    }
}

/// All answers, deck answers first, and where each language's text-vector weights begin.
struct Answers<'a> {
    all: &'a [&'a Observation],
    deck: &'a [&'a Observation],
    vector_starts: BTreeMap<&'a str, usize>,
    selection: Selection,
    most_passes: usize,
}

/// The result of assuming one temper.
struct Fit {
    posterior: Posterior,
    /// The log chance of this temper and all answers.
    log_evidence: f32,
    /// The same before any correction.
    deck_log_evidence: f32,
    /// The chance of each deck answer, given the other deck answers.
    deck_chances: Vec<f32>,
}

impl<'a> Answers<'a> {
    fn new(all: &'a [&'a Observation], most_passes: usize) -> Self {
        let languages: BTreeSet<_> = all.iter().map(|answer| answer.language.as_str()).collect();
        Self {
            all,
            deck: &all[..all.partition_point(|answer| answer.source == Source::Deck)],
            vector_starts: (languages.into_iter())
                .zip((SHARED..).step_by(VECTOR_SIZE))
                .collect(),
            selection: Selection::of(all),
            most_passes,
        }
    }

    fn fit(&self, temper: Temper) -> Fit {
        let size = SHARED + VECTOR_SIZE * self.vector_starts.len();
        let mut posterior = Posterior::before_answers(size);
        let (deck_log_chance, deck_chances) = self.learn(&mut posterior, self.deck, temper);
        let deck_offset = posterior.mean[OFFSET];

        let corrections = &self.all[self.deck.len()..];
        let (corrections_log_chance, _) = self.learn(&mut posterior, corrections, temper);
        let reach = self.selection.reach();
        posterior.confine(OFFSET, deck_offset - reach, deck_offset + reach);

        let deck_log_evidence = temper.share.ln() + deck_log_chance;
        Fit {
            posterior,
            log_evidence: deck_log_evidence + corrections_log_chance,
            deck_log_evidence,
            deck_chances,
        }
    }

    /// Returns the log chance of all these answers, and the chance of each given the others.
    fn learn(
        &self,
        posterior: &mut Posterior,
        answers: &[&Observation],
        temper: Temper,
    ) -> (f32, Vec<f32>) {
        let passes = (UPDATES_WORTH_REPEATING / answers.len().max(1)).clamp(1, self.most_passes);
        let mut sites = vec![Site::default(); answers.len()];
        let mut chances = vec![0.0; answers.len()];
        let mut log_chance = 0.0;
        let mut row = Array1::zeros(posterior.mean.len());
        for pass in 0..passes {
            for ((answer, site), chance) in answers.iter().zip(&mut sites).zip(&mut chances) {
                let terms = answer.features.terms(temper);
                let start = self.vector_starts[answer.language.as_str()];
                row.fill(0.0);
                row.slice_mut(s![..SHARED])
                    .assign(&terms.view().slice(s![..SHARED]));
                row.slice_mut(s![start..start + VECTOR_SIZE])
                    .assign(&terms.view().slice(s![SHARED..]));
                let evidence = Evidence {
                    base: terms.base,
                    terms: row.view(),
                    hide: answer.hide,
                    weight: self.selection.weight(answer),
                };
                *chance = posterior.absorb(&evidence, site);
                // In the first pass each chance is given the earlier answers only: the chain rule.
                if pass == 0 {
                    log_chance += evidence.weight * chance.ln();
                }
            }
        }
        (log_chance, chances)
    }
}

fn log_total<const N: usize>(log_weights: [f32; N]) -> f32 {
    let largest = log_weights.into_iter().fold(f32::MIN, f32::max);
    let weights = log_weights.map(|log_weight| (log_weight - largest).exp());
    largest + weights.iter().sum::<f32>().ln()
}

fn normalised<const N: usize>(log_weights: [f32; N]) -> [f32; N] {
    let total = log_total(log_weights);
    log_weights.map(|log_weight| (log_weight - total).exp())
}

/// The deck answers that are unlikely and out of order with another: a mild comment hidden though
/// a stronger one was shown, or the reverse. Differing from the crowd is no contradiction.
fn contradictions(deck: &[&Observation], fits: &[Fit; Temper::ALL.len()]) -> Vec<usize> {
    let logits = |hide| {
        let answers = deck.iter().filter(move |answer| answer.hide == hide);
        answers.map(|answer| answer.features.logit)
    };
    let mildest_hidden = logits(true).fold(f32::INFINITY, f32::min);
    let strongest_shown = logits(false).fold(f32::NEG_INFINITY, f32::max);

    let shares = normalised(fits.each_ref().map(|fit| fit.deck_log_evidence));
    // The shares have seen every answer; the harmonic mean takes this one out of them again.
    let chance = |place: usize| {
        let surprises =
            (fits.iter().zip(shares)).map(|(fit, share)| share / fit.deck_chances[place]);
        surprises.sum::<f32>().recip()
    };
    let mut places: Vec<_> = (0..deck.len())
        .filter(|&place| {
            let logit = deck[place].features.logit;
            let is_out_of_order = if deck[place].hide {
                logit < strongest_shown
            } else {
                logit > mildest_hidden
            };
            is_out_of_order && chance(place) < UNLIKELY
        })
        .collect();
    places.sort_by(|&a, &b| chance(a).total_cmp(&chance(b)));
    places
}
