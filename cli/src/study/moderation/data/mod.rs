//! The labelled sets of the study, from files with labels or with votes.

mod votes;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::Serialize;
use softpedal::{Column, Row, Text};

use votes::VoteArgs;
pub use votes::{RATERS, Voted};

use crate::input::{Input, InputArgs};
use crate::labels::LabelArgs;
use crate::terminal;

/// The paper tests on the last two of ten folds.
const FIRST_TEST_FOLD: u64 = 8;
/// Ten-fold cross-validation needs a comment of each class in each fold.
const LEAST_OF_A_CLASS: usize = 10;

#[derive(clap::Args)]
pub struct DataArgs {
    /// Tables of text, label and perhaps ten_folds, or the full RP file with its votes
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    #[command(flatten)]
    labels: LabelArgs,
    #[command(flatten)]
    votes: VoteArgs,
    #[command(flatten)]
    reading: InputArgs,
}

#[derive(Default)]
pub struct Data {
    /// The comments of all sets. Features and scores are listed in this order.
    pub comments: Vec<Comment>,
    pub sets: Vec<Set>,
    /// Every row of the files with votes.
    pub voted: Vec<Voted>,
}

pub struct Comment {
    pub raw: String,
    pub text: Text,
    /// [`Text::key`], which copies share.
    pub key: u64,
}

#[derive(Clone, Copy, Serialize)]
pub struct Example {
    /// The position in [`Data::comments`].
    #[serde(skip)]
    pub comment: usize,
    pub line: u64,
    pub rejected: bool,
}

#[derive(Serialize)]
pub struct Set {
    pub name: String,
    pub file: PathBuf,
    /// Empty in a set that is only for testing.
    pub train: Vec<Example>,
    pub test: Vec<Example>,
    /// The training comments that were left out as copies of test comments.
    pub copies: usize,
}

/// A comment on its way into a set.
struct Labelled {
    raw: String,
    line: u64,
    rejected: bool,
    fold: Option<u64>,
}

impl Data {
    pub fn read(args: &DataArgs, seed: u64) -> Result<Self> {
        let DataArgs {
            files,
            labels,
            votes,
            reading,
        } = args;
        let mut data = Self::default();
        for file in files {
            let input = reading.open(file)?;
            let (name, text) = (input.name.clone(), input.text_column()?);
            let sets = if votes::are_in(&input) {
                let voted = votes::read(input, &text).with_context(|| name.clone())?;
                let sets = votes.sets(&voted, seed);
                data.voted.extend(voted);
                sets
            } else {
                vec![(
                    name_of(file),
                    read_labels(input, &text, labels).with_context(|| name.clone())?,
                )]
            };
            for (name, labelled) in sets {
                data.add(name, file, labelled, seed);
            }
        }
        ensure!(
            !data.sets.is_empty(),
            "no set has both rejected and published comments to test on"
        );
        let has_text = |comment: &Comment| !comment.raw.trim().is_empty();
        ensure!(
            data.comments.iter().any(has_text),
            "all comments are empty; is the text column right?"
        );
        Ok(data)
    }

    fn add(&mut self, mut name: String, file: &Path, labelled: Vec<Labelled>, seed: u64) {
        while self.sets.iter().any(|set| set.name == name) {
            name.push('′');
        }
        let (mut train, mut test) = (Vec::new(), Vec::new());
        for Labelled {
            raw,
            line,
            rejected,
            fold,
        } in labelled
        {
            let text = Text::new(&raw);
            let key = text.key();
            // By the text's hash, so that copies and overlapping sets are split alike.
            let fold = fold.unwrap_or(key.wrapping_add(seed) % 10);
            let part = if fold < FIRST_TEST_FOLD {
                &mut train
            } else {
                &mut test
            };
            part.push(Example {
                comment: self.comments.len(),
                line,
                rejected,
            });
            self.comments.push(Comment { raw, text, key });
        }
        if smaller_class(&test) == 0 {
            return terminal::tell(format_args!(
                "note: {name} is left out: its test part lacks a class"
            ));
        }
        let (tested, before) = (self.keys(&test), train.len());
        train.retain(|example| !tested.contains(&self.comments[example.comment].key));
        let copies = before - train.len();
        if before > 0 && smaller_class(&train) < LEAST_OF_A_CLASS {
            terminal::tell(format_args!(
                "note: {name} is only tested on: training needs {LEAST_OF_A_CLASS} comments of each class"
            ));
            train.clear();
        }
        self.sets.push(Set {
            name,
            file: file.to_owned(),
            train,
            test,
            copies,
        });
    }

    pub fn keys(&self, examples: &[Example]) -> HashSet<u64> {
        examples
            .iter()
            .map(|example| self.comments[example.comment].key)
            .collect()
    }
}

fn smaller_class(examples: &[Example]) -> usize {
    let rejected = examples.iter().filter(|example| example.rejected).count();
    rejected.min(examples.len() - rejected)
}

/// "RP-Mod" for `RP-Mod-folds.csv`.
fn name_of(file: &Path) -> String {
    let stem = file.file_stem().unwrap_or_default().to_string_lossy();
    stem.trim_start_matches("evaluate_on_")
        .trim_end_matches("-folds")
        .to_owned()
}

fn read_labels(input: Input, text: &Column, labels: &LabelArgs) -> Result<Vec<Labelled>> {
    let label = labels.column(&input)?;
    let folds = input.table.find_column(&["ten_folds"]);
    let labelled = |row: Row| {
        let line = row.line;
        let rejected = labels.is_rejected(&row, &label)?;
        let fold = folds
            .as_ref()
            .map(|column| whole_number(&row, column, 9))
            .transpose()?;
        Ok(Labelled {
            raw: row.text(text).into_owned(),
            line,
            rejected: rejected.with_context(|| format!("line {line}: the label is missing"))?,
            fold: fold.flatten().map(u64::from),
        })
    };
    input.table.map(|row| labelled(row?)).collect()
}

fn whole_number(row: &Row, column: &Column, most: u8) -> Result<Option<u8>> {
    let number = row.number(column)?;
    let fits = |number: f64| number.fract() == 0.0 && (0.0..=most.into()).contains(&number);
    ensure!(
        number.is_none_or(fits),
        "line {}, column \"{column}\": {} is not a whole number from 0 to {most}",
        row.line,
        row.text(column)
    );
    Ok(number.map(|number| number as u8))
}
