//! Normalising, undisguising, splitting into pieces and choosing a language.

mod disguises;
mod folding;
mod language;

use softpedal::model::WordPieces;

#[test]
fn terms_split_into_their_longest_known_pieces() {
    let pieces = WordPieces::from("[CLS]\n[SEP]\n[UNK]\nun\nunder\n##do\n##dog\ndog".to_owned());
    assert_eq!(
        pieces.ids(["underdog", "dog", "undo"], 99),
        [0, 4, 6, 7, 3, 5, 1]
    );
    assert_eq!(pieces.ids(["xyz", "dog"], 99), [0, 2, 7, 1]);
    assert_eq!(pieces.ids(["underdog", "dog"], 4), [0, 4, 6, 1]);
}
