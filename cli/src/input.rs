//! Opens the files that commands read, all in the same way.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use clap::ValueEnum;
use indicatif::ProgressBar;
use softpedal::{Column, Table, TableError, TableFormat, TableOptions};

use crate::{progress, stdin, terminal};

/// The options of every command that reads a user's table.
#[derive(clap::Args)]
#[command(next_help_heading = "Reading files (found from the content unless given)")]
pub struct InputArgs {
    /// Column with the comments: a name, a position from 1, or a path such as snippet.text
    #[arg(long, value_name = "NAME")]
    pub text_column: Option<String>,
    /// Format of the input
    #[arg(long, value_name = "FORMAT")]
    input_format: Option<InputFormat>,
    /// Character between cells, or "tab"
    #[arg(long, value_name = "CHAR", value_parser = parse_delimiter)]
    delimiter: Option<u8>,
    /// The first row is data; columns are named 1, 2, …
    #[arg(long)]
    no_header: bool,
    /// Quotation marks are ordinary characters
    #[arg(long)]
    no_quoting: bool,
    /// Text encoding, such as windows-1252 or utf-16le
    #[arg(long, value_name = "NAME")]
    encoding: Option<String>,
}

#[derive(Clone, Copy, ValueEnum)]
enum InputFormat {
    Csv,
    Tsv,
    Jsonl,
    Json,
    Lines,
}

fn parse_delimiter(text: &str) -> Result<u8, &'static str> {
    match text.as_bytes() {
        b"tab" | b"\\t" => Ok(b'\t'),
        [byte] if !b"\"\r\n".contains(byte) => Ok(*byte),
        _ => Err("give one ASCII character other than a quote, or \"tab\""),
    }
}

/// An open table, with the name that messages call it by.
pub struct Input {
    pub name: String,
    pub table: Table<Box<dyn Read + Send>>,
    /// Follows the bytes read. It shows once it is passed to [`progress::show`].
    pub progress: ProgressBar,
}

impl InputArgs {
    /// Opens a file, or standard input for `-`.
    pub fn open(&self, path: &Path) -> Result<Input> {
        let (name, bytes, length): (_, Box<dyn Read + Send>, _) = if path == Path::new("-") {
            ("standard input".to_owned(), Box::new(stdin::open()), None)
        } else {
            let file = open_file(path)?;
            let metadata = file.metadata()?;
            let length = metadata.is_file().then_some(metadata.len());
            (path.display().to_string(), Box::new(file), length)
        };
        let progress = progress::of_bytes(length);
        let bytes: Box<dyn Read + Send> = Box::new(progress.wrap_read(bytes));
        let table = Table::open(bytes, &self.options(&name)).with_context(|| name.clone())?;
        if let Some(note) = table.note() {
            terminal::tell(format_args!("note: {name}: {note}"));
        }
        Ok(Input {
            name,
            table,
            progress,
        })
    }

    fn options(&self, file_name: &str) -> TableOptions {
        TableOptions {
            file_name: Some(file_name.to_owned()),
            format: self.input_format.map(|format| match format {
                InputFormat::Csv => TableFormat::Csv,
                InputFormat::Tsv => TableFormat::Tsv,
                InputFormat::Jsonl => TableFormat::Jsonl,
                InputFormat::Json => TableFormat::Json,
                InputFormat::Lines => TableFormat::Lines,
            }),
            delimiter: self.delimiter,
            no_header: self.no_header,
            no_quoting: self.no_quoting,
            encoding: self.encoding.clone(),
            text_column: self.text_column.clone(),
        }
    }
}

impl Input {
    /// The column that an option names, or else the first of the `usual` ones that is there.
    pub fn column(&self, given: Option<&str>, usual: &[&str]) -> Result<Option<Column>> {
        match given {
            Some(name) => Ok(Some(self.table.column(name)?)),
            None => Ok(self.table.find_column(usual)),
        }
    }

    /// The column with the comments, or an error that says how to name it.
    pub fn text_column(&self) -> Result<Column> {
        let name = &self.name;
        self.table.text_column().map_err(|error| match error {
            TableError::NoTextColumn { .. } => {
                anyhow!("{name}: {error}. Name it with --text-column")
            }
            _ => anyhow!("{name}: {error}"),
        })
    }
}

pub fn open_file(path: &Path) -> Result<File> {
    ensure!(!path.is_dir(), "{} is a folder, not a file", path.display());
    File::open(path).with_context(|| format!("cannot open {}", path.display()))
}

/// Reads a whole file, or refuses it without reading more than `limit` bytes.
pub fn read_at_most(path: &Path, limit: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut start = open_file(path)?.take(limit as u64 + 1);
    let name = path.display();
    let read = start.read_to_end(&mut bytes);
    read.with_context(|| format!("cannot read {name}"))?;
    let mebibytes = limit >> 20;
    ensure!(
        bytes.len() <= limit,
        "{name} is larger than the limit of {mebibytes} MiB"
    );
    Ok(bytes)
}
