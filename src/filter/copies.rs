//! Finds the marked comment that a text is a near copy of, without comparing it with all of them.

use std::cmp::{Ordering, Reverse};

use rustc_hash::FxHashMap;

use crate::Text;

/// A comment is filed under its longest words, which tend to be its rarest. A near copy keeps one.
const ANCHORS: usize = 4;
/// Only the newest comments under one word are looked at, which bounds the work for a text.
const MOST_PER_ANCHOR: usize = 64;
/// The share of words that makes a comment worth a closer look.
const SHARED_WORDS: f32 = 0.5;
/// The share of letter triples that makes a near copy. Unlike words, triples survive a typo.
const SHARED_TRIPLES: f32 = 0.65;

#[derive(Clone, Default)]
pub(super) struct CopyIndex {
    /// By a comment's key.
    comments: FxHashMap<u64, Words>,
    /// The keys under each word's hash, oldest first.
    anchors: FxHashMap<u32, Vec<u64>>,
}

/// A comment's distinct words, as hashes.
#[derive(Clone)]
pub(super) struct Words {
    sorted: Box<[u32]>,
    longest: Box<[u32]>,
}

impl CopyIndex {
    pub fn words_of(text: &Text) -> Words {
        let words = text.tokens().iter().filter(|token| token.kind.is_word());
        let mut by_length: Vec<_> = words
            .map(|token| (Reverse(token.span().len()), token.hash))
            .collect();
        by_length.sort_unstable();
        by_length.dedup();
        let hashes = || by_length.iter().map(|&(_, hash)| hash);
        Words {
            sorted: sorted_set(hashes()).into(),
            longest: hashes().take(ANCHORS).collect(),
        }
    }

    pub fn insert(&mut self, key: u64, words: Words) {
        for &anchor in &words.longest {
            self.anchors.entry(anchor).or_default().push(key);
        }
        self.comments.insert(key, words);
    }

    pub fn remove(&mut self, key: u64) {
        let words = self.comments.remove(&key);
        for anchor in words.iter().flat_map(|words| &words.longest) {
            if let Some(keys) = self.anchors.get_mut(anchor) {
                keys.retain(|&other| other != key);
                if keys.is_empty() {
                    self.anchors.remove(anchor);
                }
            }
        }
    }

    /// The key of the comment that shares most words with `text`, if it shares enough.
    pub fn closest(&self, text: &Text) -> Option<u64> {
        let words = text.tokens().iter().filter(|token| token.kind.is_word());
        let hashes = words.map(|token| token.hash);
        if !hashes.clone().any(|hash| self.anchors.contains_key(&hash)) {
            return None;
        }
        let own = sorted_set(hashes);
        let filed = own.iter().filter_map(|hash| self.anchors.get(hash));
        filed
            .flat_map(|keys| &keys[keys.len().saturating_sub(MOST_PER_ANCHOR)..])
            .filter_map(|key| {
                let share = shared(&own, &self.comments[key].sorted, SHARED_WORDS)?;
                Some((*key, share))
            })
            .max_by(|a, b| a.1.total_cmp(&b.1))
            .map(|(key, _)| key)
    }
}

pub(super) fn is_near_copy(text: &Text, original: &Text) -> bool {
    shared(&triples(text), &triples(original), SHARED_TRIPLES).is_some()
}

fn triples(text: &Text) -> Vec<u32> {
    let letters = text.words().collect::<Vec<_>>().join(" ");
    let triples = letters.as_bytes().array_windows();
    sorted_set(triples.map(|&[a, b, c]| u32::from_le_bytes([a, b, c, 0])))
}

fn sorted_set(items: impl Iterator<Item = u32>) -> Vec<u32> {
    let mut set: Vec<_> = items.collect();
    set.sort_unstable();
    set.dedup();
    set
}

/// The Jaccard index of two sorted sets, if it reaches `least`.
fn shared(a: &[u32], b: &[u32], least: f32) -> Option<f32> {
    if (a.len().min(b.len()) as f32) < least * a.len().max(b.len()) as f32 {
        return None;
    }
    let (mut in_a, mut in_b, mut common) = (0, 0, 0);
    while let (Some(left), Some(right)) = (a.get(in_a), b.get(in_b)) {
        let order = left.cmp(right);
        in_a += usize::from(order != Ordering::Greater);
        in_b += usize::from(order != Ordering::Less);
        common += usize::from(order == Ordering::Equal);
    }
    let share = common as f32 / (a.len() + b.len() - common).max(1) as f32;
    (share >= least).then_some(share)
}
