//! The folder through which the training in PyTorch gets token ids and returns weights.

use std::collections::HashMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use safetensors::SafeTensors;
use serde_json::json;
use softpedal::Text;
use softpedal::model::{Encoder, Scorer, SecondStage, WordPieces};

use super::{pieces, spliced};
use crate::corpus::{Example, Labels};
use crate::output;

/// Reads the pretrained model's `vocab.txt` there, and writes the vocabulary and the texts.
pub fn export(folder: &Path, examples: &[Example], scorer: &Scorer) -> Result<()> {
    let lexicon = &scorer.lexicon;
    let mut term_counts = HashMap::new();
    for example in examples.iter().filter(|example| !example.held_out) {
        for term in lexicon.undisguise(&Text::new(&example.text)).terms() {
            *term_counts.entry(term.to_owned()).or_default() += 1;
        }
    }
    let vocabulary = String::from_utf8(read(folder, "vocab.txt")?)?;
    let pieces = pieces::choose(&vocabulary, &term_counts);
    let starts: Vec<_> = pieces.iter().map(|(_, starts)| starts).collect();
    let splitter = WordPieces::from(pieces::lines(&pieces));
    let line = |example: &Example| {
        let row = json!({
            "key": format!("{:016x}", example.key),
            "text": example.text,
            "source": example.source,
            "ids": scorer.encoder_input(&Text::new(&example.text), &splitter),
            "labels": example.labels,
            "weight": example.weight,
            "offset": example.offset,
            "doubt": example.doubt,
            "held_out": example.held_out,
            "is_guess": example.is_guess(),
        });
        format!("{row}\n")
    };
    let spliced = spliced::texts(examples, lexicon);
    let spliced = spliced.iter().map(|text| Example {
        held_out: false,
        ..Example::new(text, "spliced", Labels::default())
    });
    let write = |name: &str, content: String| output::write_file(&folder.join(name), content);
    write("pieces.txt", splitter.clone().into())?;
    write("starts.json", json!(starts).to_string())?;
    write("spliced.jsonl", spliced.map(|one| line(&one)).collect())?;
    write("examples.jsonl", examples.iter().map(line).collect())
}

/// From `pieces.txt` and `encoder.safetensors`.
pub fn second_stage(folder: &Path, band: [f32; 2]) -> Result<SecondStage> {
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
        pieces: String::from_utf8(read(folder, "pieces.txt")?)?.into(),
        encoder: Encoder::from_tensors(heads as usize, tensor)?,
        band,
        weight: 0.5,
    })
}

fn read(folder: &Path, name: &str) -> Result<Vec<u8>> {
    let path = folder.join(name);
    fs::read(&path).with_context(|| format!("cannot read {}", path.display()))
}
