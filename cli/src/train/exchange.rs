//! The folder through which the encoder's training in PyTorch gets token ids and returns weights.

use std::collections::HashMap;
use std::fs;
use std::io::{BufWriter, Write};
use std::path::Path;

use anyhow::{Context, Result};
use safetensors::SafeTensors;
use serde::Deserialize;
use serde_json::json;
use softpedal::Text;
use softpedal::model::{ENCODER_TOKENS, Encoder, OUTPUTS, Scorer, SecondStage};

use super::{fast::Lessons, pieces};
use crate::corpus::Example;
use crate::output::{self, Output};

/// Reads the pretrained model's `vocab.txt` there, and writes `pieces.json` and `examples.jsonl`.
pub fn export(folder: &Path, examples: &[Example], scorer: &Scorer) -> Result<()> {
    let windows: Vec<_> = examples.iter().map(|one| window(one, scorer)).collect();
    let mut term_counts = HashMap::new();
    for term in windows.iter().flatten() {
        *term_counts.entry(term.clone()).or_default() += 1;
    }
    let vocabulary = String::from_utf8(read(folder, "vocab.txt")?)?;
    let pieces = pieces::choose(&vocabulary, &term_counts);
    output::write_file(&folder.join("pieces.json"), json!(pieces).to_string())?;

    let splitter = pieces::word_pieces(&pieces);
    let mut file = BufWriter::new(Output::file(&folder.join("examples.jsonl"))?);
    for (example, terms) in examples.iter().zip(&windows) {
        let row = json!({
            "key": example.key,
            "text": example.text,
            "source": example.source,
            "ids": splitter.ids(terms.iter().map(String::as_str), ENCODER_TOKENS),
            "labels": example.labels,
            "weight": example.weight,
            "offset": example.offset,
            "teacher": example.teacher,
            "held_out": example.held_out,
        });
        writeln!(file, "{row}")?;
    }
    file.into_inner()
        .map_err(|error| error.into_error())?
        .commit()
}

/// The terms that the encoder would read.
fn window(example: &Example, scorer: &Scorer) -> Vec<String> {
    let text = Text::new(&example.text);
    let text = scorer.lexicon.undisguise(&text);
    let glance = scorer.fast.glance(&text, &scorer.lexicon);
    glance.terms(&text).map(str::to_owned).collect()
}

/// From `pieces.json` and `encoder.safetensors`.
pub fn second_stage(folder: &Path, band: [f32; 2]) -> Result<SecondStage> {
    let pieces: Vec<_> = serde_json::from_slice(&read(folder, "pieces.json")?)?;
    let bytes = read(folder, "encoder.safetensors")?;
    let tensors = SafeTensors::deserialize(&bytes)?;
    let tensor = |name: &str| {
        let view = tensors.tensor(name).ok()?;
        let values = view.data().as_chunks().0.iter().copied();
        let values: Vec<_> = values.map(f32::from_le_bytes).collect();
        Some((view.shape().to_vec(), values))
    };
    let heads = tensor("heads").and_then(|(_, values)| values.first().copied());
    let heads = heads.context("the encoder has no tensor \"heads\"")?;
    Ok(SecondStage {
        pieces: pieces::word_pieces(&pieces),
        encoder: Encoder::from_tensors(heads as usize, tensor)?,
        band,
        weight: 0.5,
    })
}

/// From `lessons.jsonl`.
pub fn lessons(folder: &Path) -> Result<Lessons> {
    #[derive(Deserialize)]
    struct Lesson {
        key: u64,
        logits: [f32; OUTPUTS],
    }
    let bytes = read(folder, "lessons.jsonl")?;
    let rows = serde_json::Deserializer::from_slice(&bytes).into_iter();
    let lessons = rows.map(|row| row.map(|Lesson { key, logits }| (key, logits)));
    lessons.collect::<Result<_, _>>().context("lessons.jsonl")
}

fn read(folder: &Path, name: &str) -> Result<Vec<u8>> {
    let path = folder.join(name);
    fs::read(&path).with_context(|| format!("cannot read {}", path.display()))
}
