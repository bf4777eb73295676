//! A user's own file of comments with labels, vote counts or raters.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use softpedal::model::OUTPUTS;
use softpedal::{Category, Column, PackInfo, Row, TableError, primary_tag};

use super::{Example, HIDE, MODERATOR, averaged, output_of};
use crate::input::{Input, InputArgs};
use crate::labels::{LabelArgs, RATER_COLUMNS};
use crate::packs::PackArgs;
use crate::{progress, terminal};

#[derive(clap::Args)]
#[command(next_help_heading = "From a labelled file")]
pub struct LabelledArgs {
    /// The comments' language, such as en or de [default: told from the comments]
    #[arg(short, long, value_name = "TAG")]
    language: Option<String>,
    #[command(flatten)]
    labels: LabelArgs,
    /// Column that names the rater, for one row a rating [default: rater, annotator or the like]
    #[arg(long, value_name = "NAME")]
    rater_column: Option<String>,
    /// In place of a label, the column with the number of votes to hide [default: hide_votes]
    #[arg(long, value_name = "NAME", conflicts_with_all = ["label_column", "rater_column"])]
    hide_votes: Option<String>,
    /// The column with the number of all votes [default: total_votes]
    #[arg(long, value_name = "NAME")]
    total_votes: Option<String>,
    #[command(flatten)]
    reading: InputArgs,
}

pub struct LabelledFile {
    pub language: String,
    /// Each text once, with the mean of its labels.
    pub examples: Vec<Example>,
    /// The number of votes, by text.
    pub votes: HashMap<String, f32>,
    /// The text's key, the rater's number and whether they would hide it.
    pub ratings: Vec<(u64, usize, bool)>,
}

struct Columns {
    text: Column,
    /// A label, or the votes to hide where there is a `total`.
    label: Column,
    total: Option<Column>,
    rater: Option<Column>,
    categories: Vec<(Category, Column)>,
}

impl LabelledArgs {
    pub fn read(&self, path: &Path, packs: &PackArgs) -> Result<LabelledFile> {
        let input = self.reading.open(path)?;
        let name = input.name.clone();
        let columns = self.columns(input.text_column()?, &input);
        let columns = columns.with_context(|| name.clone())?;
        let (mut rows, mut ratings, mut left_out) = (Vec::new(), Vec::new(), 0);
        let (mut votes, mut raters) = (HashMap::new(), HashMap::new());
        progress::show(&input.progress, "Reading");
        for row in input.table {
            let row = match row {
                Err(error @ TableError::BadRow { .. }) => {
                    terminal::tell(format_args!("warning: {name}: {error}; it is left out"));
                    continue;
                }
                row => row.with_context(|| name.clone())?,
            };
            let example = self.example(&row, &columns, &name);
            let Some((example, count)) = example.with_context(|| name.clone())? else {
                left_out += 1;
                continue;
            };
            *votes.entry(example.text.clone()).or_default() += count;
            let rater = columns
                .rater
                .as_ref()
                .map(|rater| row.text(rater).trim().to_owned());
            if let Some(rater) = rater.filter(|rater| !rater.is_empty()) {
                let next = raters.len();
                let rater = *raters.entry(rater).or_insert(next);
                ratings.push((example.key, rater, example.labels[HIDE] >= Some(0.5)));
            }
            rows.push(example);
        }
        if left_out > 0 {
            let rows = terminal::counted(left_out, "row");
            terminal::tell(format_args!(
                "note: {name}: left out {rows} without a text or a label"
            ));
        }
        let examples = averaged(rows);
        ensure!(!examples.is_empty(), "{name} holds no labelled comment");
        Ok(LabelledFile {
            language: self.language(&examples, packs)?,
            examples,
            votes,
            ratings,
        })
    }

    fn columns(&self, text: Column, input: &Input) -> Result<Columns> {
        let table = &input.table;
        let find = |given: &Option<String>, usual: &[&str]| input.column(given.as_deref(), usual);
        let (label, total) = match find(&self.hide_votes, &["hide votes"])? {
            Some(hide) => {
                let total = find(&self.total_votes, &["total votes"])?;
                (
                    hide,
                    Some(total.context("name the column with all votes with --total-votes")?),
                )
            }
            None => (self.labels.column(input)?, None),
        };
        let categories = Category::ALL.into_iter();
        let categories =
            categories.filter_map(|one| Some((one, table.find_column(&[one.name()])?)));
        Ok(Columns {
            text,
            label,
            total,
            rater: find(&self.rater_column, &RATER_COLUMNS)?,
            categories: categories.collect(),
        })
    }

    /// The row as an example, with the number of votes behind it.
    fn example(
        &self,
        row: &Row,
        columns: &Columns,
        source: &str,
    ) -> Result<Option<(Example, f32)>> {
        let text = row.text(&columns.text);
        let votes = self.votes(row, columns)?;
        let Some((hide, total)) = votes.filter(|votes| votes.1 > 0.0 && !text.trim().is_empty())
        else {
            return Ok(None);
        };
        let mut labels = [None; OUTPUTS];
        for output in [HIDE, MODERATOR] {
            labels[output] = Some(hide / total);
        }
        for (category, column) in &columns.categories {
            let count = row
                .number(column)
                .map(|count| count.map(|count| count as f32 / total));
            labels[output_of(*category)] =
                count.or_else(|_| row.yes_no(column).map(|yes| yes.map(f32::from)))?;
        }
        Ok(Some((Example::new(&text, source, labels), total)))
    }

    /// The votes to hide and all votes. A label is one vote, and a share a part of one.
    fn votes(&self, row: &Row, columns: &Columns) -> Result<Option<(f32, f32)>> {
        let label = &columns.label;
        if let Some(total) = &columns.total {
            let votes = row.number(label)?.zip(row.number(total)?);
            if let Some((hide, total)) =
                votes.filter(|(hide, total)| !(0.0..=*total).contains(hide))
            {
                bail!("line {}: {hide} of {total} votes cannot be", row.line);
            }
            return Ok(votes.map(|(hide, total)| (hide as f32, total as f32)));
        }
        let share = match self.labels.is_rejected(row, label) {
            Ok(rejected) => rejected.map(f32::from),
            Err(error) => match row.number(label) {
                Ok(Some(share @ 0.0..=1.0)) => Some(share as f32),
                _ => return Err(error),
            },
        };
        Ok(share.map(|share| (share, 1.0)))
    }

    fn language(&self, examples: &[Example], packs: &PackArgs) -> Result<String> {
        let Some(tag) = &self.language else {
            let texts = examples.iter().map(|example| example.text.as_str());
            return Ok(packs.for_texts(texts)?.info.language);
        };
        let language = primary_tag(tag).filter(|language| PackInfo::is_language_tag(language));
        language.with_context(|| format!("{tag:?} is not a language tag such as en or fr"))
    }
}
