//! Finds the column that says which comments are unwanted, and reads it.

use anyhow::{Context, Result};
use softpedal::{Column, Row, TableError};

use crate::input::Input;

/// Columns in which 1 or "yes" stands for a rejection.
const REJECTION_COLUMNS: [&str; 18] = [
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
    "status",
];

pub const ADVICE: &str = "Name the values that mean rejected with --rejected";

#[derive(clap::Args)]
pub struct LabelArgs {
    /// Column that says which comments are unwanted [default: one named rejected, removed, label,
    /// hide, toxic or the like]
    #[arg(long, value_name = "NAME")]
    label_column: Option<String>,
    /// The values in it that mean rejected [default: 1, yes, true, removed, spam and the like]
    #[arg(long, value_name = "VALUES", value_delimiter = ',')]
    rejected: Vec<String>,
}

impl LabelArgs {
    pub fn column(&self, input: &Input) -> Result<Column> {
        if let Some(name) = &self.label_column {
            return Ok(input.table.column(name)?);
        }
        input.table.find_column(&REJECTION_COLUMNS).with_context(|| {
            let columns = input.table.columns();
            format!("cannot tell which of {columns:?} holds the decisions. Name it with --label-column")
        })
    }

    pub fn is_rejected(&self, row: &Row, label: &Column) -> Result<Option<bool>, TableError> {
        if self.rejected.is_empty() {
            return row.yes_no(label);
        }
        let value = row.text(label).trim().to_lowercase();
        let is_it = |named: &String| named.trim().to_lowercase() == value;
        Ok((!value.is_empty()).then(|| self.rejected.iter().any(is_it)))
    }
}
