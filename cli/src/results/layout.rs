//! A row of the input with a command's findings, as a line of a table, of CSV or of JSON Lines.

use std::borrow::Cow;

use serde_json::{Map, Value};
use softpedal::{Column, Row, TableFormat};

use super::{Format, OutputArgs, cell};
use crate::input::Input;
use crate::terminal;

/// Says why a row has no findings.
pub const ERROR: &str = "error";
/// In CSV, the keys of a JSON row that the first rows did not have.
const OTHER_FIELDS: &str = "other_fields";
const LINE_WIDTH: usize = 6;

/// What a command adds to each row.
pub struct Fields {
    /// The names, with a dot leading into a nested value.
    pub all: Vec<String>,
    /// Those that a table has room for, with their widths.
    pub brief: &'static [(&'static str, usize)],
}

pub struct Layout {
    format: Format,
    verbatim: bool,
    bom: bool,
    fields: Fields,
    pub text: Column,
    columns: Vec<String>,
    has_other_fields: bool,
    /// The terminal's width, where a table is shown on one.
    width: Option<usize>,
}

impl Layout {
    pub fn new(
        args: &OutputArgs,
        format: Format,
        input: &Input,
        mut fields: Fields,
    ) -> anyhow::Result<Self> {
        fields.all.push(ERROR.to_owned());
        let size = console::Term::stdout().size_checked();
        let layout = Self {
            format,
            verbatim: args.verbatim,
            bom: args.bom,
            fields,
            text: input.text_column()?,
            columns: input.table.columns().to_vec(),
            has_other_fields: matches!(
                input.table.format(),
                TableFormat::Json | TableFormat::Jsonl
            ),
            width: size
                .filter(|_| args.output.is_none())
                .map(|(_, width)| width.into()),
        };
        for name in layout.columns.iter().filter(|_| format != Format::Table) {
            let kept = layout.kept_name(name);
            if kept != *name {
                terminal::tell(format_args!(
                    "note: the input's column {name:?} is written as {kept:?}"
                ));
            }
        }
        Ok(layout)
    }

    pub fn header(&self) -> String {
        match self.format {
            Format::Jsonl => String::new(),
            Format::Table => self.table_line("line", |name| name.into(), "comment"),
            Format::Csv => {
                let kept = self.columns.iter().map(|name| self.kept_name(name));
                let other = self.has_other_fields.then_some(OTHER_FIELDS.into());
                let added = self.fields.all.iter().map(Cow::from);
                let mark = if self.bom { "\u{feff}" } else { "" };
                format!("{mark}{}", self.csv_line(kept.chain(other).chain(added)))
            }
        }
    }

    pub fn line(&self, mut row: Row, findings: Map<String, Value>) -> String {
        match self.format {
            Format::Jsonl => {
                let kept = row.cells.into_iter();
                let kept = kept.map(|(name, value)| (self.kept_name(&name).into_owned(), value));
                cell::escaped_json(&Value::Object(kept.chain(findings).collect())) + "\n"
            }
            Format::Table => {
                let shown = |name: &str| match findings.get(name) {
                    Some(Value::Number(number)) => format!("{:.2}", number.as_f64().unwrap_or(0.0)),
                    Some(Value::Bool(yes)) => if *yes { "yes" } else { "no" }.into(),
                    Some(Value::String(text)) => text.clone(),
                    _ => "-".into(),
                };
                let text = row.value(&self.text).or(row.cells.get(self.text.name()));
                self.table_line(&row.line.to_string(), shown, &cell::text_of(text))
            }
            Format::Csv => {
                let kept = self.columns.iter().map(|name| row.cells.swap_remove(name));
                let mut values: Vec<_> = kept.collect();
                if self.has_other_fields {
                    values.push((!row.cells.is_empty()).then_some(Value::Object(row.cells)));
                }
                let added = self.fields.all.iter().map(|name| found(&findings, name));
                let values = values.iter().map(Option::as_ref).chain(added);
                self.csv_line(values.map(cell::text_of))
            }
        }
    }

    /// A column of the input gives way to a finding of the same name.
    fn kept_name<'a>(&self, name: &'a str) -> Cow<'a, str> {
        let is_added = |name: &str| {
            let is_it = |added: &String| added == name || added.split('.').next() == Some(name);
            self.fields.all.iter().any(is_it) || self.has_other_fields && name == OTHER_FIELDS
        };
        if !is_added(name) {
            return name.into();
        }
        let mut renamed = format!("input_{name}");
        while self.columns.contains(&renamed) {
            renamed.insert_str(0, "input_");
        }
        renamed.into()
    }

    fn csv_line<'a>(&self, cells: impl Iterator<Item = Cow<'a, str>>) -> String {
        let mut builder = csv::WriterBuilder::new();
        let mut writer = builder.buffer_capacity(1024).from_writer(Vec::new());
        let written = writer.write_record(cells.map(|text| match self.verbatim {
            true => text.into_owned(),
            false => cell::defused(&text).into_owned(),
        }));
        let bytes = written.ok().and(writer.into_inner().ok());
        bytes
            .and_then(|bytes| String::from_utf8(bytes).ok())
            .expect("text can be written to memory")
    }

    fn table_line(&self, line: &str, shown: impl Fn(&str) -> String, text: &str) -> String {
        let cells = self.fields.brief.iter();
        let cells: String = cells
            .map(|&(name, width)| format!("{:width$}  ", shown(name)))
            .collect();
        let whole = format!("{line:>LINE_WIDTH$}  {cells}{}", cell::flattened(text));
        match self.width {
            Some(width) => console::truncate_str(&whole, width, "…").into_owned() + "\n",
            None => whole + "\n",
        }
    }
}

fn found<'a>(findings: &'a Map<String, Value>, name: &str) -> Option<&'a Value> {
    match name.split_once('.') {
        Some((outer, inner)) => findings.get(outer)?.get(inner),
        None => findings.get(name),
    }
}
