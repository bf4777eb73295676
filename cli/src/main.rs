//! The `softpedal` command. Each subcommand is a module with its `Args` and a `run`.

mod calibrate;
mod completions;
mod corpus;
mod evaluate;
mod filter;
mod grid;
mod input;
mod labels;
mod metrics;
mod output;
mod packs;
mod prefilter;
mod priors;
mod progress;
mod results;
mod score;
mod stdin;
mod stream;
mod study;
mod terminal;
mod train;

use std::io::{self, ErrorKind};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

const AFTER_HELP: &str = "\
Examples:
  softpedal score comments.csv
  echo 'What a silly idea' | softpedal score
  softpedal calibrate --profile me.json
  softpedal prefilter new.csv --decisions past.csv --recall 0.95 --output sorted.csv

Exit codes: 0 done, 1 failed, 2 wrong arguments, 3 done but for some rows.";

/// Finds the comments that a reader or a moderator would not want, in English and German.
#[derive(Parser)]
#[command(name = "softpedal", version, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Decide for each comment of a file whether to hide it
    Score(score::Args),
    /// Answer a few "show or hide?" questions to make a profile
    Calibrate(calibrate::Args),
    /// Sort comments into "publish" and "review", from a moderator's past decisions
    Prefilter(prefilter::Args),
    /// Run a paper's experiment on your data and write a report
    #[command(subcommand)]
    Study(Box<study::Study>),
    /// Train a pack on your labelled comments, or from a recipe
    Train(train::Args),
    /// Measure a pack on labelled comments
    Evaluate(evaluate::Args),
    /// Print a completion script for a shell
    Completions(completions::Args),
}

fn main() -> ExitCode {
    let outcome = match Cli::parse().command {
        Command::Score(args) => score::run(&args),
        Command::Calibrate(args) => calibrate::run(&args),
        Command::Prefilter(args) => prefilter::run(&args),
        Command::Study(study) => study::run(&study),
        Command::Train(args) => train::run(&args),
        Command::Evaluate(args) => evaluate::run(&args),
        Command::Completions(args) => completions::run(&args),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            terminal::tell(format_args!("error: {error:#}"));
            ExitCode::from(if error.is::<results::RowsUnread>() {
                3
            } else {
                1
            })
        }
    }
}

/// The reader of our output has seen enough, as `head` does.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let mut causes = error.chain().filter_map(|cause| cause.downcast_ref());
    causes.any(|cause: &io::Error| cause.kind() == ErrorKind::BrokenPipe)
}

#[test]
fn no_two_options_of_a_command_share_a_name() {
    <Cli as clap::CommandFactory>::command().debug_assert();
}
