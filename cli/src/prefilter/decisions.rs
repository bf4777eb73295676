//! A moderator's past decisions, each with the packs' view of its comment.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use softpedal::Row;

use super::rater::{Rater, Rating};
use crate::input::InputArgs;
use crate::labels::LabelArgs;
use crate::{progress, stream, terminal};

#[derive(clap::Args)]
pub struct DecisionArgs {
    /// Past comments with a column that says which were rejected
    #[arg(long = "decisions", value_name = "FILE")]
    pub file: PathBuf,
    #[command(flatten)]
    labels: LabelArgs,
}

pub struct PastDecision {
    /// `None` where no pack reads the comment's language.
    pub rating: Option<Rating>,
    pub rejected: bool,
}

impl DecisionArgs {
    pub fn read(&self, reading: &InputArgs, rater: &Rater) -> Result<Vec<PastDecision>> {
        let input = reading.open(&self.file)?;
        let name = input.name.clone();
        let text = input.text_column()?;
        let label = self.labels.column(&input).with_context(|| name.clone())?;
        let decide = |row: Row| -> Result<_> {
            let rejected = self.labels.is_rejected(&row, &label)?;
            let rating = rater.rate(&row.text(&text));
            Ok(rejected.map(|rejected| PastDecision { rating, rejected }))
        };
        let (mut decisions, mut undecided) = (Vec::new(), 0);
        progress::show(&input.progress, "reading decisions");
        stream::for_each_batch(
            input,
            |entry| entry.map(decide),
            |batch| {
                for outcome in batch {
                    match outcome {
                        Ok(decided) => match decided.with_context(|| name.clone())? {
                            Some(decision) => decisions.push(decision),
                            None => undecided += 1,
                        },
                        Err(bad_row) => terminal::tell(format_args!(
                            "warning: {name}: {bad_row}; it is left out"
                        )),
                    }
                }
                Ok(())
            },
        )?;
        if undecided > 0 {
            let rows = terminal::counted(undecided, "row");
            terminal::tell(format_args!(
                "note: {name}: left out {rows} without a decision"
            ));
        }
        let rejected = decisions.iter().filter(|past| past.rejected).count();
        ensure!(
            rejected > 0 && rejected < decisions.len(),
            "{name}: both rejected and published comments are needed, but by the column \"{label}\" \
             {rejected} of {} are rejected",
            decisions.len()
        );
        Ok(decisions)
    }
}
