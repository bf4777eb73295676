//! A pack from public corpora, as a recipe describes it.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use softpedal::{Pack, PackInfo, logit, sigmoid};

use super::{augment, calibration, estimated_deck, exchange, new_scorer};
use crate::corpus::{self, Recipe};
use crate::evaluate;

#[derive(clap::Args)]
#[command(next_help_heading = "From a recipe")]
pub struct RecipeArgs {
    /// Folder with the recipe's corpora
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    /// Also write the examples for the encoder's training into this folder, which holds a vocab.txt
    #[arg(long, value_name = "DIR", requires = "data")]
    export: Option<PathBuf>,
    /// Add the encoder that was trained in this folder
    #[arg(long, value_name = "DIR", requires = "data", conflicts_with = "export")]
    encoder: Option<PathBuf>,
}

pub fn train(path: &Path, args: &RecipeArgs) -> Result<Pack> {
    let recipe = Recipe::read(path)?;
    let data = corpus::data_folder(args.data.as_deref())?;
    let deck_path = recipe.path(&recipe.deck);
    let deck = fs::read_to_string(&deck_path);
    let deck = deck.with_context(|| format!("cannot read {}", deck_path.display()))?;
    let rescaled = |logit: f32| {
        recipe
            .rescale
            .map_or(logit, |by| by.scale * logit + by.shift)
    };

    let mut examples = corpus::training_examples(&recipe, data)?;
    examples.extend(augment::variants(&examples));
    let second = args.encoder.as_deref();
    let second = second.map(|folder| exchange::second_stage(folder, recipe.band.map(rescaled)));
    let mut scorer = new_scorer(&examples, second.transpose()?, None);
    if let Some(folder) = &args.export {
        exchange::export(folder, &examples, &scorer)?;
    }
    calibration::calibrate(&mut scorer, &examples);
    scorer.scale *= rescaled(1.0) - rescaled(0.0);
    scorer.shift = rescaled(scorer.shift);

    let credits = recipe.corpora()?.into_iter();
    let credits = credits.map(|one| format!("{}: {} ({})", one.name, one.credit, one.licence));
    let info = PackInfo {
        language: recipe.language,
        licence: recipe.licence,
        credit: credits.collect::<Vec<_>>().join("; "),
        categories: recipe.categories,
        threshold: sigmoid(rescaled(logit(recipe.threshold))),
    };
    let mut pack = Pack::new(info, recipe.priors, Vec::new(), scorer)?;
    let questions = deck.lines().map(str::trim).filter(|line| !line.is_empty());
    pack.deck = estimated_deck(&pack, questions);
    examples.retain(|example| example.held_out && !example.is_guess());
    evaluate::print_held_out(&pack, &examples, args.encoder.is_some())?;
    Ok(pack)
}
