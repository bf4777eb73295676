//! The encoder's vocabulary: the pretrained pieces and the whole words that the texts need most.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use softpedal::Text;
use softpedal::model::WordPieces;

/// At 144 bytes each, these take 4.9 MB.
const MOST_PIECES: usize = 34_000;
/// A word or sign that the model lacks gets a piece of its own from this count on. That spares
/// the encoder tokens, and the work of putting the word together.
const FEWEST_USES: usize = 6;
const LONGEST_WORD: usize = 30;

/// A piece, with the ids of the pretrained pieces whose mean it starts as.
pub type Piece = (String, Vec<usize>);

/// In the order of their new ids.
pub fn choose(vocabulary: &str, term_counts: &HashMap<String, usize>) -> Vec<Piece> {
    let id_of = |piece: &str| vocabulary.lines().position(|line| line == piece);
    let special = WordPieces::SPECIAL.map(|piece| (piece.into(), Vec::from_iter(id_of(piece))));
    let mut pieces: Vec<Piece> = special.into_iter().chain(folded(vocabulary)).collect();
    let splitter = WordPieces::from(lines(&pieces));

    let mut frequent: Vec<_> = term_counts.iter().collect();
    frequent.retain(|&(term, &count)| count >= FEWEST_USES && term.len() <= LONGEST_WORD);
    frequent.sort_by_key(|&(term, count)| (Reverse(count), term));
    let words = frequent.into_iter().filter_map(|(term, _)| {
        let ids = splitter.ids([term.as_str()], usize::MAX);
        let parts = ids[1..ids.len() - 1].iter();
        let parts: Vec<_> = parts.map(|&id| &pieces[usize::from(id)]).collect();
        let starts = parts.iter().flat_map(|part| part.1.clone()).collect();
        (parts[0].0 != *term).then(|| (term.clone(), starts))
    });
    let words: Vec<_> = words.collect();
    pieces.extend(words);
    pieces.truncate(MOST_PIECES);
    pieces
}

/// A piece a line, as [`WordPieces`] reads them.
pub fn lines(pieces: &[Piece]) -> String {
    let lines: Vec<_> = pieces.iter().map(|(piece, _)| piece.as_str()).collect();
    lines.join("\n")
}

/// Of the pieces that fold to the same spelling, the first is the most frequent.
fn folded(vocabulary: &str) -> BTreeMap<String, Vec<usize>> {
    let mut pieces = BTreeMap::new();
    for (id, piece) in vocabulary.lines().enumerate() {
        let (mark, spelling) = piece.split_at(if piece.starts_with("##") { 2 } else { 0 });
        let text = Text::new(spelling);
        if let [term] = text.terms().collect::<Vec<_>>()[..] {
            pieces.entry(format!("{mark}{term}")).or_insert(vec![id]);
        }
    }
    pieces
}
