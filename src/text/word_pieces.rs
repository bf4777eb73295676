//! The encoder's vocabulary: BERT's greedy split of terms into known pieces.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64_with_seed;

const LONGEST_PIECE: usize = 32;

/// Pieces by id. Those that go on inside a word start with `##`.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub struct WordPieces {
    lines: String,
    ids: FxHashMap<u64, u16>,
}

impl From<String> for WordPieces {
    /// Takes a piece a line, starting with [`WordPieces::SPECIAL`].
    fn from(lines: String) -> Self {
        let ids = (0..=u16::MAX).zip(lines.lines()).map(|(id, piece)| {
            let inner = piece.strip_prefix("##");
            (key(inner.unwrap_or(piece), inner.is_some()), id)
        });
        Self {
            ids: ids.collect(),
            lines,
        }
    }
}

impl From<WordPieces> for String {
    fn from(pieces: WordPieces) -> Self {
        pieces.lines
    }
}

impl WordPieces {
    /// The pieces with ids 0 to 2: the start of a text, its end, and an unknown character.
    pub const SPECIAL: [&str; 3] = ["[CLS]", "[SEP]", "[UNK]"];
    const START: u16 = 0;
    const END: u16 = 1;
    const UNKNOWN: u16 = 2;

    /// The ids of `terms` between the start and end marks, `limit` in all at most.
    pub fn ids<'a>(&self, terms: impl IntoIterator<Item = &'a str>, limit: usize) -> Vec<u16> {
        let mut ids = vec![Self::START];
        for term in terms {
            let mut rest = term;
            while !rest.is_empty() && ids.len() + 1 < limit {
                let (id, length) = self.longest_piece(rest, rest.len() < term.len());
                if id != Self::UNKNOWN || ids.last() != Some(&id) {
                    ids.push(id);
                }
                rest = &rest[length..];
            }
        }
        ids.push(Self::END);
        ids
    }

    fn longest_piece(&self, rest: &str, inside: bool) -> (u16, usize) {
        let found = (1..=rest.len().min(LONGEST_PIECE))
            .rev()
            .find_map(|length| Some((*self.ids.get(&key(rest.get(..length)?, inside))?, length)));
        found.unwrap_or((Self::UNKNOWN, rest.ceil_char_boundary(1)))
    }

    pub(crate) fn len(&self) -> usize {
        self.lines.lines().count().max(Self::SPECIAL.len())
    }
}

fn key(piece: &str, inside: bool) -> u64 {
    xxh3_64_with_seed(piece.as_bytes(), inside.into())
}
