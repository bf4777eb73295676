//! Writes a user's rows out again with what a command found about each. No row is left out.

mod cell;
mod layout;
mod unread;

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::ValueEnum;
use serde::Serialize;
use serde_json::{Map, Value};
use softpedal::{Row, TableError, TableFormat};

pub use layout::Fields;
use layout::{ERROR, Layout};
pub use unread::RowsUnread;

use crate::input::Input;
use crate::output::{self, Output};
use crate::stream::{self, Entry};
use crate::terminal;

/// Rows without findings that are reported one by one.
const MOST_WARNINGS: u64 = 10;

#[derive(clap::Args)]
#[command(next_help_heading = "Writing")]
pub struct OutputArgs {
    /// Write to this file, which is replaced only when all has gone well
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// [default: by the output's name; else table on a terminal, jsonl for JSON, csv for the rest]
    #[arg(short, long)]
    format: Option<Format>,
    /// In CSV, leave formulas and control characters as they are
    #[arg(long)]
    verbatim: bool,
    /// Start CSV with a byte-order mark, which Excel needs for accents and emoji
    #[arg(long)]
    bom: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Format {
    Table,
    Csv,
    Jsonl,
}

impl OutputArgs {
    /// The format of all outputs. They may replace the input only if they hold all of it.
    fn format(&self, paths: &[Option<&Path>], input: &Input) -> Result<Format> {
        let format = self.format_for(paths[0], input)?;
        for path in &paths[1..] {
            let is_alike = self.format_for(*path, input)? == format;
            ensure!(is_alike, "the outputs' names ask for different formats");
        }
        let is_input = |path: &&Path| output::is_same_file(path, Path::new(&input.name));
        let drops_some = format == Format::Table || input.table.note().is_some();
        ensure!(
            !(drops_some && paths.iter().flatten().any(is_input)),
            "the output would not hold all of {}; give it another name",
            input.name
        );
        Ok(format)
    }

    fn format_for(&self, path: Option<&Path>, input: &Input) -> Result<Format> {
        if let Some(format) = self.format {
            return Ok(format);
        }
        let extension = path
            .and_then(Path::extension)
            .map(|end| end.to_ascii_lowercase());
        Ok(match extension.as_ref().and_then(|end| end.to_str()) {
            Some("csv") => Format::Csv,
            Some("jsonl" | "ndjson") => Format::Jsonl,
            Some(end @ ("json" | "tsv" | "xlsx" | "xls" | "ods")) => {
                bail!("cannot write a .{end} file; name it .csv or .jsonl, or give --format")
            }
            _ if path.is_none() && io::stdout().is_terminal() => Format::Table,
            _ => match input.table.format() {
                TableFormat::Json | TableFormat::Jsonl => Format::Jsonl,
                _ => Format::Csv,
            },
        })
    }
}

/// What a command finds about rows.
pub trait Judge: Sync {
    /// Its fields become the row's new cells.
    type Findings: Serialize + Send;

    fn fields(&self) -> Fields;

    fn judge(&self, text: &str, row: &Row) -> softpedal::Result<Self::Findings>;

    /// The findings for a row that could not be judged, if it gets any.
    fn unjudged(&self) -> Option<Self::Findings> {
        None
    }

    /// The position of the output that takes the row, where there are several.
    fn output_of(&self, _findings: &Self::Findings) -> usize {
        0
    }
}

struct Judged<F> {
    line: String,
    findings: Option<F>,
    warning: Option<String>,
    is_blank: bool,
}

/// Judges every row and writes it to one of `paths`, where `None` is standard output. `tally`
/// sees all findings. Rows that could not be judged are counted in the result.
pub fn write<J: Judge>(
    input: Input,
    judge: &J,
    args: &OutputArgs,
    paths: &[Option<&Path>],
    mut tally: impl FnMut(&J::Findings),
) -> Result<RowsUnread> {
    let layout = Layout::new(args, args.format(paths, &input)?, &input, judge.fields())?;
    let outputs = paths.iter().map(|path| Output::file_or_stdout(*path));
    let mut outputs = outputs.collect::<Result<Vec<_>>>()?;
    let mut pending = vec![layout.header(); paths.len()];
    let (name, progress) = (input.name.clone(), input.progress.clone());
    let (mut unread, mut blank) = (0, 0);
    let mut write_batch = |batch: Vec<Judged<J::Findings>>| {
        for Judged {
            line,
            findings,
            warning,
            is_blank,
        } in batch
        {
            pending[findings.as_ref().map_or(0, |found| judge.output_of(found))].push_str(&line);
            findings.iter().for_each(&mut tally);
            blank += u64::from(is_blank);
            unread += u64::from(warning.is_some());
            if let Some(warning) = warning.filter(|_| unread <= MOST_WARNINGS) {
                terminal::tell(format_args!("warning: {name}: {warning}"));
            }
        }
        let mut outputs = outputs.iter_mut().zip(&mut pending);
        let written = outputs
            .try_for_each(|(output, lines)| output.write_all(std::mem::take(lines).as_bytes()));
        written.context("cannot write the results")
    };
    let shares_the_screen = paths.contains(&None) && io::stdout().is_terminal();
    if !shares_the_screen {
        crate::progress::show(&progress, "scoring");
    }
    let work = |entry| judged(entry, judge, &layout);
    stream::for_each_batch(input, work, |batch| progress.suspend(|| write_batch(batch)))?;
    // A table without rows still gets its header.
    write_batch(Vec::new())?;
    outputs.into_iter().try_for_each(Output::commit)?;
    if blank > 0 {
        let (text, rows) = (&layout.text, terminal::counted(blank, "row"));
        terminal::tell(format_args!("note: {name}: \"{text}\" is empty in {rows}"));
    }
    Ok(RowsUnread(unread))
}

fn judged<J: Judge>(entry: Entry, judge: &J, layout: &Layout) -> Judged<J::Findings> {
    let text = &layout.text;
    let (row, outcome) = match entry {
        Ok(row) if row.value(text).is_none() => (row, Err(format!("the row has no \"{text}\""))),
        Ok(row) => {
            let findings = judge.judge(&row.text(text), &row);
            (row, findings.map_err(|error| error.to_string()))
        }
        Err(TableError::BadRow { line, problem, raw }) => {
            let cells = Map::from_iter([(text.name().to_owned(), raw.into())]);
            (Row { line, cells }, Err(problem))
        }
        Err(other) => unreachable!("an error that ends the table is no entry: {other}"),
    };
    let (findings, problem) = match outcome {
        Ok(findings) => (Some(findings), None),
        Err(problem) => (judge.unjudged(), Some(problem)),
    };
    // By way of text, which keeps a 32-bit 0.1 from growing into 0.10000000149011612.
    let json = serde_json::to_string(&findings).expect("findings have only strings as keys");
    let mut added: Map<String, Value> = serde_json::from_str(&json).unwrap_or_default();
    let is_blank = problem.is_none() && row.text(text).trim().is_empty();
    let warning = problem.map(|problem| {
        let warning = format!("line {}: {problem}", row.line);
        added.insert(ERROR.to_owned(), problem.into());
        warning
    });
    Judged {
        line: layout.line(row, added),
        findings,
        warning,
        is_blank,
    }
}
