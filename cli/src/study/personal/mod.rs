//! `softpedal study personal`: the experiment of Kanclerz et al. (2021), with our reader model in it.
//!
//! [`ratings`] are laid out in a [`design`]. A [`trial`] trains the [`paper`]'s methods, [`ours`]
//! runs the reader model, [`measures`] judges both, and [`write_up`] reports the [`findings`].

mod charts;
mod design;
mod estimate;
mod findings;
mod measures;
mod ours;
mod paper;
mod ratings;
mod regression;
mod tables;
mod trial;
mod write_up;

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use ndarray::Array2;
use rayon::prelude::*;
use softpedal::{Assessment, Pack, Text};

use super::word_vectors;
use crate::output::{self, Output};
use crate::packs::PackArgs;
use crate::{progress, terminal};
use design::DesignArgs;
use findings::Study;
use measures::Judge;
use ours::Packed;
use ratings::RatingArgs;
use trial::TextModel;
use write_up::WriteUp;

const MOST_ANSWERS: u8 = 20;

const AFTER_HELP: &str = "\
Examples:
  softpedal study personal ratings.csv
  softpedal study personal ratings.csv --label-column offensiveness --hide-from 3
  softpedal study personal aggression_annotated_comments.tsv aggression_annotations.tsv";

#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    /// Tables of text, rater and label, or the two files of a Wikipedia Talk Labels release
    #[arg(required = true, value_name = "FILE")]
    inputs: Vec<PathBuf>,
    /// Where to write the report
    #[arg(
        long,
        short,
        value_name = "FILE",
        default_value = "personal-study.html"
    )]
    output: PathBuf,
    /// Language of the texts [default: found from them]
    #[arg(short, long, value_name = "TAG")]
    language: Option<String>,
    /// A fastText .vec file to take text vectors from, in place of the pack's
    #[arg(long, value_name = "FILE")]
    vectors: Option<PathBuf>,
    /// Numbers of answers to try, such as 4,8,16 [default: all from 1 to 20]
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=i64::from(MOST_ANSWERS)))]
    answers: Vec<u8>,
    /// Strength of the L2 penalty on the weights of the paper's rater features
    #[arg(long, value_name = "NUMBER", default_value_t = 5.0)]
    l2: f32,
    #[command(flatten)]
    packs: PackArgs,
    #[command(flatten)]
    design: DesignArgs,
    #[command(flatten)]
    ratings: RatingArgs,
}

pub fn run(args: &Args) -> Result<()> {
    ensure!(
        (0.0..=1e6).contains(&args.l2),
        "--l2 must be between 0 and 1000000"
    );
    let read = args.inputs.iter().chain(&args.vectors);
    output::ensure_apart(read, [&args.output])?;
    let mut output = Output::file(&args.output)?;
    let ratings = args.ratings.read(&args.inputs)?;
    let design = args.design.lay_out(&ratings)?;
    let pack = args.pack_for(&ratings.texts)?;
    let embed = |path: &PathBuf| word_vectors::embed(path, &ratings.texts);
    let word_vectors = args.vectors.as_ref().map(embed).transpose()?;
    let assessments = assess(&pack, &ratings.texts);
    let study = Study {
        design: &design,
        judge: Judge::new(&design, ratings.rater_count()),
        texts: TextModel {
            starts_with_logit: word_vectors.is_none(),
            vectors: word_vectors.unwrap_or_else(|| pack_vectors(&assessments)),
        },
        packed: Packed {
            assessments,
            priors: pack.priors,
        },
        counts: args.counts(),
        l2: args.l2,
    };
    let write_up = WriteUp {
        ratings: &ratings,
        design: &design,
        findings: &study.run(),
        sources: args.sources(&pack),
        packed_priors: pack.priors,
    };
    output.write_all(write_up.to_html()?.as_bytes())?;
    output.commit()?;
    terminal::tell(format_args!("Wrote {}", args.output.display()));
    Ok(io::stdout().write_all(write_up.summary().as_bytes())?)
}

impl Args {
    fn counts(&self) -> Vec<usize> {
        let is_wanted = |count: &u8| self.answers.is_empty() || self.answers.contains(count);
        (1..=MOST_ANSWERS)
            .filter(is_wanted)
            .map(usize::from)
            .collect()
    }

    fn pack_for(&self, texts: &[String]) -> Result<Pack> {
        match &self.language {
            Some(tag) => self.packs.for_language(tag),
            None => self.packs.for_texts(texts.iter().map(String::as_str)),
        }
    }

    fn sources(&self, pack: &Pack) -> String {
        let name = |path: &PathBuf| path.file_name().unwrap_or_default().display().to_string();
        let files: Vec<_> = self.inputs.iter().map(name).collect();
        let vectors = self.vectors.as_ref().map_or("the pack".to_owned(), name);
        format!(
            "Files: {}. Pack: {} ({:016x}). Text vectors: from {vectors}.",
            files.join(", "),
            pack.info.language,
            pack.hash()
        )
    }
}

fn assess(pack: &Pack, texts: &[String]) -> Vec<Assessment> {
    let bar = progress::of_steps("Scoring texts", texts.len());
    let assessments = texts.par_iter().map(|text| pack.assess(&Text::new(text)));
    assessments.inspect(|_| bar.inc(1)).collect()
}

/// All that the reader model knows of a text: its logit, its categories and its vector.
fn pack_vectors(assessments: &[Assessment]) -> Array2<f32> {
    let row = |one: &Assessment| [&[one.logit][..], &one.categories, &one.vector].concat();
    let cells: Vec<_> = assessments.iter().flat_map(row).collect();
    let shape = (assessments.len(), cells.len() / assessments.len());
    Array2::from_shape_vec(shape, cells).expect("all rows are of one length")
}
