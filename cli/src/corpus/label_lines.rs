//! The format of the project's own labels: a share, category names and a text or its key.

use std::fs::File;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use softpedal::{Category, Table, TableOptions};

use super::{HIDE, Labels, output_of};

/// Each line's cell in the column `subject`, with its labels.
pub fn read(path: &Path, subject: &str) -> Result<Vec<(String, Labels)>> {
    lines(path, subject).with_context(|| path.display().to_string())
}

fn lines(path: &Path, subject: &str) -> Result<Vec<(String, Labels)>> {
    let options = TableOptions {
        delimiter: Some(b'\t'),
        no_quoting: true,
        ..TableOptions::default()
    };
    let table = Table::open(File::open(path)?, &options)?;
    let hide = table.column("hide")?;
    let categories = table.column("categories")?;
    let subject = table.column(subject)?;
    let each = table.map(|row| {
        let row = row?;
        let mut labels = Labels::default();
        labels[HIDE] = row.number(&hide)?.map(|share| share as f32);
        let names = row.text(&categories);
        let mut names: Vec<_> = names.split_terminator(',').map(str::trim).collect();
        for category in Category::ALL {
            labels[output_of(category)] = Some(names.contains(&category.name()).into());
            names.retain(|&name| name != category.name());
        }
        ensure!(names.is_empty(), "line {}: no category {names:?}", row.line);
        Ok((row.text(&subject).to_string(), labels))
    });
    each.collect()
}
