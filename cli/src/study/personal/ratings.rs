//! Reads who rated which text how, from plain tables or the Wikipedia Talk Labels files.

use std::collections::HashMap;
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use softpedal::{Column, Rating, Row};

use crate::input::{Input, InputArgs};
use crate::labels::{LabelArgs, RATER_COLUMNS};
use crate::{progress, terminal};

/// Here every row is a rating, so without another rater column a user is one.
const USER_COLUMNS: [&str; 2] = ["user id", "user"];
/// Wikipedia Talk Labels keeps texts and ratings in two files, joined by this column.
const WIKIPEDIA_ID: &str = "rev_id";

#[derive(clap::Args)]
#[command(next_help_heading = "Finding the ratings")]
pub struct RatingArgs {
    /// Column that names the rater [default: rater, worker_id, annotator, user_id or the like]
    #[arg(long, value_name = "NAME")]
    rater_column: Option<String>,
    #[command(flatten)]
    labels: LabelArgs,
    /// For one row a text: the column that lists the raters who found it aggressive
    #[arg(long, value_name = "NAME", requires = "show_raters")]
    #[arg(conflicts_with_all = ["rater_column", "label_column", "rejected", "hide_from"])]
    hide_raters: Option<String>,
    /// The column that lists the raters who did not
    #[arg(long, value_name = "NAME", requires = "hide_raters")]
    show_raters: Option<String>,
    #[command(flatten)]
    input: InputArgs,
}

/// What a text serves for: fitting the models, describing raters, or testing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Split {
    Train,
    Dev,
    Test,
}

#[derive(Default)]
pub struct Ratings {
    pub texts: Vec<String>,
    /// By text, where the files have a `split` column.
    pub splits: Vec<Split>,
    /// Ordered by rater, and with at most one for each rater and text.
    pub ratings: Vec<Rating>,
    pub is_wikipedia: bool,
    text_numbers: HashMap<String, usize>,
    rater_numbers: HashMap<String, usize>,
    incomplete: u64,
}

/// Where a row keeps its raters and labels.
enum Labels {
    OneRater { rater: Column, label: Column },
    Lists { hide: Column, show: Column },
}

impl RatingArgs {
    pub fn read(&self, files: &[PathBuf]) -> Result<Ratings> {
        let inputs = files.iter().map(|path| self.input.open(path));
        let inputs = inputs.collect::<Result<Vec<_>>>()?;
        let (comments, tables): (Vec<_>, Vec<_>) = inputs.into_iter().partition(|input| {
            let has = |name| input.table.column(name).is_ok();
            has(WIKIPEDIA_ID) && has("split") && input.table.find_column(&RATER_COLUMNS).is_none()
        });
        ensure!(
            !tables.is_empty(),
            "these are Wikipedia's comments; also give the file of annotations"
        );
        let mut ratings = Ratings {
            is_wikipedia: !comments.is_empty(),
            ..Ratings::default()
        };
        for input in comments {
            ratings.add_wikipedia_comments(input)?;
        }
        for input in tables {
            self.add_ratings(&mut ratings, input)?;
        }
        ratings.settle()
    }

    fn add_ratings(&self, ratings: &mut Ratings, input: Input) -> Result<()> {
        let id = input.table.column(WIKIPEDIA_ID);
        let text = match id {
            Ok(id) if ratings.is_wikipedia => id,
            Ok(_) => input.text_column().context(
                "if these are Wikipedia's annotations, also give the file of annotated comments",
            )?,
            Err(_) => input.text_column()?,
        };
        let labels = self.labels(&input).with_context(|| input.name.clone())?;
        let split = input.table.find_column(&["split"]);
        for_each_row(input, |row| {
            let votes = self.votes(row, &labels)?;
            let text = row.text(&text);
            if votes.is_empty() || text.trim().is_empty() {
                ratings.incomplete += 1;
                return Ok(());
            }
            let text = if ratings.is_wikipedia {
                let number = ratings.text_numbers.get(revision(&text)).copied();
                number
                    .with_context(|| format!("line {}: no comment has the id {text}", row.line))?
            } else {
                let split = split.as_ref().map(|column| split_of(row, column));
                let words: Vec<_> = text.split_whitespace().collect();
                ratings.text_number(&words.join(" "), &text, split.transpose()?)
            };
            for (name, hide) in votes {
                let next = ratings.rater_numbers.len();
                let rater = *ratings.rater_numbers.entry(name).or_insert(next);
                ratings.ratings.push(Rating { text, rater, hide });
            }
            Ok(())
        })
    }

    fn labels(&self, input: &Input) -> Result<Labels> {
        let table = &input.table;
        if let (Some(hide), Some(show)) = (&self.hide_raters, &self.show_raters) {
            return Ok(Labels::Lists {
                hide: table.column(hide)?,
                show: table.column(show)?,
            });
        }
        let usual = [&RATER_COLUMNS[..], &USER_COLUMNS].concat();
        let rater = input.column(self.rater_column.as_deref(), &usual)?;
        Ok(Labels::OneRater {
            rater: rater.with_context(|| {
                let columns = table.columns();
                format!(
                    "cannot tell which of {columns:?} names the rater. Name it with --rater-column"
                )
            })?,
            label: self.labels.column(input)?,
        })
    }

    /// The row's raters, each with their label.
    fn votes(&self, row: &Row, labels: &Labels) -> Result<Vec<(String, bool)>> {
        let mut votes = Vec::new();
        match labels {
            Labels::OneRater { rater, label } => {
                let hide = self.labels.is_rejected(row, label)?;
                votes.extend(hide.map(|hide| (row.text(rater).trim().to_owned(), hide)));
            }
            Labels::Lists { hide, show } => {
                for (column, hide) in [(hide, true), (show, false)] {
                    let list = row.text(column);
                    let names = list.split([',', ';']);
                    let names = names.map(|name| name.trim_matches(['[', ']', '"', '\'', ' ']));
                    votes.extend(names.map(|name| (name.to_owned(), hide)));
                }
            }
        }
        votes.retain(|(name, _)| !name.is_empty());
        Ok(votes)
    }
}

impl Ratings {
    pub fn rater_count(&self) -> usize {
        self.rater_numbers.len()
    }

    fn add_wikipedia_comments(&mut self, input: Input) -> Result<()> {
        let (id, text) = (input.table.column(WIKIPEDIA_ID)?, input.text_column()?);
        let split = input.table.column("split")?;
        for_each_row(input, |row| {
            let text = row.text(&text).replace("NEWLINE_TOKEN", "\n");
            let text = text.replace("TAB_TOKEN", "\t");
            self.text_number(
                revision(&row.text(&id)),
                &text,
                Some(split_of(row, &split)?),
            );
            Ok(())
        })
    }

    /// A text that comes again keeps its first number and split, so that it cannot be in two.
    fn text_number(&mut self, key: &str, text: &str, split: Option<Split>) -> usize {
        if let Some(&number) = self.text_numbers.get(key) {
            return number;
        }
        self.text_numbers.insert(key.to_owned(), self.texts.len());
        self.texts.push(text.to_owned());
        self.splits.extend(split);
        self.texts.len() - 1
    }

    /// Counts a repeated rating once, and drops one that its rater contradicted.
    fn settle(mut self) -> Result<Self> {
        ensure!(
            self.splits.is_empty() || self.splits.len() == self.texts.len(),
            "some of the files have a split column and some do not"
        );
        let pair = |rating: &Rating| (rating.rater, rating.text);
        self.ratings.sort_unstable_by_key(pair);
        let (mut kept, mut contradicted) = (Vec::new(), 0);
        for same in self.ratings.chunk_by(|a, b| pair(a) == pair(b)) {
            if same.iter().all(|rating| rating.hide == same[0].hide) {
                kept.push(same[0]);
            } else {
                contradicted += 1;
            }
        }
        for (count, what, why) in [
            (self.incomplete, "row", "without a text, rater or label"),
            (contradicted, "rating", "that the rater gave both ways"),
        ] {
            if count > 0 {
                let counted = terminal::counted(count, what);
                terminal::tell(format_args!("note: left out {counted} {why}"));
            }
        }
        ensure!(!kept.is_empty(), "the files hold no ratings");
        self.ratings = kept;
        Ok(self)
    }
}

fn for_each_row(input: Input, mut take: impl FnMut(&Row) -> Result<()>) -> Result<()> {
    progress::show(&input.progress, "Reading");
    let mut rows = input.table;
    rows.try_for_each(|row| take(&row?)).context(input.name)
}

/// One release writes its ids as `2232.0`.
fn revision(id: &str) -> &str {
    id.trim().trim_end_matches(".0")
}

fn split_of(row: &Row, column: &Column) -> Result<Split> {
    Ok(match row.text(column).trim().to_lowercase().as_str() {
        "train" => Split::Train,
        "dev" | "val" | "valid" | "validation" => Split::Dev,
        "test" => Split::Test,
        other => bail!(
            "line {}: the split {other:?} is not train, dev or test",
            row.line
        ),
    })
}
