//! Text vectors from a fastText `.vec` file.

use std::collections::{HashMap, HashSet};
use std::io::{BufRead, BufReader};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use ndarray::{Array1, Array2};

use crate::{input, progress, terminal};

/// A row for each text: the mean of its words' unit vectors, as fastText forms a sentence vector.
/// Only the words that occur are kept in memory.
pub fn embed(path: &Path, texts: &[impl AsRef<str>]) -> Result<Array2<f32>> {
    let name = path.display();
    let words = texts.iter().flat_map(|text| words_of(text.as_ref()));
    let words: HashSet<_> = words.collect();
    let wanted = (words.iter()).flat_map(|&word| [word.to_owned(), word.to_lowercase()]);
    let vectors = read(path, &wanted.collect()).with_context(|| name.to_string())?;
    let Some(size) = vectors.values().next().map(Array1::len) else {
        bail!("{name} has none of the words in the comments");
    };
    let find = |word: &str| (vectors.get(word)).or_else(|| vectors.get(&word.to_lowercase()));
    let known = words.iter().filter(|word| find(word).is_some()).count();
    terminal::tell(format_args!(
        "note: {name} has {known} of the {} words in the comments",
        words.len()
    ));

    let mut rows = Array2::zeros((texts.len(), size));
    for (mut row, text) in rows.rows_mut().into_iter().zip(texts) {
        let found: Vec<_> = words_of(text.as_ref()).filter_map(find).collect();
        for vector in &found {
            row.scaled_add(1.0 / found.len() as f32, vector);
        }
    }
    Ok(rows)
}

fn words_of(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|character: char| !character.is_alphanumeric());
    words.filter(|word| !word.is_empty())
}

fn read(path: &Path, wanted: &HashSet<String>) -> Result<HashMap<String, Array1<f32>>> {
    let file = input::open_file(path)?;
    let bar = progress::of_bytes(Some(file.metadata()?.len()));
    progress::show(&bar, "Reading word vectors");
    let mut lines = BufReader::new(bar.wrap_read(file)).split(b'\n');
    let header = lines.next().transpose()?.unwrap_or_default();
    let size = size_in(&String::from_utf8_lossy(&header)).context(
        "the first line should be the number of words and of dimensions, as in \"2000000 300\"; \
         unpack a .gz file first, and give the .vec file, not the .bin",
    )?;
    let mut vectors = HashMap::new();
    for (number, line) in (2..).zip(lines) {
        let line = line?;
        let line = String::from_utf8_lossy(&line);
        let (word, numbers) = line.split_once(' ').unwrap_or((&line, ""));
        if wanted.contains(word) {
            let vector = unit_vector(numbers, size).with_context(|| format!("line {number}"))?;
            vectors.insert(word.to_owned(), vector);
        }
    }
    Ok(vectors)
}

fn size_in(header: &str) -> Option<usize> {
    let (count, size) = header.trim_start_matches('\u{feff}').split_once(' ')?;
    count.parse::<u64>().ok()?;
    size.trim().parse().ok().filter(|&size| size > 0)
}

fn unit_vector(numbers: &str, size: usize) -> Result<Array1<f32>> {
    let number = |text: &str| text.parse().unwrap_or(f32::NAN);
    let vector: Array1<f32> = numbers.split_whitespace().map(number).collect();
    let length = vector.dot(&vector).sqrt();
    ensure!(
        vector.len() == size && length.is_finite(),
        "expected a word and {size} numbers"
    );
    Ok(vector / length.max(f32::EPSILON))
}

#[cfg(test)]
mod tests {
    use ndarray::array;

    use super::*;

    fn embedded(file: &str, texts: &[&str]) -> Result<Array2<f32>> {
        let folder = tempfile::tempdir()?;
        let path = folder.path().join("words.vec");
        std::fs::write(&path, file)?;
        embed(&path, texts)
    }

    #[test]
    fn a_text_is_the_mean_of_its_known_words() {
        let rows = embedded("2 2\r\ngood 3 4 \r\nday 0 -2\r\n", &["Good day, Sir!", "?"]);
        let error = rows.unwrap() - array![[0.3, -0.1], [0.0, 0.0]];
        assert!(error.iter().all(|error| error.abs() < 1e-6), "{error}");
    }

    #[test]
    fn a_broken_file_is_refused_with_its_cause() {
        for (file, cause) in [
            ("good 3 4\n", "the first line"),
            ("1 2\ngood 3\n", "line 2: expected a word and 2 numbers"),
            ("1 2\nbad 3 4\n", "none of the words"),
        ] {
            let error = format!("{:#}", embedded(file, &["good"]).unwrap_err());
            assert!(error.contains(cause), "{error}");
        }
    }
}
