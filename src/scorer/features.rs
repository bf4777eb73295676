//! Which rows of the embedding table stand for a term.

use serde::{Deserialize, Serialize};

use crate::text::{Lexicon, Text};

/// Character n-grams are 3 to 5 bytes long, with a mark at each end of the term.
const GRAM_LENGTHS: std::ops::RangeInclusive<usize> = 3..=5;
const LONGEST_TERM: usize = 40;

/// The table holds character n-grams, then pairs of terms, both by hash, then the lexicon.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Layout {
    /// Rows for character n-grams.
    pub grams: u32,
    /// Rows for pairs of terms.
    pub pairs: u32,
}

/// One term of a text.
pub struct Features<'a> {
    /// How it is spelt.
    pub term: &'a str,
    /// Its own row, if the lexicon has it. Otherwise its n-grams stand in.
    pub known: Option<usize>,
    /// The row for this term after the one before it.
    pub pair: usize,
}

impl Layout {
    /// The row of the lexicon's first term.
    pub fn first_term_row(self) -> usize {
        self.grams as usize + self.pairs as usize
    }

    /// The features of each term of `text`.
    pub fn features<'a>(
        self,
        text: &'a Text,
        lexicon: &'a Lexicon,
    ) -> impl Iterator<Item = Features<'a>> {
        let mut previous = 0;
        text.tokens().iter().map(move |token| {
            let pair = u64::from(std::mem::replace(&mut previous, token.hash)) << 32;
            let rank = lexicon.rank_of_hash(token.hash);
            Features {
                term: text.spelling(token),
                known: rank.map(|rank| self.first_term_row() + rank as usize),
                pair: self.grams as usize + bucket(pair | u64::from(token.hash), self.pairs),
            }
        })
    }

    /// Visits the rows of the character n-grams of `term`.
    pub fn for_each_gram(self, term: &str, mut visit: impl FnMut(usize)) {
        let marked = b"<"
            .iter()
            .chain(term.as_bytes().iter().take(LONGEST_TERM))
            .chain(b">");
        let mut recent = 0;
        for (seen, &byte) in (1..).zip(marked) {
            recent = recent << 8 | u64::from(byte);
            for length in GRAM_LENGTHS.filter(|&length| length <= seen) {
                visit(bucket(recent & ((1 << (8 * length)) - 1), self.grams));
            }
        }
    }
}

/// Multiplicative hashing onto `0..buckets`.
fn bucket(key: u64, buckets: u32) -> usize {
    let mixed = (key ^ key >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32;
    ((mixed * u64::from(buckets)) >> 32) as usize
}
