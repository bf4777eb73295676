//! Writes made-up ratings in the format and at the size of Wikipedia Talk Labels: Aggression, to
//! time `softpedal study personal`. The raters are simulated, so the study's results mean nothing.
//!
//! `cargo run --release -p softpedal-cli --example generate_ratings -- FOLDER`

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use softpedal::sigmoid;

const TEXTS: usize = 116_000;
const RATERS: usize = 4_000;
/// Wikipedia's test texts have more ratings than the others.
const SPLITS: [(&str, usize); 5] = [
    ("train", 11),
    ("train", 11),
    ("train", 11),
    ("dev", 11),
    ("test", 15),
];
const FILLER: &str = "the article source section edit page talk please thanks added removed think \
    should could about this that with from history link reference agree change note policy list";
/// How a text ends, how often, and the logit of being rated aggressive.
const ENDINGS: [(&str, u32, f32); 4] = [
    ("Thanks for your help.", 70, -3.2),
    ("That is just nonsense.", 12, -1.0),
    ("Stop wasting my damn time.", 8, 0.3),
    ("You are a stupid idiot.", 10, 2.2),
];

struct Rater {
    id: usize,
    offset: f32,
    activity: f32,
}

fn main() -> Result<()> {
    let folder = PathBuf::from(std::env::args_os().nth(1).context("give a folder")?);
    fs::create_dir_all(&folder)?;
    let create = |name| File::create(folder.join(name)).map(BufWriter::new);
    let mut comments = create("comments.tsv")?;
    let mut annotations = create("annotations.tsv")?;
    writeln!(comments, "rev_id\tcomment\tsplit")?;
    writeln!(annotations, "rev_id\tworker_id\taggression")?;

    let random = &mut ChaCha8Rng::seed_from_u64(1);
    let raters: Vec<_> = (0..RATERS).map(|id| rater(id, random)).collect();
    for (id, (split, votes)) in (0..TEXTS).zip(SPLITS.into_iter().cycle()) {
        let (text, logit) = comment(random)?;
        writeln!(comments, "{id}\t{text}\t{split}")?;
        let mut asked = Vec::new();
        while asked.len() < votes {
            let rater = &raters[random.random_range(0..RATERS)];
            if random.random::<f32>() < rater.activity && !asked.contains(&rater.id) {
                asked.push(rater.id);
                let label = u8::from(random.random::<f32>() < sigmoid(logit + rater.offset));
                writeln!(annotations, "{id}\t{}\t{label}.0", rater.id)?;
            }
        }
    }
    comments.flush()?;
    Ok(annotations.flush()?)
}

fn rater(id: usize, random: &mut ChaCha8Rng) -> Rater {
    let activity = if random.random_bool(0.4) {
        0.01..0.15
    } else {
        0.25..1.0
    };
    Rater {
        id,
        offset: random.random_range(-1.5..1.5) + random.random_range(-1.5..1.5),
        activity: random.random_range(activity),
    }
}

fn comment(random: &mut ChaCha8Rng) -> Result<(String, f32)> {
    let filler: Vec<_> = FILLER.split(' ').collect();
    let length = random.random_range(5..120);
    let words: Vec<_> = (0..length)
        .filter_map(|_| filler.choose(random).copied())
        .collect();
    let (ending, _, logit) = ENDINGS.choose_weighted(random, |ending| ending.1)?;
    let text = format!("{}.NEWLINE_TOKEN{ending}", words.join(" "));
    Ok((text, logit + random.random_range(-1.0..1.0)))
}
