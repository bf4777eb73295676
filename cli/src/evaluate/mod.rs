//! `softpedal evaluate`: how well a pack judges a recipe's test sets or a labelled file.

mod figures;
mod peer;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;
use softpedal::Pack;

use crate::corpus::{self, Example, LabelledArgs, Recipe};
use crate::grid::Grid;
use crate::output;
use crate::packs::PackArgs;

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
    #[arg(long, value_name = "FILE", conflicts_with_all = ["peer", "stages"])]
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
        return output::write_file(path, peer::sample(&tests));
    }
    let peer = args.peer.as_deref().map(peer::read).transpose()?;
    let peer = peer.unwrap_or_default();
    for (language, examples) in &tests {
        let pack = args.packs.for_language(language)?;
        let judged = figures::judge(&pack, examples, args.stages);
        let megabytes = pack.to_bytes().len() as f64 / 1e6;
        let threshold = pack.info.threshold;
        let title = format!("Pack {language}: {megabytes:.1} MB, threshold {threshold:.2}");
        print(&figures::accuracy(&title, &pack, &judged))?;
        print(&figures::against_peer(&pack, &judged, &peer))?;
        if args.stages {
            print(&figures::stages(&pack, &judged))?;
        }
    }
    Ok(())
}

/// The figures that choose between models, without a look at any test set.
pub fn print_held_out(pack: &Pack, examples: &[Example], compare_stages: bool) -> Result<()> {
    let judged = figures::judge(pack, examples, compare_stages);
    let title = "On texts that were held out from training";
    print(&figures::accuracy(title, pack, &judged))?;
    if compare_stages {
        print(&figures::stages(pack, &judged))?;
    }
    print(&figures::categories(&judged))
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

/// Prints a table, unless it has no rows.
fn print(grid: &Grid) -> Result<()> {
    if !grid.is_empty() {
        writeln!(io::stdout(), "{grid}")?;
    }
    Ok(())
}
