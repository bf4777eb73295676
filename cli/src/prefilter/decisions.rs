//! A moderator's past decisions, each with the packs' view of its comment.

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, ensure};
use softpedal::{Column, Row, TableError};

use super::rater::{Rater, Rating};
use crate::input::{Input, InputArgs};
use crate::{progress, stream, terminal};

/// Columns in which 1 or "yes" stands for a rejection.
const REJECTION_COLUMNS: [&str; 12] = [
    "rejected",
    "reject",
    "reject newspaper",
    "removed",
    "deleted",
    "abgelehnt",
    "decision",
    "entscheidung",
    "label",
    "hide",
    "toxic",
    "status",
];

#[derive(clap::Args)]
pub struct DecisionArgs {
    /// Past comments with a column that says which were rejected
    #[arg(long = "decisions", value_name = "FILE")]
    pub file: PathBuf,
    /// That column [default: one named rejected, removed, decision, label, status or the like]
    #[arg(long, value_name = "NAME")]
    label_column: Option<String>,
    /// The values in it that mean rejected [default: 1, yes, true, removed, spam and the like]
    #[arg(long, value_name = "VALUES", value_delimiter = ',')]
    rejected: Vec<String>,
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
        let label = self.label_column(&input).with_context(|| name.clone())?;
        let decide = |row: Row| {
            let rejected = self.is_rejected(&row, &label)?;
            let rating = rater.rate(&row.text(&text));
            Ok(rejected.map(|rejected| PastDecision { rating, rejected }))
        };
        let (mut decisions, mut undecided) = (Vec::new(), 0);
        progress::show(&input.progress, "reading decisions");
        stream::for_each_batch(
            input,
            |entry| entry.and_then(decide),
            |batch| {
                for outcome in batch {
                    match outcome {
                        Ok(Some(decision)) => decisions.push(decision),
                        Ok(None) => undecided += 1,
                        Err(error @ TableError::BadRow { .. }) => {
                            terminal::tell(format_args!(
                                "warning: {name}: {error}; it is left out"
                            ));
                        }
                        Err(error) => {
                            let advice = "Name the values that mean rejected with --rejected";
                            return Err(anyhow!("{name}: {error}. {advice}"));
                        }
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

    fn label_column(&self, input: &Input) -> Result<Column> {
        if let Some(name) = &self.label_column {
            return Ok(input.table.column(name)?);
        }
        input.table.find_column(&REJECTION_COLUMNS).with_context(|| {
            let columns = input.table.columns();
            format!("cannot tell which of {columns:?} holds the decisions. Name it with --label-column")
        })
    }

    fn is_rejected(&self, row: &Row, label: &Column) -> Result<Option<bool>, TableError> {
        if self.rejected.is_empty() {
            return row.yes_no(label);
        }
        let value = row.text(label).trim().to_lowercase();
        let is_it = |named: &String| named.trim().to_lowercase() == value;
        Ok((!value.is_empty()).then(|| self.rejected.iter().any(is_it)))
    }
}
