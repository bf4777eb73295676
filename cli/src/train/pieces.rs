//! Cuts a pretrained model's vocabulary down to the pieces that the training texts need.

use std::collections::{BTreeMap, HashMap};

use softpedal::Text;
use softpedal::model::WordPieces;

/// At 216 bytes each, these keep a pack under 12 MB.
const MOST_PIECES: usize = 19_000;
/// A sign that the model lacks, such as an emoji, gets a new piece from this count on.
const FEWEST_USES: usize = 10;

/// Each piece, in the order of its new id, with its id in the pretrained model if it has one.
pub fn choose(
    vocabulary: &str,
    term_counts: &HashMap<String, usize>,
) -> Vec<(String, Option<usize>)> {
    let mut pieces = folded(vocabulary);
    for (term, &count) in term_counts {
        if count >= FEWEST_USES && term.chars().count() == 1 {
            pieces.entry(term.clone()).or_default();
        }
    }
    let id_of = |piece: &str| vocabulary.lines().position(|line| line == piece);
    let special = WordPieces::SPECIAL.map(|piece| (piece.to_owned(), id_of(piece)));
    let all: Vec<_> = special.into_iter().chain(pieces).collect();

    let splitter = word_pieces(&all);
    let mut uses = vec![0; all.len()];
    for (term, count) in term_counts {
        for id in splitter.ids([term.as_str()], usize::MAX) {
            uses[usize::from(id)] += count;
        }
    }
    let mut ranked: Vec<_> = all.into_iter().zip(uses).collect();
    ranked[WordPieces::SPECIAL.len()..].sort_by_key(|((piece, id), uses)| {
        // Single letters stay, so that every word can be spelt.
        let is_letter = piece.trim_start_matches("##").len() == 1;
        (!is_letter, std::cmp::Reverse(*uses), *id)
    });
    let kept = ranked.into_iter().take(MOST_PIECES);
    kept.map(|(piece, _)| piece).collect()
}

pub fn word_pieces(pieces: &[(String, Option<usize>)]) -> WordPieces {
    let lines: Vec<_> = pieces.iter().map(|(piece, _)| piece.as_str()).collect();
    lines.join("\n").into()
}

/// Of the pieces that fold to the same spelling, the first is the most frequent.
fn folded(vocabulary: &str) -> BTreeMap<String, Option<usize>> {
    let mut pieces = BTreeMap::new();
    for (id, piece) in vocabulary.lines().enumerate() {
        let (mark, spelling) = piece.split_at(if piece.starts_with("##") { 2 } else { 0 });
        let text = Text::new(spelling);
        if let [term] = text.terms().collect::<Vec<_>>()[..] {
            pieces.entry(format!("{mark}{term}")).or_insert(Some(id));
        }
    }
    pieces
}
