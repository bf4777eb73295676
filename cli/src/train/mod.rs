//! `softpedal train`: a pack from a recipe, or from one labelled file.

mod augment;
mod calibration;
mod descent;
mod exchange;
mod fast;
mod from_recipe;
mod lexicon;
mod pieces;

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use softpedal::model::Scorer;

use crate::corpus::Example;
use crate::output::Output;
use crate::{evaluate, terminal};

const EXAMPLES: &str = "\
Examples:
  softpedal train models/en.toml --data data --output en.pack";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A file of labelled comments, or a recipe (.toml)
    file: PathBuf,
    /// Where to write the pack [default: FILE's name with .pack, in this folder]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    recipe: from_recipe::RecipeArgs,
}

pub fn run(args: &Args) -> Result<()> {
    let default_path = PathBuf::from(args.file.file_name().unwrap_or_default());
    let default_path = default_path.with_extension("pack");
    let path = args.output.as_ref().unwrap_or(&default_path);
    let mut output = Output::file(path)?;
    let (pack, mut examples) = from_recipe::train(&args.file, &args.recipe)?;
    output.write_all(&pack.to_bytes())?;
    output.commit()?;

    let count = terminal::counted(examples.len() as u64, "text");
    terminal::tell(format_args!("Wrote {} from {count}.", path.display()));
    examples.retain(|example| example.held_out);
    evaluate::print_held_out(&pack, &examples)
}

/// An uncalibrated scorer without an encoder.
fn fast_scorer(examples: &[Example], lessons: &fast::Lessons, start: Option<&Scorer>) -> Scorer {
    let lexicon = lexicon::build(examples, start.map(|start| &start.lexicon));
    Scorer {
        fast: fast::train(examples, lessons, &lexicon, start.map(|start| &start.fast)),
        lexicon,
        second: None,
        scale: 1.0,
        shift: 0.0,
    }
}
