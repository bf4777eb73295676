//! Splits texts as the encoder reads them, for its training in PyTorch.
//!
//! Usage: `piece_ids FOLDER`, with a folder that `softpedal train --export` has filled. It reads a
//! JSON list of texts and prints a JSON list with each text's ids.

use std::io::{self, Write};
use std::{env, fs, path::PathBuf};

use anyhow::{Context, Result};
use rayon::prelude::*;
use softpedal::Text;
use softpedal::model::{ENCODER_TOKENS, Lexicon, WordPieces};

fn main() -> Result<()> {
    let folder = env::args_os().nth(1).context("name the folder")?;
    let read = |name: &str| fs::read_to_string(PathBuf::from(&folder).join(name));
    let pieces = WordPieces::from(read("pieces.txt")?);
    let lexicon: Lexicon = serde_json::from_str(&read("lexicon.json")?)?;
    let texts: Vec<String> = serde_json::from_str(&io::read_to_string(io::stdin())?)?;
    let ids = texts
        .par_iter()
        .map(|text| pieces.ids(lexicon.undisguise(&Text::new(text)).terms(), ENCODER_TOKENS));
    Ok(io::stdout().write_all(&serde_json::to_vec(&ids.collect::<Vec<_>>())?)?)
}
