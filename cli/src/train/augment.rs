//! More examples from those at hand: abuse in the middle of a calm comment, and typing errors.

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::corpus::{Example, HIDE};

/// One pair of each kind is made for this many examples.
const ONE_IN: usize = 40;
const SHORT_BYTES: usize = 160;

/// Each kind is made of harmless texts too, so that neither length nor misspelling means abuse.
pub fn variants(examples: &[Example]) -> Vec<Example> {
    let short = examples.iter();
    let short = short.filter(|example| !example.held_out && example.text.len() < SHORT_BYTES);
    let (harmless, mut abusive): (Vec<_>, Vec<_>) = short.partition(|one| one.is_harmless());
    abusive.retain(|example| example.labels[HIDE].is_some_and(|share| share >= 0.8));

    let mut random = ChaCha8Rng::seed_from_u64(1);
    let mut variants = Vec::new();
    for _ in 0..examples.len() / ONE_IN {
        for pool in [&harmless, &abusive] {
            let mut pick = |pool: &[&Example]| pool.choose(&mut random).copied().cloned();
            let (Some(first), Some(second), Some(calm)) = (pick(pool), pick(pool), pick(&harmless))
            else {
                continue;
            };
            let mut parts = [calm.text.as_str(), &first.text];
            parts.rotate_left(usize::from(random.random_bool(0.3)));
            variants.push(variant(&parts.join(" "), &first));
            variants.push(variant(&mistyped(&second.text, &mut random), &second));
        }
    }
    variants
}

fn variant(text: &str, of: &Example) -> Example {
    Example {
        weight: of.weight.min(1.0),
        offset: of.offset,
        held_out: false,
        ..Example::new(text, "variants", of.labels)
    }
}

/// Swaps or drops a letter, or drops the space, in about one long word of three.
fn mistyped(text: &str, random: &mut impl Rng) -> String {
    let words = text.split_inclusive(' ').flat_map(|word| {
        let mut letters: Vec<char> = word.chars().collect();
        if letters.len() > 4 && random.random_bool(0.35) {
            let at = random.random_range(1..letters.len() - 2);
            match random.random_range(0..5) {
                0 | 1 => letters.swap(at, at + 1),
                2 | 3 => drop(letters.remove(at)),
                _ => letters.retain(|&letter| letter != ' '),
            }
        }
        letters
    });
    words.collect()
}
