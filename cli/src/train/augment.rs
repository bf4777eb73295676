//! More examples from those at hand: abuse inside a calm comment, typing errors, and long comments.

use std::ops::Range;

use rand::distr::weighted::WeightedIndex;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::corpus::{Example, HIDE};

/// One pair of each kind is made for this many examples.
const ONE_IN: usize = 40;
const SHORT_BYTES: usize = 160;
/// One long comment is made for this many examples.
const LONG_ONE_IN: usize = 14;
const LONG_PARTS: usize = 4;
/// The parts of a long comment lie under this share.
const CALM: f32 = 0.25;

/// Each kind is made of harmless texts too, so that neither length nor misspelling means abuse.
pub fn variants(examples: &[Example]) -> Vec<Example> {
    let short = examples.iter();
    let short = short.filter(|example| !example.held_out && example.text.len() < SHORT_BYTES);
    let within = |shares: Range<f32>| -> Vec<_> {
        let fits = |one: &&Example| one.labels[HIDE].is_some_and(|share| shares.contains(&share));
        short.clone().filter(fits).collect()
    };
    let harmless: Vec<_> = short.clone().filter(|one| one.is_harmless()).collect();
    let abusive = within(0.8..f32::INFINITY);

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
    let calm = within(0.0..CALM);
    let long = long_comments(&calm, &mut random);
    variants.extend(long.take(examples.len() / LONG_ONE_IN));
    variants
}

/// These are calm, as the corpora's long comments on the news are nearly all abusive.
fn long_comments(calm: &[&Example], random: &mut impl Rng) -> impl Iterator<Item = Example> {
    let by_weight = WeightedIndex::new(calm.iter().map(|example| example.weight)).ok();
    std::iter::from_fn(move || {
        let by_weight = by_weight.as_ref()?;
        let parts = [(); LONG_PARTS].map(|()| calm[random.sample(by_weight)]);
        Some(Example {
            weight: 1.0,
            ..variant(&parts.map(|part| part.text.as_str()).join(" "), parts[0])
        })
    })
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
