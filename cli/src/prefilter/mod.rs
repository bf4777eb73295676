//! `softpedal prefilter`: lets moderators read only the comments that they are likely to reject
//! (Assenmacher et al. 2021, section 5.4). It publishes or queues, and never deletes.

mod decisions;
mod rater;
mod sorter;
mod summary;
mod threshold;

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, ensure};

use crate::input::InputArgs;
use crate::packs::PackArgs;
use crate::results::{self, OutputArgs};
use crate::{metrics, output, terminal};
use decisions::{DecisionArgs, PastDecision};
use rater::{Estimate, Rater};
use sorter::Sorter;
use summary::{summary, tell_licences};
use threshold::Threshold;

const EXAMPLES: &str = "\
Examples:
  softpedal prefilter --decisions past.csv
  softpedal prefilter new.csv --decisions past.csv --recall 0.9 --output sorted.csv
  softpedal prefilter new.csv --decisions past.csv --publish publish.csv --review review.csv
  softpedal prefilter --decisions past.csv --label-column approved --rejected 0,spam,trash

The decisions should be a plain sample of the site's comments that no pack was trained on.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// New comments to sort, or - for standard input. Without them only the threshold is reported
    #[arg(value_name = "FILE")]
    comments: Option<PathBuf>,
    #[command(flatten)]
    decisions: DecisionArgs,
    /// The share of the comments that you would reject that must reach review
    #[arg(long, default_value = "0.95", value_name = "SHARE", value_parser = parse_recall)]
    recall: f64,
    /// Write the comments to publish to this file
    #[arg(long, value_name = "FILE", requires_all = ["review", "comments"], conflicts_with = "output")]
    publish: Option<PathBuf>,
    /// Write the comments to review to this file
    #[arg(long, value_name = "FILE", requires = "publish")]
    review: Option<PathBuf>,
    /// Read every comment as this language, such as en or de
    #[arg(short, long, value_name = "TAG")]
    language: Option<String>,
    #[command(flatten)]
    packs: PackArgs,
    #[command(flatten)]
    writing: OutputArgs,
    #[command(flatten)]
    reading: InputArgs,
}

fn parse_recall(text: &str) -> Result<f64, &'static str> {
    let (digits, whole) = text
        .strip_suffix('%')
        .map_or((text, 1.0), |digits| (digits, 100.0));
    let share = digits
        .replace(',', ".")
        .parse()
        .map(|number: f64| number / whole);
    let share = share.ok().filter(|share| *share > 0.0 && *share < 1.0);
    share.ok_or("give a share above 0 and below 1, such as 0.95 or 95%")
}

pub fn run(args: &Args) -> Result<()> {
    args.check_files()?;
    let rater = Rater::new(&args.packs, args.language.as_deref())?;
    let past = args.decisions.read(&args.reading, &rater)?;
    let (estimate, auroc) = better_estimate(&past)?;
    let scored: Vec<_> = past
        .iter()
        .map(|past| (estimate.of(past.rating), past.rejected))
        .collect();
    let threshold = Threshold::for_recall(&scored, args.recall)?;
    let summary = summary(&past, estimate, auroc, &threshold);
    let mut used: BTreeSet<_> = past
        .iter()
        .filter_map(|past| Some(past.rating?.pack))
        .collect();
    let Some(comments) = &args.comments else {
        writeln!(io::stdout(), "{summary}")?;
        tell_licences(&rater, &used);
        return Ok(());
    };
    terminal::tell(summary);
    let outputs = match &args.review {
        Some(review) => vec![args.publish.as_deref(), Some(review.as_path())],
        None => vec![args.writing.output.as_deref()],
    };
    let sorter = Sorter {
        rater: &rater,
        estimate,
        threshold: threshold.score,
        outputs: outputs.len(),
    };
    let (input, mut counts) = (args.reading.open(comments)?, [0_u64; 2]);
    let unread = results::write(input, &sorter, &args.writing, &outputs, |sorted| {
        counts[sorted.action as usize] += 1;
        used.extend(sorted.pack);
    })?;
    let [publish, review] = counts;
    terminal::tell(format_args!(
        "New comments    {publish} to publish, {review} to review"
    ));
    tell_licences(&rater, &used);
    unread.into_result()
}

impl Args {
    /// An output in the place of another file would lose comments or decisions.
    fn check_files(&self) -> Result<()> {
        ensure!(
            self.comments.is_some() || self.writing.output.is_none(),
            "--output needs a file of new comments to sort"
        );
        // One output has every row of the new comments, so it may replace them.
        let comments = self.comments.iter().filter(|_| self.review.is_some());
        let outputs = [&self.writing.output, &self.publish, &self.review];
        output::ensure_apart(
            comments.chain([&self.decisions.file]),
            outputs.into_iter().flatten(),
        )
    }
}

/// The estimate that ranks the past decisions better, with its AUROC on those that a pack reads.
fn better_estimate(past: &[PastDecision]) -> Result<(Estimate, f64)> {
    let [first, second] = Estimate::ALL.map(|estimate| {
        let rated = past.iter().filter(|past| past.rating.is_some());
        (
            estimate,
            metrics::auroc(rated.map(|past| (estimate.of(past.rating), past.rejected))),
        )
    });
    let (estimate, auroc) = if second.1 > first.1 { second } else { first };
    ensure!(
        !auroc.is_nan(),
        "too few of the decisions are in a language that has a pack; give --language or --pack"
    );
    ensure!(
        auroc > 0.5,
        "the rejected comments score no higher than the published ones (AUROC {auroc:.3}). If the \
         column marks approval, name the values that mean rejected, as in --rejected 0"
    );
    Ok((estimate, auroc))
}
