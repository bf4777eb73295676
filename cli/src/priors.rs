//! Fits the reader model's priors: the spreads under which real raters' answers are most likely.

use std::collections::BTreeMap;

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;
use softpedal::{Assessment, Observation, Priors, Reader, Source};

/// Four spreads need no more data than this, and many raters say more than one busy rater.
const MOST_RATINGS: usize = 15_000;
const MOST_OF_A_RATER: usize = 80;
/// With little data a spread stays near its default: this is its leeway, in natural logarithms.
const LEEWAY: f32 = 0.7;
/// How far to each side a spread is tried in each round, in natural logarithms.
const PROBES: [f32; 2] = [0.5, 0.25];

/// One rater's answer about one text.
#[derive(Clone, Copy)]
pub struct Rating {
    pub assessment: Assessment,
    pub rater: usize,
    pub hide: bool,
}

/// The texts should be ones that the pack was not trained on. Without ratings it gives the defaults.
pub fn fit(ratings: &[Rating]) -> Priors {
    let raters = sample(ratings);
    let merit = |point: [f32; 4]| {
        let strain: f32 = point.iter().map(|away| (away / LEEWAY).powi(2)).sum();
        log_chance(&raters, &priors_at(point)) - f64::from(strain) / 2.0
    };
    let mut point = [0.0; 4];
    for probe in PROBES {
        for place in 0..point.len() {
            let [below, here, above] = [-probe, 0.0, probe].map(|change| {
                let mut moved = point;
                moved[place] += change;
                merit(moved)
            });
            // To the top of the parabola through the three, but not far beyond them.
            let bend = (2.0 * here - below - above).max(f64::EPSILON);
            point[place] += probe * ((above - below) / (2.0 * bend)).clamp(-2.5, 2.5) as f32;
        }
    }
    priors_at(point)
}

/// A point is the logarithm of each spread over its default.
fn priors_at(point: [f32; 4]) -> Priors {
    let (default, factors) = (Priors::default(), point.map(f32::exp));
    let spread = |default: f32, factor: f32| (default * factor).min(Priors::WIDEST);
    Priors {
        offset: spread(default.offset, factors[0]),
        slope: spread(default.slope, factors[1]),
        category: spread(default.category, factors[2]),
        vector: spread(default.vector, factors[3]),
        ..default
    }
}

fn log_chance(raters: &[Vec<&Rating>], priors: &Priors) -> f64 {
    let observe = |rating: &&Rating| {
        Observation::new("", priors, &rating.assessment, rating.hide, Source::Deck)
    };
    let of_rater = |ratings: &Vec<&Rating>| {
        let answers: Vec<_> = ratings.iter().map(observe).collect();
        f64::from(Reader::log_chance(&answers))
    };
    // Summed in order, so that the result does not depend on the number of cores.
    let each: Vec<_> = raters.par_iter().map(of_rater).collect();
    each.iter().sum()
}

/// Ratings by rater. One answer alone says nothing about how a rater differs.
fn sample(ratings: &[Rating]) -> Vec<Vec<&Rating>> {
    let mut by_rater = BTreeMap::<_, Vec<_>>::new();
    for rating in ratings {
        by_rater.entry(rating.rater).or_default().push(rating);
    }
    let mut random = ChaCha8Rng::seed_from_u64(0);
    let mut raters: Vec<_> = by_rater.into_values().collect();
    raters.shuffle(&mut random);
    let mut taken = 0;
    raters.retain_mut(|own| {
        own.shuffle(&mut random);
        own.truncate(MOST_OF_A_RATER);
        let is_kept = own.len() > 1 && taken < MOST_RATINGS;
        taken += if is_kept { own.len() } else { 0 };
        is_kept
    });
    raters
}

#[cfg(test)]
mod tests {
    use rand::Rng;
    use softpedal::{VECTOR_SIZE, sigmoid};

    use super::*;

    /// Raters whose offsets lie evenly between `-reach` and `reach`.
    fn ratings(reach: f32) -> Vec<Rating> {
        let mut random = ChaCha8Rng::seed_from_u64(1);
        let rating = |number: usize| {
            let (rater, logit) = (number % 40, random.random_range(-2.0..2.0));
            let offset = reach * (rater as f32 / 19.5 - 1.0);
            let assessment = Assessment {
                logit,
                categories: [0.0; 7],
                moderator: logit,
                vector: [0.0; VECTOR_SIZE],
                encoded: false,
            };
            Rating {
                assessment,
                rater,
                hide: random.random::<f32>() < sigmoid(logit + offset),
            }
        };
        (0..600).map(rating).collect()
    }

    #[test]
    fn the_offset_follows_how_much_raters_differ() {
        let (alike, unlike) = (fit(&ratings(0.0)), fit(&ratings(4.0)));
        assert!(alike.offset < 0.7, "{alike:?}");
        assert!((1.4..3.0).contains(&unlike.offset), "{unlike:?}");
        assert_eq!(unlike.category, Priors::default().category);
    }

    #[test]
    fn no_ratings_give_the_defaults() {
        assert_eq!(fit(&[]), Priors::default());
    }
}
