//! What a disguised word says, judged by the lexicon.

use crate::text::Lexicon;

/// Signs that stand for a letter, or blank one out.
pub const SIGNS: &str = "@$!|+€*#";
const LONGEST_WORD: usize = 40;
/// Each ambiguous place doubles the readings.
const MOST_READINGS: usize = 32;
/// Words up to this rank are too usual to be the halves of a broken-up one, as in `pen-is`.
const COMMON_RANK: u32 = 5000;

fn letters_for(c: char) -> Option<&'static str> {
    Some(match c {
        '0' => "o",
        '1' | '|' => "il",
        '!' => "i",
        '3' | '€' => "e",
        '4' => "a",
        '@' => "auo",
        '5' | '$' => "s",
        '6' | '9' => "g",
        '7' | '+' => "t",
        '8' => "b",
        _ => return None,
    })
}

/// A word with digits, stretched letters or umlauts that it should not have.
pub fn odd(word: &str, lexicon: &Lexicon) -> Option<String> {
    let letters = word.chars().filter(|c| c.is_alphabetic()).count();
    if letters == 0 || word.len() > 4 * LONGEST_WORD {
        return None;
    }
    if word.contains(|c: char| c.is_ascii_digit()) {
        return likeliest(word, lexicon).filter(|_| !is_number_or_model(word, letters));
    }
    let runs = runs(word);
    if runs.iter().any(|&(_, length)| length > 2) {
        let shortened = runs
            .iter()
            .flat_map(|&(c, length)| std::iter::repeat_n(c, length.min(2)));
        return likeliest(word, lexicon).or_else(|| Some(shortened.collect()));
    }
    if lexicon.rank(word).is_some() {
        return None;
    }
    let bare = word.replace('ä', "a").replace('ö', "o").replace('ü', "u");
    lexicon.rank(&bare).map(|_| bare)
}

/// `a55`, `5h17`, `10s`, `4th`, `mp3`
fn is_number_or_model(word: &str, letters: usize) -> bool {
    let digits = word.chars().filter(char::is_ascii_digit).count();
    let is_short = letters + digits <= 3;
    let has_unit = ["st", "nd", "rd", "th", "am", "pm", "s", "k", "m", "h", "er"]
        .contains(&word.trim_start_matches(|c: char| c.is_ascii_digit()));
    has_unit
        || letters == 1 && digits > 1 && word.len() < 5
        || is_short && word.ends_with(char::is_numeric)
}

/// A word with signs for letters.
pub fn signed(word: &str, lexicon: &Lexicon) -> Option<String> {
    if word.len() > LONGEST_WORD || !word.contains(char::is_alphabetic) {
        return None;
    }
    if word.contains(['*', '#']) {
        return starred(word, lexicon);
    }
    // A leading `@` is more often a mention, and `$` a variable, than a letter.
    let must_be_rude = word.starts_with(['@', '$', '!', '|']) || word.len() < 4;
    likeliest(word, lexicon).filter(|reading| !must_be_rude || lexicon.is_rude(reading))
}

fn starred(word: &str, lexicon: &Lexicon) -> Option<String> {
    let blanks = word.matches(['*', '#']).count();
    let length = word.chars().count();
    // One closing star marks a footnote or a correction.
    if length < 3 || blanks == 1 && word.ends_with(['*', '#']) {
        return None;
    }
    let fits = |(written, letter): (char, char)| {
        matches!(written, '*' | '#')
            || written == letter
            || letters_for(written).is_some_and(|letters| letters.contains(letter))
    };
    let mut rude = lexicon.rude_words();
    let found = rude
        .find(|rude| word.chars().zip(rude.chars()).all(fits) && rude.chars().count() == length);
    found.map(Into::into).or_else(|| {
        // With one blank, enough of a longer word is left to tell it, rude or not.
        let (start, end) = word.split_once('*').filter(|_| blanks == 1 && length > 4)?;
        let readings = ('a'..='z').map(|letter| format!("{start}{letter}{end}"));
        let known = readings.filter_map(|reading| Some((lexicon.rank(&reading)?, reading)));
        known
            .min()
            .filter(|_| !start.is_empty())
            .map(|(_, reading)| reading)
    })
}

/// Single letters that stood apart: one word, or several without a mark between them.
pub fn spaced(letters: &str, lexicon: &Lexicon) -> Option<String> {
    let alphabetic = letters.chars().filter(|c| c.is_alphabetic()).count();
    if alphabetic < 3 {
        return None;
    }
    if let Some(word) = likeliest(letters, lexicon) {
        return (alphabetic > 3 || lexicon.is_rude(&word)).then_some(word);
    }
    (alphabetic > 4).then(|| segmented(letters, lexicon).unwrap_or_else(|| letters.into()))
}

/// The most usual words that spell `letters`.
fn segmented(letters: &str, lexicon: &Lexicon) -> Option<String> {
    // By end position: the cost of the best split so far, and its text.
    let mut best: Vec<Option<(f32, String)>> = vec![None; letters.len() + 1];
    best[0] = Some((0.0, String::new()));
    for end in 1..=letters.len() {
        let splits = (0..end).filter_map(|start| {
            let (cost, words) = best[start].as_ref()?;
            let word = letters.get(start..end)?;
            let rank = lexicon
                .rank(word)
                .filter(|&rank| word.len() > 2 || rank < 150)?;
            Some((cost + (10.0 * rank as f32 + 30.0).ln(), words, word))
        });
        let cheapest = splits.min_by(|a, b| a.0.total_cmp(&b.0));
        best[end] = cheapest.map(|(cost, words, word)| (cost, format!("{words} {word}")));
    }
    best.pop()?.map(|(_, words)| words)
}

/// A rude word with dots or dashes put into it.
pub fn broken(parts: &[&str], lexicon: &Lexicon) -> Option<String> {
    let is_common =
        |part: &&str| part.len() > 1 && lexicon.rank(part).is_some_and(|rank| rank < COMMON_RANK);
    let word = parts.concat();
    (word.len() > 3 && lexicon.is_rude(&word) && !parts.iter().all(is_common)).then_some(word)
}

/// The most usual known word that digits, signs and stretched letters can stand for.
fn likeliest(word: &str, lexicon: &Lexicon) -> Option<String> {
    let mut readings = vec![String::new()];
    for (c, length) in runs(word) {
        let own = c.to_string();
        let letters = letters_for(c).unwrap_or(&own);
        let lengths = if length > 2 { 1..=2 } else { length..=length };
        let endings: Vec<String> = (letters.chars())
            .flat_map(|letter| {
                lengths
                    .clone()
                    .map(move |length| letter.to_string().repeat(length))
            })
            .collect();
        readings = (readings.iter())
            .flat_map(|start| endings.iter().map(move |ending| format!("{start}{ending}")))
            .take(MOST_READINGS)
            .collect();
    }
    let known = readings.into_iter().filter_map(|reading| {
        // Who stretches `ass` does not mean `as`.
        let rank = lexicon.rank(&reading)?;
        let favour = if reading.len() > 2 && lexicon.is_rude(&reading) {
            50
        } else {
            1
        };
        Some((rank / favour, reading))
    });
    known.min().map(|(_, reading)| reading)
}

/// Each character with the number of times that it comes in a row.
fn runs(word: &str) -> Vec<(char, usize)> {
    let chars: Vec<char> = word.chars().collect();
    chars
        .chunk_by(|a, b| a == b)
        .map(|run| (run[0], run.len()))
        .collect()
}
