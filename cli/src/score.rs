//! `softpedal score`: the filter's decision on every comment of a file.

use std::path::PathBuf;

use anyhow::Result;
use softpedal::{Category, Column, Comment, Decision, Filter, Row};

use crate::input::InputArgs;
use crate::packs::PackArgs;
use crate::results::{self, Fields, Judge, OutputArgs};
use crate::{filter, output, terminal};

const EXAMPLES: &str = "\
Examples:
  softpedal score comments.csv
  softpedal score export.json --text-column snippet.text --output scored.jsonl
  softpedal score kommentare.txt --language de --profile me.json
  echo 'What a silly idea' | softpedal score --format jsonl";

const AUTHOR_COLUMNS: [&str; 6] = [
    "author",
    "comment author",
    "username",
    "user",
    "autor",
    "name",
];

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// CSV, TSV, JSON Lines, JSON or one comment a line; - is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// Read every comment as this language, such as en or de
    #[arg(short, long, value_name = "TAG")]
    language: Option<String>,
    /// Decide for the reader of this profile, from `calibrate` or the extension
    #[arg(short, long, value_name = "FILE")]
    profile: Option<PathBuf>,
    /// Column for the profile's lists of authors [default: one named author, user or the like]
    #[arg(long, value_name = "NAME")]
    author_column: Option<String>,
    #[command(flatten)]
    packs: PackArgs,
    #[command(flatten)]
    writing: OutputArgs,
    #[command(flatten)]
    reading: InputArgs,
}

pub fn run(args: &Args) -> Result<()> {
    // The output has every row of the comments, so it may replace them.
    let needed = args.packs.pack_files.iter().chain(&args.profile);
    output::ensure_apart(needed, &args.writing.output)?;
    let language = args.language.as_deref();
    let filter = filter::load(&args.packs, args.profile.as_deref(), language)?;
    let input = args.reading.open(&args.file)?;
    let author = input.column(args.author_column.as_deref(), &AUTHOR_COLUMNS)?;
    let decider = Decider {
        filter,
        language,
        author,
    };
    let (mut all, mut hidden, mut unsupported) = (0, 0, 0);
    let outputs = [args.writing.output.as_deref()];
    let unread = results::write(input, &decider, &args.writing, &outputs, |decision| {
        all += 1;
        hidden += u64::from(decision.hide);
        unsupported += u64::from(decision.language.is_none());
    })?;
    let mut summary = format!("{}, {hidden} to hide", terminal::counted(all, "comment"));
    if unsupported > 0 {
        summary.push_str(&format!(", {unsupported} in a language without a pack"));
    }
    terminal::tell(summary);
    unread.into_result()
}

struct Decider<'a> {
    filter: Filter,
    language: Option<&'a str>,
    author: Option<Column>,
}

impl Judge for Decider<'_> {
    type Findings = Decision;

    fn fields(&self) -> Fields {
        let plain = ["hide", "score", "crowd", "language", "reason"].map(str::to_owned);
        let categories = Category::ALL.map(|category| format!("categories.{}", category.name()));
        Fields {
            all: plain.into_iter().chain(categories).collect(),
            brief: &[("hide", 4), ("score", 5), ("language", 8), ("reason", 13)],
        }
    }

    fn judge(&self, text: &str, row: &Row) -> softpedal::Result<Decision> {
        let author = self.author.as_ref().map(|column| row.text(column));
        self.filter.decide(Comment {
            author: author.as_deref(),
            language: self.language,
            ..Comment::new(text)
        })
    }
}
