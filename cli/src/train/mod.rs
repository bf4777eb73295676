//! `softpedal train`: a pack from one labelled file, or from a recipe.

mod augment;
mod calibration;
mod descent;
mod exchange;
mod fast;
mod from_file;
mod from_recipe;
mod lessons;
mod lexicon;
mod pieces;
mod spliced;

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use softpedal::model::{Scorer, SecondStage};
use softpedal::{Card, Pack, Text};

use crate::corpus::{self, Example, LabelledArgs};
use crate::output::{self, Output};
use crate::packs::PackArgs;
use crate::terminal;

const EXAMPLES: &str = "\
Examples:
  softpedal train comments.csv
  softpedal train ratings.csv --rater-column user --label-column grade --hide-from 3
  softpedal train commentaires.csv --language fr --output fr.pack
  softpedal train models/en.toml --data data --output en.pack";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A file of labelled comments, or a recipe (.toml)
    file: PathBuf,
    /// Where to write the pack [default: FILE's name with .pack, in this folder]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Do not start from the pack for the comments' language
    #[arg(long, conflicts_with = "pack_files")]
    from_nothing: bool,
    /// The licence that the pack states [default: that of the recipe or the starting pack]
    #[arg(long, value_name = "NAME")]
    licence: Option<String>,
    #[command(flatten)]
    packs: PackArgs,
    #[command(flatten)]
    recipe: from_recipe::RecipeArgs,
    #[command(flatten)]
    labelled: LabelledArgs,
}

pub fn run(args: &Args) -> Result<()> {
    let path = args.output_path()?;
    let mut output = Output::file(&path)?;
    let mut pack = if corpus::is_recipe(&args.file) {
        from_recipe::train(&args.file, &args.recipe)?
    } else {
        let file = args.labelled.read(&args.file, &args.packs)?;
        let mut packs = args.packs.all()?.into_iter().filter(|_| !args.from_nothing);
        let start = packs.find(|pack| pack.info.language == file.language);
        from_file::train(file, start.as_ref())?
    };
    if let Some(licence) = &args.licence {
        pack.info.licence.clone_from(licence);
    }
    output.write_all(&pack.to_bytes())?;
    output.commit()?;
    let (path, language, licence) = (path.display(), pack.info.language, pack.info.licence);
    terminal::tell(format_args!(
        "Wrote {path} (language: {language}, licence: {licence})."
    ));
    Ok(())
}

impl Args {
    /// Only a file that the user names is replaced, and never the input.
    fn output_path(&self) -> Result<PathBuf> {
        if let Some(path) = &self.output {
            output::ensure_apart([&self.file], [path])?;
            return Ok(path.clone());
        }
        let name = self.file.file_name().filter(|&name| name != "-");
        let path = name
            .map_or(Path::new("comments"), Path::new)
            .with_extension("pack");
        ensure!(
            !path.exists(),
            "{} exists; to replace it, name it with --output",
            path.display()
        );
        Ok(path)
    }
}

/// An uncalibrated scorer. Its fast stage also learns from the encoder, if there is one.
fn new_scorer(examples: &[Example], second: Option<SecondStage>, start: Option<&Scorer>) -> Scorer {
    let lexicon = lexicon::build(examples, start.map(|start| &start.lexicon));
    let lessons = second
        .as_ref()
        .map(|second| lessons::of(second, &lexicon, examples));
    let taught = examples.iter().chain(lessons.iter().flatten());
    Scorer {
        fast: fast::train(taught, &lexicon, start.map(|start| &start.fast)),
        lexicon,
        second,
        scale: 1.0,
        shift: 0.0,
    }
}

/// Cards whose shares are the pack's estimates.
fn estimated_deck<'a>(pack: &Pack, texts: impl Iterator<Item = &'a str>) -> Vec<Card> {
    let cards = texts.map(|text| Card {
        text: text.to_owned(),
        share: pack.assess(&Text::new(text)).crowd(),
    });
    cards.collect()
}
