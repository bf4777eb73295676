//! A model's labels for public texts, which are named by their keys.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, Result};

use super::{Example, label_lines};

/// A model-labelled text counts at least as much as this many others.
const WEIGHT: f32 = 1.5;

/// Mixes them into the examples' labels: half and half with a rating, and in place of a guess.
pub fn apply(path: &Path, examples: &mut [Example]) -> Result<()> {
    let lines = label_lines::read(path, "key")?.into_iter();
    let keyed = lines.map(|(key, labels)| Ok((u64::from_str_radix(&key, 16)?, labels)));
    let keyed: Result<HashMap<_, _>> = keyed.collect();
    let keyed = keyed.with_context(|| format!("a key in {}", path.display()))?;
    for example in examples {
        let Some(labels) = keyed.get(&example.key) else {
            continue;
        };
        let share = 0.5 + 0.5 * example.doubt;
        for (label, &new) in example.labels.iter_mut().zip(labels) {
            let mixed = label.zip(new).map(|(old, new)| old + share * (new - old));
            *label = mixed.or(new).or(*label);
        }
        example.source.push_str(", model-labelled");
        example.weight = example.weight.max(WEIGHT);
        example.offset *= 1.0 - share;
        example.doubt = 0.0;
    }
    Ok(())
}
