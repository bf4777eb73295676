//! The terms that a pack knows.

use std::borrow::Cow;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::{Text, disguise, tokens::hash};

/// The known terms, most frequent first. A term's rank is also its row of embeddings.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(from = "Stored", into = "Stored")]
pub struct Lexicon {
    stored: Stored,
    ranks: FxHashMap<u32, u32>,
    len: usize,
}

/// Both lists have a term a line.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Stored {
    terms: String,
    rude: String,
}

impl From<Stored> for Lexicon {
    fn from(stored: Stored) -> Self {
        let breaks = stored.terms.bytes().filter(|&byte| byte == b'\n').count();
        let mut ranks = FxHashMap::with_capacity_and_hasher(breaks + 1, Default::default());
        let mut len = 0;
        for (rank, term) in (0..).zip(stored.terms.lines()) {
            ranks.entry(hash(term)).or_insert(rank);
            len += 1;
        }
        Self { stored, ranks, len }
    }
}

impl From<Lexicon> for Stored {
    fn from(lexicon: Lexicon) -> Self {
        lexicon.stored
    }
}

impl Lexicon {
    /// `rude` are the words worth hiding behind stars, most frequent first.
    pub fn new(terms: &[&str], rude: &[&str]) -> Self {
        Stored {
            terms: terms.join("\n"),
            rude: rude.join("\n"),
        }
        .into()
    }

    /// The text with leetspeak, stretched, spaced and starred words in their plain spelling, and
    /// without the names in `@mentions`.
    pub fn undisguise<'a>(&self, text: &'a Text) -> Cow<'a, Text> {
        disguise::remove(text, self).map_or(Cow::Borrowed(text), Cow::Owned)
    }

    /// Every term, most frequent first.
    pub fn terms(&self) -> impl Iterator<Item = &str> {
        self.stored.terms.lines()
    }

    /// The rude words, most frequent first.
    pub fn rude_words(&self) -> impl Iterator<Item = &str> {
        self.stored.rude.lines()
    }

    /// The position of `term` in [`terms`](Self::terms).
    pub fn rank(&self, term: &str) -> Option<u32> {
        self.rank_of_hash(hash(term))
    }

    pub(crate) fn rank_of_hash(&self, hash: u32) -> Option<u32> {
        self.ranks.get(&hash).copied()
    }

    pub(crate) fn len(&self) -> usize {
        self.len
    }

    pub(super) fn is_rude(&self, word: &str) -> bool {
        self.rank(word).is_some() && self.rude_words().any(|rude| rude == word)
    }
}
