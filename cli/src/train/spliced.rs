//! New texts from the examples' words. They need no labels or sense: a stronger model judges them.

use rand::distr::weighted::WeightedIndex;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use softpedal::model::Lexicon;

use crate::corpus::Example;

/// About as much as a stage reads of a comment.
pub const MOST_WORDS: usize = 50;
/// The chance of one more word being put in, or in another's place.
const CHANGE_CHANCE: f64 = 0.45;
const JOIN_CHANCE: f64 = 0.3;
const CLAUSE_ENDS: [char; 6] = ['.', '!', '?', ',', ':', ';'];

/// As many as there are examples. None comes from a held-out one.
pub fn texts(examples: &[Example], lexicon: &Lexicon) -> Vec<String> {
    let chances = examples
        .iter()
        .map(|one| f32::from(!one.held_out) * one.weight);
    let Ok(drawn) = WeightedIndex::new(chances) else {
        return Vec::new();
    };
    let terms: Vec<_> = lexicon.terms().collect();
    let random = &mut ChaCha8Rng::seed_from_u64(3);
    let spliced = |_| {
        let mut words = excerpt(&examples[random.sample(&drawn)].text, random);
        if random.random_bool(JOIN_CHANCE) {
            words.extend(excerpt(&examples[random.sample(&drawn)].text, random));
        }
        words.truncate(MOST_WORDS);
        while random.random_bool(CHANGE_CHANCE) {
            let start = random.random_range(0..=words.len());
            let end = words.len().min(start + random.random_range(0..2));
            words.splice(start..end, terms.choose(random).copied());
        }
        words.join(" ")
    };
    examples.iter().map(spliced).collect()
}

/// The words of a run of clauses. Parts of a comment show which of them makes it abusive.
fn excerpt<'a>(text: &'a str, random: &mut impl Rng) -> Vec<&'a str> {
    let words: Vec<_> = text.split_whitespace().collect();
    let clauses: Vec<_> = words
        .split_inclusive(|word| word.ends_with(CLAUSE_ENDS))
        .collect();
    let start = random.random_range(0..clauses.len().max(1));
    let run = clauses
        .into_iter()
        .skip(start)
        .take(random.random_range(1..=3));
    run.flatten().copied().collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::corpus::Labels;

    #[test]
    fn texts_are_new_and_hold_no_word_of_a_held_out_example() {
        let example = |text, held_out| Example {
            held_out,
            ..Example::new(text, "test", Labels::default())
        };
        let pair = [
            example("one two, three four. five", false),
            example("secret", true),
        ];
        let examples: Vec<_> = pair.iter().cycle().take(100).cloned().collect();
        let texts = texts(&examples, &Lexicon::new(&["rare"], &[]));
        assert_eq!(texts.len(), examples.len());
        assert!(texts.iter().any(|text| text == "three four."));
        assert!(texts.iter().any(|text| text.contains("rare")));
        assert!(texts.iter().all(|text| !text.contains("secret")));
    }
}
