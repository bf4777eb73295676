//! The rows of a corpus's files: checked against their checksums, unpacked and joined.

use std::collections::HashMap;
use std::fs;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::{Map, Value};
use sha2::{Digest, Sha256};
use softpedal::{Table, TableOptions};

use super::recipe::{Corpus, DataFile, Join, Reading};

/// Cells by the names that expressions use.
pub type Cells = Map<String, Value>;

pub fn rows(corpus: &Corpus, reading: &Reading, data: &Path) -> Result<Vec<Cells>> {
    let named = |name: &String| {
        let file = corpus.files.iter().find(|file| file.path.ends_with(name));
        file.with_context(|| format!("it lists no file {name}"))
    };
    let files: Vec<_> = match reading.files.as_slice() {
        [] => corpus.files.iter().collect(),
        names => names.iter().map(named).collect::<Result<_>>()?,
    };
    let mut rows = Vec::new();
    for file in files {
        rows.extend(read(file, data)?);
    }
    if !reading.join.is_empty() {
        let mut matches: Vec<_> = rows.iter().map(|row| vec![row.clone()]).collect();
        for step in &reading.join {
            join(&mut matches, read(named(&step.file)?, data)?, step)?;
        }
        for (row, matches) in rows.iter_mut().zip(matches) {
            row.insert("joined".into(), matches.into());
        }
    }
    let Some(list) = &reading.each else {
        return Ok(rows);
    };
    let items = rows.iter().filter_map(|row| row.get(list)?.as_array());
    let items = items.flatten().filter_map(Value::as_object);
    Ok(items.cloned().collect())
}

/// Extends each row with each matching one of `others`. A row without a match stays as it is.
fn join(matches: &mut [Vec<Cells>], others: Vec<Cells>, step: &Join) -> Result<()> {
    let key = |position: usize, row: &Cells| match &step.on {
        Some(column) => row.get(column).cloned(),
        None => Some(position.into()),
    };
    ensure!(
        step.on.is_some() || others.len() == matches.len(),
        "{} has {} rows, not {}",
        step.file,
        others.len(),
        matches.len()
    );
    let mut by_key = HashMap::<_, Vec<_>>::new();
    for (position, other) in others.into_iter().enumerate() {
        let key = key(position, &other);
        let key = key.with_context(|| format!("{} lacks the column to join on", step.file))?;
        by_key.entry(key).or_default().push(other);
    }
    for (position, rows) in matches.iter_mut().enumerate() {
        for row in std::mem::take(rows) {
            match key(position, &row).and_then(|key| by_key.get(&key)) {
                Some(others) => rows.extend(others.iter().map(|other| {
                    let cells = row.clone().into_iter().chain(other.clone());
                    cells.collect::<Cells>()
                })),
                None => rows.push(row),
            }
        }
    }
    Ok(())
}

fn read(file: &DataFile, data: &Path) -> Result<Vec<Cells>> {
    let path = data.join(&file.path);
    let (name, url) = (path.display(), &file.url);
    let bytes = fs::read(&path).with_context(|| format!("cannot read {name}; it is at {url}"))?;
    ensure!(
        format!("{:x}", Sha256::digest(&bytes)) == file.sha256,
        "{name} has another SHA-256 than the recipe gives; the right file is at {url}"
    );
    let options = TableOptions {
        file_name: Some(name.to_string()),
        format: file.format,
        no_header: file.no_header,
        no_quoting: file.no_quoting,
        ..TableOptions::default()
    };
    let bytes = unpacked(&path, bytes)?;
    let rows = Table::open(bytes.as_slice(), &options).and_then(|table| {
        let cells = |cells: Cells| cells.into_iter().map(for_expressions).collect();
        table.map(|row| Ok(cells(row?.cells))).collect()
    });
    rows.with_context(|| name.to_string())
}

fn unpacked(path: &Path, bytes: Vec<u8>) -> Result<Vec<u8>> {
    let mut plain = Vec::new();
    match path.extension().and_then(|extension| extension.to_str()) {
        Some("gz") => drop(flate2::read::GzDecoder::new(bytes.as_slice()).read_to_end(&mut plain)?),
        Some("xz") => lzma_rs::xz_decompress(&mut bytes.as_slice(), &mut plain)?,
        _ => return Ok(bytes),
    }
    Ok(plain)
}

/// Column `2` becomes `column_2`, `Reject Newspaper` becomes `Reject_Newspaper`, and `"3"` a number.
fn for_expressions((name, cell): (String, Value)) -> (String, Value) {
    let mut name = name.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
    if name.starts_with(|c: char| c.is_ascii_digit()) {
        name.insert_str(0, "column_");
    }
    let number = cell.as_str().and_then(|text| text.trim().parse().ok());
    (name, number.map_or(cell, Value::Number))
}
