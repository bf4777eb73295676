//! A reader's answers, indexed so that a marked comment and its near copies are found at once.

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::comment::primary_tag;
use super::copies::{CopyIndex, is_near_copy};
use crate::{Answer, Observation, Result, Text, profile};

#[derive(Clone, Default)]
pub(super) struct Answers {
    /// Oldest first, one for each key.
    entries: Vec<Entry>,
    positions: FxHashMap<u64, usize>,
    copies: CopyIndex,
    text_bytes: usize,
}

#[derive(Clone)]
pub(super) struct Entry {
    pub answer: Answer,
    pub key: u64,
    /// The caller named no source, so the pack's deck settles it.
    pub source_is_open: bool,
    pub reading: Option<Reading>,
}

/// What one pack made of one answer.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Reading {
    /// The pack's hash, or nothing if another release read it.
    pub pack: Option<u64>,
    pub logit: f32,
    pub observation: Observation,
}

impl Answers {
    /// Of several answers to one text, the last stands.
    pub fn new(answers: Vec<Answer>) -> Self {
        let mut all = Self::default();
        let mut newest_first = Vec::with_capacity(answers.len());
        let mut seen = FxHashSet::default();
        for mut answer in answers.into_iter().rev() {
            answer.language = answer.language.as_deref().and_then(primary_tag);
            let text = Text::new(&answer.text);
            let key = text.key();
            if seen.insert(key) {
                newest_first.push((answer, key, CopyIndex::words_of(&text)));
            }
        }
        for (answer, key, words) in newest_first.into_iter().rev() {
            all.copies.insert(key, words);
            all.push(answer, key, false);
        }
        all
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    pub fn entries_mut(&mut self) -> &mut [Entry] {
        &mut self.entries
    }

    pub fn get(&self, key: u64) -> Option<&Entry> {
        Some(&self.entries[*self.positions.get(&key)?])
    }

    /// The answered comment that `text` is a near copy of.
    pub fn original_of(&self, text: &Text) -> Option<&Entry> {
        let entry = self.get(self.copies.closest(text)?)?;
        is_near_copy(text, &Text::new(&entry.answer.text)).then_some(entry)
    }

    /// Adds the newest answer, in place of an earlier one to the same text.
    pub fn record(&mut self, mut answer: Answer, text: &Text, source_is_open: bool) -> Result<()> {
        let key = text.key();
        let earlier = self.get(key).map(|entry| &entry.answer);
        profile::check_answers(
            self.entries.len() + usize::from(earlier.is_none()),
            self.text_bytes + answer.stored_size() - earlier.map_or(0, Answer::stored_size),
        )?;
        answer.confirmed = self.remove(key);
        self.copies.insert(key, CopyIndex::words_of(text));
        self.push(answer, key, source_is_open);
        Ok(())
    }

    pub fn remove(&mut self, key: u64) -> bool {
        let Some(position) = self.positions.remove(&key) else {
            return false;
        };
        self.text_bytes -= self.entries.remove(position).answer.stored_size();
        self.copies.remove(key);
        for later in self.positions.values_mut() {
            *later -= usize::from(*later > position);
        }
        true
    }

    /// Gives another chance to the answers whose language was unsupported.
    pub fn fill_in_languages(&mut self, choose: impl Fn(&Text) -> Option<String>) {
        for Entry { answer, .. } in &mut self.entries {
            if answer.language.is_none() {
                answer.language = choose(&Text::new(&answer.text));
            }
        }
    }

    fn push(&mut self, answer: Answer, key: u64, source_is_open: bool) {
        self.text_bytes += answer.stored_size();
        self.positions.insert(key, self.entries.len());
        self.entries.push(Entry {
            answer,
            key,
            source_is_open,
            reading: None,
        });
    }
}
