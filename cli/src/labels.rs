//! Finds the columns that say which comments are unwanted and to whom, and reads the labels.

use anyhow::{Context, Result, anyhow};
use softpedal::{Column, Row};

use crate::input::Input;

/// Columns in which 1 or "yes" stands for a rejection.
const REJECTION_COLUMNS: [&str; 19] = [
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
    "is toxic",
    "toxicity",
    "offensive",
    "abusive",
    "aggressive",
    "aggression",
    "attack",
    "status",
];

/// Not `user_id`: in a forum's export that is the author.
pub const RATER_COLUMNS: [&str; 7] = [
    "rater",
    "rater id",
    "annotator",
    "annotator id",
    "worker",
    "worker id",
    "moderator",
];

const ADVICE: &str =
    "Name the values that mean rejected with --rejected, or the lowest such grade with --hide-from";

#[derive(clap::Args)]
pub struct LabelArgs {
    /// Column that says which comments are unwanted [default: one named rejected, removed, label,
    /// hide, toxic or the like]
    #[arg(long, value_name = "NAME")]
    label_column: Option<String>,
    /// The values in it that mean rejected [default: 1, yes, true, removed, spam and the like]
    #[arg(long, value_name = "VALUES", value_delimiter = ',')]
    rejected: Vec<String>,
    /// Labels are grades, and this one or a higher one means rejected
    #[arg(long, value_name = "NUMBER", allow_negative_numbers = true)]
    #[arg(conflicts_with = "rejected")]
    hide_from: Option<f64>,
}

impl LabelArgs {
    pub fn column(&self, input: &Input) -> Result<Column> {
        let found = input.column(self.label_column.as_deref(), &REJECTION_COLUMNS)?;
        found.with_context(|| {
            let columns = input.table.columns();
            format!(
                "cannot tell which of {columns:?} holds the labels. Name it with --label-column"
            )
        })
    }

    /// `None` where the cell is empty or marked as missing.
    pub fn is_rejected(&self, row: &Row, label: &Column) -> Result<Option<bool>> {
        if let Some(lowest) = self.hide_from {
            return Ok(row.number(label)?.map(|grade| grade >= lowest));
        }
        let plain = row.yes_no(label);
        if self.rejected.is_empty() {
            return plain.map_err(|error| anyhow!("{error}. {ADVICE}"));
        }
        let value = row.text(label).trim().to_lowercase();
        let is_it = |named: &String| named.trim().to_lowercase() == value;
        let (is_named, is_missing) = (self.rejected.iter().any(is_it), matches!(plain, Ok(None)));
        Ok((is_named || !is_missing).then_some(is_named))
    }
}
