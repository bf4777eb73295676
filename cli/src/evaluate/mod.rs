//! `softpedal evaluate`: how well a pack judges a recipe's test sets or a labelled file.

mod figures;

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use figures::{Grid, PeerScores};
use serde::Deserialize;
use serde_json::json;
use softpedal::Pack;

use crate::corpus::{self, Example, LabelledArgs, Recipe};
use crate::packs::PackArgs;
use crate::{output, terminal};

/// A large peer needs minutes for this many texts of each set.
const PEER_SAMPLE: usize = 3000;

const EXAMPLES: &str = "\
Examples:
  softpedal evaluate labelled.csv --pack mine.pack
  softpedal evaluate --data data
  softpedal evaluate models/de.toml --data data --pack mine.pack --stages";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Files of labelled comments, or recipes (.toml), whose test sets are scored
    #[arg(default_values = ["models/en.toml", "models/de.toml"])]
    files: Vec<PathBuf>,
    /// Folder with the recipes' corpora
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    /// Also compare the cascade with the fast stage alone and with the encoder on every text
    #[arg(long)]
    stages: bool,
    /// Another model's scores to set beside ours: JSON Lines with `text` and a list of `logits`
    #[arg(long, value_name = "FILE")]
    peer: Option<PathBuf>,
    /// Write a sample of the test texts for such a model as JSON Lines, and score nothing
    #[arg(long, value_name = "FILE")]
    export: Option<PathBuf>,
    #[command(flatten)]
    packs: PackArgs,
    #[command(flatten)]
    labelled: LabelledArgs,
}

pub fn run(args: &Args) -> Result<()> {
    let tests = args.files.iter().map(|path| read_tests(path, args));
    let tests = tests.collect::<Result<Vec<_>>>()?;
    if let Some(path) = &args.export {
        output::ensure_apart(&args.files, [path])?;
        return output::write_file(path, sample(&tests));
    }
    let peer = args.peer.as_deref().map(read_peer).transpose()?;
    let peer = peer.unwrap_or_default();
    for (language, examples) in &tests {
        let pack = args.packs.for_language(language)?;
        let judged = figures::judge(&pack, examples, args.stages);
        let megabytes = pack.to_bytes().len() as f64 / 1e6;
        let threshold = pack.info.threshold;
        let title = format!("Pack {language}: {megabytes:.1} MB, threshold {threshold:.2}");
        print(&title, &figures::accuracy(&pack, &judged))?;
        print(
            "Against the peer",
            &figures::against_peer(&pack, &judged, &peer),
        )?;
        if args.stages {
            print(
                "The cascade against its stages",
                &figures::stages(&pack, &judged),
            )?;
        }
    }
    Ok(())
}

/// The figures that choose between models, without a look at any test set.
pub fn print_held_out(pack: &Pack, examples: &[Example], compare_stages: bool) -> Result<()> {
    let judged = figures::judge(pack, examples, compare_stages);
    let accuracy = figures::accuracy(pack, &judged);
    print("On texts that were held out from training", &accuracy)?;
    if compare_stages {
        print(
            "The cascade against its stages",
            &figures::stages(pack, &judged),
        )?;
    }
    print("Categories", &figures::categories(&judged))
}

/// The language and the texts.
fn read_tests(path: &Path, args: &Args) -> Result<(String, Vec<Example>)> {
    if !corpus::is_recipe(path) {
        let file = args.labelled.read(path, &args.packs)?;
        return Ok((file.language, file.examples));
    }
    let recipe = Recipe::read(path)?;
    let data = corpus::data_folder(args.data.as_deref())?;
    let examples = corpus::read_all(&recipe.tests()?, data)?;
    Ok((recipe.language, examples))
}

/// The texts with the lowest keys, which are hashes.
fn sample(tests: &[(String, Vec<Example>)]) -> String {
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

fn read_peer(path: &Path) -> Result<PeerScores> {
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

/// A Markdown table with aligned columns, unless it has no rows.
fn print(title: &str, grid: &Grid) -> Result<()> {
    let [header, rows @ ..] = grid.as_slice() else {
        return Ok(());
    };
    if rows.is_empty() {
        return Ok(());
    }
    let width = |column: usize| grid.iter().map(|row| row[column].chars().count()).max();
    let widths: Vec<_> = (0..header.len()).filter_map(width).collect();
    let rule: Vec<_> = widths.iter().map(|&width| "-".repeat(width)).collect();
    let mut table = format!("{title}\n\n");
    for row in [header, &rule].into_iter().chain(rows) {
        let cells = row.iter().zip(&widths);
        table.extend(cells.map(|(cell, &width)| format!("| {cell:width$} ")));
        table.push_str("|\n");
    }
    Ok(writeln!(io::stdout(), "{}", terminal::harmless(&table))?)
}
