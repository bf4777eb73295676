//! The project's own training comments, with their slots filled.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use rand::{SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;
use softpedal::{Category, Table, TableOptions, model::OUTPUTS};

use super::{Example, HIDE, output_of, recipe::read_toml};

/// A line with slots gives this many examples.
const FILLINGS: usize = 8;
/// One line counts as much as this many examples from a public corpus.
const LINE_WEIGHT: f32 = 3.0;

type Slots = BTreeMap<String, Vec<String>>;

pub fn read(folder: &Path) -> Result<Vec<Example>> {
    let slots: Slots = read_toml(&folder.join("slots.toml"))?;
    let paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path()));
    let mut paths = paths.collect::<Result<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "tsv"));
    paths.sort();
    let mut examples = Vec::new();
    for path in paths {
        for line in lines(&path).with_context(|| path.display().to_string())? {
            examples.extend(fillings(&line, &slots));
        }
    }
    Ok(examples)
}

fn lines(path: &Path) -> Result<Vec<Example>> {
    let options = TableOptions {
        delimiter: Some(b'\t'),
        no_quoting: true,
        ..TableOptions::default()
    };
    let table = Table::open(File::open(path)?, &options)?;
    let hide = table.column("hide")?;
    let categories = table.column("categories")?;
    let text = table.column("text")?;
    let each = table.map(|row| {
        let row = row?;
        let mut labels = [None; OUTPUTS];
        labels[HIDE] = row.number(&hide)?.map(|share| share as f32);
        let names = row.text(&categories);
        let mut names: Vec<_> = names.split_terminator(',').map(str::trim).collect();
        for category in Category::ALL {
            labels[output_of(category)] = Some(names.contains(&category.name()).into());
            names.retain(|&name| name != category.name());
        }
        ensure!(names.is_empty(), "line {}: no category {names:?}", row.line);
        Ok(Example::new(&row.text(&text), "contrast", labels))
    });
    each.collect()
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
