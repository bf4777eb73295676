//! `softpedal study moderation`: the experiments of Assenmacher et al. (2021), with our pack in them.
//!
//! The sets in [`data`] become [`features`], on which [`tuning`] chooses among [`learners`].
//! [`models`] tests each choice on every set, and [`page`] reports that and the [`agreement`].

mod agreement;
mod curves;
mod data;
mod features;
mod learners;
mod models;
mod page;
mod tuning;

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use serde::Serialize;

use crate::corpus::{self, Recipe};
use crate::output::{self, Output};
use crate::packs::PackArgs;
use crate::terminal;
use agreement::Agreement;
use data::{Data, DataArgs, Set};
use features::Prepared;
use models::Model;

const AFTER_HELP: &str = "\
Examples:
  softpedal study moderation RP-Crowd-3-folds.csv RP-Mod-folds.csv derstandard-folds.csv
  softpedal study moderation RP-Mod-Crowd.csv --votes 2,3,4 --vectors cc.de.300.vec
  softpedal study moderation labelled.csv --language en --budget 0";

#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    /// Where to write the report
    #[arg(
        short,
        long,
        value_name = "FILE",
        default_value = "moderation-study.html"
    )]
    output: PathBuf,
    /// Also write every figure and prediction to this file
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,
    /// Language of the texts, for the stop words, the stems and the pack
    #[arg(short, long, value_name = "TAG", default_value = "de")]
    language: String,
    /// A fastText .vec file to take embeddings from [default: learn them from the training texts]
    #[arg(long, value_name = "FILE")]
    vectors: Option<PathBuf>,
    /// Time for all automatic searches together. With 0 they only combine the tuned baselines
    #[arg(long, value_name = "SECONDS", default_value_t = 60)]
    budget: u32,
    /// Chooses the undersampling, the folds and the search's trials
    #[arg(long, value_name = "NUMBER", default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    packs: PackArgs,
    /// The pack's recipe, to find the test comments that it has trained on
    #[arg(long, value_name = "FILE", requires = "data")]
    recipe: Option<PathBuf>,
    /// The folder with the recipe's data
    #[arg(long, value_name = "FOLDER", requires = "recipe")]
    data: Option<PathBuf>,
    #[command(flatten)]
    sets: DataArgs,
}

/// All that the study finds.
#[derive(Serialize)]
struct Findings {
    sets: Vec<Set>,
    /// `None` without a file of votes.
    agreement: Option<Agreement>,
    models: Vec<Model>,
}

pub fn run(args: &Args) -> Result<()> {
    let read = args
        .sets
        .files
        .iter()
        .chain(&args.vectors)
        .chain(&args.recipe);
    output::ensure_apart(read, args.json.iter().chain([&args.output]))?;
    let mut report = Output::file(&args.output)?;
    let json = args.json.as_deref().map(Output::file).transpose()?;
    let findings = study(args)?;
    report.write_all(page::report(&findings, args)?.to_html()?.as_bytes())?;
    report.commit()?;
    if let Some(mut json) = json {
        json.write_all(&serde_json::to_vec(&findings)?)?;
        json.commit()?;
    }
    write!(io::stdout(), "{}", page::summary(&findings))?;
    terminal::tell(format_args!("The report is in {}", args.output.display()));
    Ok(())
}

fn study(args: &Args) -> Result<Findings> {
    let pack = args.packs.for_language(&args.language)?;
    let pack_texts = texts_of_the_pack(args)?;
    let data = Data::read(&args.sets, args.seed)?;
    let prepared = Prepared::new(&data, &pack.info.language, args.vectors.as_deref())?;
    let budget = Duration::from_secs(args.budget.into());
    let mut models = models::baselines(&data, &prepared, budget, args.seed);
    models.extend(models::of_pack(&data, &pack, pack_texts.as_ref()));
    let agreement = (!data.voted.is_empty()).then(|| Agreement::of(&data.voted));
    Ok(Findings {
        sets: data.sets,
        agreement,
        models,
    })
}

/// The keys of the texts that the pack has trained on, if its recipe is given.
fn texts_of_the_pack(args: &Args) -> Result<Option<HashSet<u64>>> {
    let Some((recipe, folder)) = args.recipe.as_ref().zip(args.data.as_ref()) else {
        return Ok(None);
    };
    let examples = corpus::training_examples(&Recipe::read(recipe)?, folder)?;
    Ok(Some(examples.iter().map(|example| example.key).collect()))
}
