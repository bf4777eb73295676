//! The reader model, on made-up assessments so that no test depends on a pack.

mod behaviour;
mod properties;

use softpedal::{Assessment, Category, Observation, Priors, Reader, Source, VECTOR_SIZE};

/// A comment of the given strength and kind. The number only varies its text vector.
fn comment(number: usize, logit: f32, kind: Option<Category>) -> Assessment {
    let wave = |place: usize| (((number + 1) * (place + 3)).pow(2) % 101) as f32 - 50.0;
    let vector: [f32; VECTOR_SIZE] = std::array::from_fn(wave);
    let length = vector.iter().map(|value| value * value).sum::<f32>().sqrt();
    Assessment {
        logit,
        categories: Category::ALL.map(|category| if Some(category) == kind { 0.9 } else { 0.02 }),
        moderator: logit,
        vector: vector.map(|value| value / length),
        encoded: false,
    }
}

/// Comments spread evenly over a range of logits, of no particular kind.
fn spread(count: usize, from: f32, to: f32) -> Vec<Assessment> {
    let logit = |number| from + (to - from) * number as f32 / count as f32;
    (0..count).map(|n| comment(n, logit(n), None)).collect()
}

fn answer(comment: &Assessment, hide: bool, source: Source) -> Observation {
    Observation::new("en", &Priors::default(), comment, hide, source)
}

fn score(reader: &Reader, comment: &Assessment) -> f32 {
    reader.score("en", &Priors::default(), comment)
}
