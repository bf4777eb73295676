//! The full RP file: the moderators' decision and five crowd votes on each comment.

use anyhow::{Context, Result};
use clap::{ValueEnum, value_parser};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use softpedal::{Category, Column, Row};

use super::{Labelled, whole_number};
use crate::input::Input;

/// The crowd workers who saw each comment.
pub const RATERS: u8 = 5;

const REJECTIONS: &str = "Rejection Count Crowd";

#[derive(clap::Args)]
#[command(next_help_heading = "Sets from a file with votes")]
pub struct VoteArgs {
    /// Make a set for each of these thresholds: rejected from so many votes, published with none
    #[arg(long, value_name = "COUNTS", value_delimiter = ',', default_value = "2,3", value_parser = value_parser!(u8).range(1..=i64::from(RATERS)))]
    votes: Vec<u8>,
    /// Which votes count towards a threshold
    #[arg(long, value_name = "RULE", default_value = "same-category")]
    counting: Counting,
    /// Also make such sets from the votes for one category alone
    #[arg(long = "category", value_name = "NAMES", value_delimiter = ',', value_parser = parse_category)]
    categories: Vec<Category>,
}

fn parse_category(name: &str) -> Result<Category, serde_json::Error> {
    serde_json::from_value(name.to_lowercase().into())
}

#[derive(Clone, Copy, ValueEnum)]
enum Counting {
    /// Those for one category, as in the published fold files
    SameCategory,
    /// All rejections
    All,
}

pub struct Voted {
    raw: String,
    line: u64,
    pub moderator_rejected: bool,
    pub rejections: u8,
    /// The votes for each of [`Category::ALL`].
    pub categories: [u8; Category::ALL.len()],
}

pub fn are_in(input: &Input) -> bool {
    input.table.column(REJECTIONS).is_ok()
}

pub fn read(input: Input, text: &Column) -> Result<Vec<Voted>> {
    let table = input.table;
    let (moderator, rejections) = (table.column("Reject Newspaper")?, table.column(REJECTIONS)?);
    let columns = Category::ALL
        .iter()
        .map(|kind| table.column(&format!("{} Count Crowd", kind.name())));
    let columns = columns.collect::<Result<Vec<_>, _>>()?;
    let voted = |row: Row| {
        let missing = |column: &Column| format!("line {}: \"{column}\" is missing", row.line);
        let mut categories = [0; Category::ALL.len()];
        for (votes, column) in categories.iter_mut().zip(&columns) {
            // These cells are empty where nobody rejected the comment.
            *votes = whole_number(&row, column, RATERS)?.unwrap_or(0);
        }
        Ok(Voted {
            raw: row.text(text).into_owned(),
            line: row.line,
            moderator_rejected: row
                .yes_no(&moderator)?
                .with_context(|| missing(&moderator))?,
            rejections: whole_number(&row, &rejections, RATERS)?
                .with_context(|| missing(&rejections))?,
            categories,
        })
    };
    table.map(|row| voted(row?)).collect()
}

impl VoteArgs {
    /// The sets for each threshold, and the moderators' set, by name.
    pub(super) fn sets(&self, voted: &[Voted], seed: u64) -> Vec<(String, Vec<Labelled>)> {
        let mut sets = Vec::new();
        let kinds = std::iter::once(None).chain(self.categories.iter().copied().map(Some));
        for category in kinds {
            for &least in &self.votes {
                // A comment with some votes, but too few, is in neither class.
                let label = |comment: &Voted| {
                    let rejected = self.count(comment, category) >= least;
                    (rejected || comment.rejections == 0).then_some(rejected)
                };
                let name = category.map_or("Crowd", Category::name);
                sets.push((format!("{name}-{least}"), balanced(voted, seed, label)));
            }
        }
        let by_moderators = balanced(voted, seed, |comment| Some(comment.moderator_rejected));
        sets.push(("Mod".to_owned(), by_moderators));
        sets
    }

    fn count(&self, comment: &Voted, category: Option<Category>) -> u8 {
        match (category, self.counting) {
            (Some(category), _) => comment.categories[category as usize],
            (None, Counting::SameCategory) => comment.categories.into_iter().fold(0, u8::max),
            (None, Counting::All) => comment.rejections,
        }
    }
}

/// All of the smaller class and as many of the larger, drawn at random.
fn balanced(voted: &[Voted], seed: u64, label: impl Fn(&Voted) -> Option<bool>) -> Vec<Labelled> {
    let mut classes = [false, true].map(|class| {
        let members = voted.iter().filter(|comment| label(comment) == Some(class));
        members.map(|comment| (comment, class)).collect::<Vec<_>>()
    });
    let size = classes[0].len().min(classes[1].len());
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    for class in &mut classes {
        class.shuffle(&mut random);
        class.truncate(size);
    }
    let labelled = |(comment, rejected): (&Voted, bool)| Labelled {
        raw: comment.raw.clone(),
        line: comment.line,
        rejected,
        fold: None,
    };
    classes.into_iter().flatten().map(labelled).collect()
}
