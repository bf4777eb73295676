//! The project's own training comments, with their slots filled.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::Result;
use rand::{SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;

use super::{Example, label_lines, recipe::read_toml};

/// A line with slots gives this many examples.
const FILLINGS: usize = 16;
/// One line counts as much as this many examples from a public corpus.
const LINE_WEIGHT: f32 = 1.5;

type Slots = BTreeMap<String, Vec<String>>;

pub fn read(folder: &Path) -> Result<Vec<Example>> {
    let slots: Slots = read_toml(&folder.join("slots.toml"))?;
    let paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path()));
    let mut paths = paths.collect::<Result<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "tsv"));
    paths.sort();
    let mut examples = Vec::new();
    for path in paths {
        for (text, labels) in label_lines::read(&path, "text")? {
            examples.extend(fillings(&Example::new(&text, "contrast", labels), &slots));
        }
    }
    Ok(examples)
}

/// All fillings of a line are held out together, so that validation meets only new sentences.
fn fillings(line: &Example, slots: &Slots) -> Vec<Example> {
    let mut random = ChaCha8Rng::seed_from_u64(line.key);
    let mut texts = [(); FILLINGS].map(|()| line.text.clone()).to_vec();
    for (name, words) in slots {
        for text in &mut texts {
            if let Some(word) = words.choose(&mut random) {
                *text = text.replace(&format!("{{{name}}}"), word);
            }
        }
    }
    texts.sort();
    texts.dedup();
    let each = texts.iter().map(|text| Example {
        weight: LINE_WEIGHT / (texts.len() as f32).sqrt(),
        held_out: line.held_out,
        ..Example::new(text, &line.source, line.labels)
    });
    each.collect()
}
