//! `softpedal calibrate`: asks "show or hide?" and keeps the answers in a profile.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use softpedal::{Comment, Filter, Question, Source};

use crate::output::{self, Output};
use crate::packs::PackArgs;
use crate::{filter, terminal};

const EXAMPLES: &str = "\
Examples:
  softpedal calibrate --profile me.json
  softpedal calibrate --profile me.json --language de --questions 4

The profile is saved after each answer. `score --profile` and the extension read it.";

const WELCOME: &str = "\
Would you want to see these comments? Some are rude.
Answer s to show, h to hide, k to skip, u to undo or q to stop, then press Enter.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The profile to create, or to add answers to
    #[arg(
        short,
        long,
        value_name = "FILE",
        default_value = "softpedal-profile.json"
    )]
    profile: PathBuf,
    /// The language of the questions
    #[arg(short, long, value_name = "TAG", default_value = "en")]
    language: String,
    /// The most answers to ask for
    #[arg(short = 'n', long, value_name = "COUNT", default_value_t = 8)]
    questions: usize,
    #[command(flatten)]
    packs: PackArgs,
}

enum Reply {
    Answer { hide: bool },
    Skip,
    Undo,
    Stop,
}

pub fn run(args: &Args) -> Result<()> {
    let existing = args.profile.try_exists()?.then_some(args.profile.as_path());
    let mut filter = filter::load(&args.packs, existing, Some(&args.language))?;
    // Nobody should answer questions for a file that cannot be written.
    drop(Output::file(&args.profile)?);
    writeln!(io::stdout(), "{WELCOME}")?;
    // Whole filters, since going back to a profile would read all its answers again.
    let (mut skipped, mut earlier) = (Vec::new(), Vec::new());
    while earlier.len() < args.questions {
        let Some(question) = filter.next_question(&args.language, &skipped)? else {
            writeln!(io::stdout(), "\nMore questions would teach little.")?;
            break;
        };
        show(&question, earlier.len() + 1, args.questions)?;
        match read_reply()? {
            Reply::Answer { hide } => {
                earlier.push(filter.clone());
                let language = Some(args.language.as_str());
                filter.label(
                    Comment {
                        language,
                        ..Comment::new(&question.text)
                    },
                    hide,
                    Source::Deck,
                )?;
            }
            Reply::Undo => match earlier.pop() {
                Some(before) => filter = before,
                None => continue,
            },
            Reply::Skip => {
                skipped.push(question.text);
                continue;
            }
            Reply::Stop => break,
        }
        output::write_file(&args.profile, filter.profile().to_json())?;
    }
    Ok(writeln!(
        io::stdout(),
        "\n{}",
        terminal::harmless(&summary(&filter, args)?)
    )?)
}

fn show(question: &Question, number: usize, most: usize) -> io::Result<()> {
    let again = if question.again {
        ", once more to be sure"
    } else {
        ""
    };
    let text = terminal::harmless(&question.text);
    writeln!(
        io::stdout(),
        "\nQuestion {number} of {most}{again}:\n  {text}"
    )
}

/// Asks until the reply is understood. The end of the input stops.
fn read_reply() -> io::Result<Reply> {
    loop {
        write!(io::stdout(), "[s]how, [h]ide, s[k]ip, [u]ndo, [q]uit? ")?;
        io::stdout().flush()?;
        let Some(line) = io::stdin().lines().next().transpose()? else {
            return Ok(Reply::Stop);
        };
        match line.trim().to_lowercase().as_str() {
            "s" | "show" => return Ok(Reply::Answer { hide: false }),
            "h" | "hide" => return Ok(Reply::Answer { hide: true }),
            "k" | "skip" => return Ok(Reply::Skip),
            "u" | "undo" => return Ok(Reply::Undo),
            "q" | "quit" => return Ok(Reply::Stop),
            _ => writeln!(io::stdout(), "Type one of the letters in brackets.")?,
        }
    }
}

fn summary(filter: &Filter, args: &Args) -> Result<String> {
    let count = filter.answers().len() as u64;
    if count == 0 {
        return Ok("No answers. Without any, comments are scored for an unknown reader.".into());
    }
    let standing = filter.standing(&args.language)?;
    let [middle, low, high] =
        [standing.stricter_than, standing.low, standing.high].map(|share| 100.0 * share);
    let (answers, file) = (terminal::counted(count, "answer"), args.profile.display());
    Ok(format!(
        "You hide more than about {middle:.0}% of readers (likely {low:.0}% to {high:.0}%).\n\
         {file} has {answers}. Use it with: softpedal score comments.csv --profile {file}"
    ))
}
