//! Keeps the reader model in step with the answers and the packs.
//!
//! Reading an answer with its pack is the slow part, and is done once for each pack. Fitting the
//! model to all readings is quick, and is done again after every change.

use std::collections::BTreeSet;

use super::Filter;
use super::answers::{Entry, Reading};
use super::packs::{Loaded, Packs};
use crate::{Observation, Reader, Source, Text, card_assessment};

impl Filter {
    /// For a [lazy](Self::lazy) filter: reads up to `most` answers with the packs at hand, and
    /// tells whether more are left.
    ///
    /// Answers that were never read come first. Those that an earlier pack has read go on serving
    /// until all are read again.
    pub fn read_answers(&mut self, most: usize) -> bool {
        let (entries, packs) = (self.answers.entries(), &self.packs);
        let due = |is_unread| {
            (entries.iter().enumerate())
                .filter(move |(_, entry)| entry.reading.is_none() == is_unread)
                .filter_map(move |(position, entry)| Some((position, pack_due(entry, packs)?)))
        };
        let next: Vec<_> = (due(true).chain(due(false)))
            .take(most.saturating_add(1))
            .collect();
        let are_left = next.len() > most;
        for (position, loaded) in next.into_iter().take(most) {
            let entry = &mut self.answers.entries_mut()[position];
            if entry.reading.is_none() || !are_left {
                self.reader.take();
            }
            read(entry, loaded);
        }
        are_left
    }

    /// For a [lazy](Self::lazy) filter: the supported languages with answers that count for nothing
    /// until their pack is added and they are read.
    pub fn unread_languages(&self) -> Vec<&str> {
        let has_unread = |language: &&str| {
            (self.answers.entries().iter()).any(|entry| {
                entry.reading.is_none() && entry.answer.language.as_deref() == Some(language)
            })
        };
        self.languages().filter(has_unread).collect()
    }

    pub(super) fn catch_up(&mut self) {
        if !self.is_lazy {
            self.read_answers(usize::MAX);
        }
    }

    pub(super) fn reader(&self) -> &Reader {
        self.reader.get_or_init(|| {
            let mut reader = Reader::fit(self.readings().map(|(_, reading)| &reading.observation));
            for language in self.stale_languages() {
                reader.forget_text_term(&language);
            }
            reader
        })
    }

    /// The answers that the reader model rests on, in the order in which it numbers them.
    pub(super) fn readings(&self) -> impl Iterator<Item = (&Entry, &Reading)> {
        let entries = self.answers.entries().iter();
        entries.filter_map(|entry| Some((entry, entry.reading.as_ref()?)))
    }

    /// Keeps the offset and the sensitivities, which hold for any pack.
    pub(super) fn drop_stale_text_terms(&mut self) {
        let stale = self.stale_languages();
        if let Some(reader) = self.reader.get_mut() {
            for language in stale {
                reader.forget_text_term(&language);
            }
        }
    }

    /// The languages in which some answer was read with another pack than the present one.
    pub(super) fn stale_languages(&self) -> BTreeSet<String> {
        let due = self
            .readings()
            .filter_map(|(entry, _)| pack_due(entry, &self.packs));
        due.map(|loaded| loaded.pack.info.language.clone())
            .collect()
    }
}

/// The pack that has yet to read this answer, if it is at hand.
fn pack_due<'a>(entry: &Entry, packs: &'a Packs) -> Option<&'a Loaded> {
    let loaded = packs.at_hand(entry.answer.language.as_ref()?)?;
    let read_with = entry.reading.as_ref().and_then(|reading| reading.pack);
    (read_with != Some(loaded.pack.hash())).then_some(loaded)
}

fn read(entry: &mut Entry, loaded: &Loaded) {
    let (answer, pack) = (&mut entry.answer, &loaded.pack);
    let card = loaded.card(&answer.text);
    if std::mem::take(&mut entry.source_is_open) && card.is_some() {
        answer.source = Source::Deck;
    }
    let assessment = match card {
        Some(card) => card_assessment(pack, card),
        None => pack.assess(&Text::new(&answer.text)),
    };
    let language = &pack.info.language;
    entry.reading = Some(Reading {
        pack: Some(pack.hash()),
        logit: assessment.logit,
        observation: Observation::new(
            language,
            &pack.priors,
            &assessment,
            answer.hide,
            answer.source,
        ),
    });
}
