//! Test texts for another model, and the scores that it gives them.

use std::collections::HashMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use serde::Deserialize;
use serde_json::json;

use crate::corpus::Example;

/// A large peer needs minutes for this many texts of each set.
const PEER_SAMPLE: usize = 3000;

/// Log-odds, by text.
pub type PeerScores = HashMap<String, f32>;

/// The texts with the lowest keys, which are hashes.
pub fn sample(tests: &[(String, Vec<Example>)]) -> String {
    let sets = tests
        .iter()
        .flat_map(|(_, examples)| examples.chunk_by(|a, b| a.source == b.source));
    let chosen = sets.flat_map(|set| {
        let mut set: Vec<_> = set.iter().collect();
        set.sort_by_key(|example| example.key);
        set.into_iter().take(PEER_SAMPLE)
    });
    let lines = chosen.map(|example| format!("{}\n", json!({ "text": example.text })));
    lines.collect()
}

pub fn read(path: &Path) -> Result<PeerScores> {
    #[derive(Deserialize)]
    struct Scored {
        text: String,
        logits: Vec<f32>,
    }
    let read = || -> Result<PeerScores> {
        let bytes = fs::read(path)?;
        let rows = serde_json::Deserializer::from_slice(&bytes).into_iter();
        let scores = rows.map(|row| {
            let Scored { text, logits } = row?;
            Ok((text, *logits.first().context("a row has no logit")?))
        });
        scores.collect()
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}
