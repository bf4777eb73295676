//! Chooses the pack for a text. Statistical detectors guess wildly at three words, so common
//! words vote first, and the detector speaks only where they leave doubt.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::{Text, fold::is_latin};

/// The one of `supported` that `text` is written in. `page_hint`, the language of the page around
/// it, settles what the text leaves open.
pub fn choose_language<'a>(
    text: &Text,
    supported: &[&'a str],
    page_hint: Option<&str>,
) -> Option<&'a str> {
    let find = |code: &str| supported.iter().copied().find(|&language| language == code);
    let words = text
        .words()
        .filter(|word| word.contains(char::is_alphabetic))
        .count() as f32;
    if words == 0.0 {
        return page_hint
            .and_then(find)
            .or_else(|| find("en"))
            .or(supported.first().copied());
    }
    let mut votes = COMMON_WORDS.votes(text);
    let (leader, most) = votes[0];
    if most >= 0.2 * words && most >= 2.0 * votes[1].1 && most > text.accents as f32 {
        return find(leader);
    }
    let guess = detect(&text.folded);
    let latin = text
        .words()
        .filter(|word| word.starts_with(is_latin))
        .count() as f32;
    if latin < words / 2.0 {
        return find(guess).or_else(|| page_hint.and_then(find).filter(|&code| !is_listed(code)));
    }
    for (language, count) in &mut votes {
        *count += if *language == guess { 0.1 * words } else { 0.0 };
        *count += if Some(*language) == page_hint {
            0.6
        } else {
            0.0
        };
        *count += if find(language).is_some() { 0.45 } else { 0.0 };
    }
    let (leader, most) = votes.into_iter().rev().max_by(|a, b| a.1.total_cmp(&b.1))?;
    if most > 0.14 * words + 0.5 * text.accents as f32 {
        find(leader)
    } else {
        supported.iter().copied().find(|&code| !is_listed(code))
    }
}

fn is_listed(code: &str) -> bool {
    COMMON_WORDS.languages.contains(&code)
}

fn detect(text: &str) -> &'static str {
    use whichlang::Lang;
    match whichlang::detect_language(&text[..text.floor_char_boundary(400)]) {
        Lang::Ara => "ar",
        Lang::Cmn => "zh",
        Lang::Deu => "de",
        Lang::Eng => "en",
        Lang::Fra => "fr",
        Lang::Hin => "hi",
        Lang::Ita => "it",
        Lang::Jpn => "ja",
        Lang::Kor => "ko",
        Lang::Nld => "nl",
        Lang::Por => "pt",
        Lang::Rus => "ru",
        Lang::Spa => "es",
        Lang::Swe => "sv",
        Lang::Tur => "tr",
        Lang::Vie => "vi",
    }
}

struct CommonWords {
    languages: Vec<&'static str>,
    /// By word hash, a bit for each language that has the word.
    members: FxHashMap<u32, u32>,
}

static COMMON_WORDS: LazyLock<CommonWords> = LazyLock::new(|| {
    let mut common = CommonWords {
        languages: Vec::new(),
        members: FxHashMap::default(),
    };
    for (language, words) in include_str!("common_words.txt")
        .lines()
        .filter_map(|line| line.split_once(':'))
    {
        for token in Text::new(words).tokens() {
            *common.members.entry(token.hash).or_default() |= 1 << common.languages.len();
        }
        common.languages.push(language);
    }
    common
});

impl CommonWords {
    /// Each language with the number of its words in `text`, most first.
    fn votes(&self, text: &Text) -> Vec<(&'static str, f32)> {
        let mut votes: Vec<_> = self
            .languages
            .iter()
            .map(|&language| (language, 0.0))
            .collect();
        for token in text.tokens() {
            let mut members = self.members.get(&token.hash).copied().unwrap_or(0);
            let share = 1.0 / members.count_ones() as f32;
            while members != 0 {
                votes[members.trailing_zeros() as usize].1 += share;
                members &= members - 1;
            }
        }
        votes.sort_by(|a, b| b.1.total_cmp(&a.1));
        votes
    }
}
