//! Chooses the pack for a text. Statistical detectors guess wildly at three words, so common
//! words vote first, and the detector speaks only where they leave doubt.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::{Text, fold::is_latin};

/// Beyond this, spelling no longer counts: other languages would gather votes by chance.
const FEW_WORDS: f32 = 4.0;

/// The one of `supported` that `text` is written in. `page_hint`, the language of the page around
/// it, settles what the text leaves open.
pub fn choose_language<'a>(
    text: &Text,
    supported: &[&'a str],
    page_hint: Option<&str>,
) -> Option<&'a str> {
    let find = |code: &str| supported.iter().copied().find(|&language| language == code);
    let words = text.words().filter(|word| is_telling(word)).count() as f32;
    if words == 0.0 {
        return page_hint
            .and_then(find)
            .or_else(|| find("en"))
            .or(supported.first().copied());
    }
    let votes = COMMON_WORDS.votes(text);
    let (leader, most) = votes[0];
    // One word of another language is often a name or slang.
    let is_enough = most > 1.0 || find(leader).is_some();
    if is_enough && most >= 0.2 * words && most >= 2.0 * votes[1].1 && most > text.accents as f32 {
        return find(leader);
    }
    let guess = detect(&text.folded);
    let latin = text
        .words()
        .filter(|word| is_telling(word) && word.starts_with(is_latin));
    if (latin.count() as f32) < words / 2.0 {
        return find(guess).or_else(|| page_hint.and_then(find).filter(|&code| !is_listed(code)));
    }
    let bonus = |applies: bool, size: f32| f32::from(applies) * size;
    let merits = votes.into_iter().map(|(language, count)| {
        let merit = count
            + bonus(language == guess, 0.1 * words)
            // The detector takes short German for its kin.
            + bonus(language == "de" && matches!(guess, "nl" | "sv"), 0.1)
            + bonus(Some(language) == page_hint, 0.6)
            + bonus(find(language).is_some(), 0.75)
            + bonus(
                words <= FEW_WORDS,
                0.25 * typical_words(text, language) as f32,
            );
        (language, merit)
    });
    let (leader, most) = merits.rev().max_by(|a, b| a.1.total_cmp(&b.1))?;
    let is_clear = most > 0.3 + 0.14 * words + 0.5 * text.accents as f32;
    let unlisted = supported.iter().copied().find(|&code| !is_listed(code));
    find(leader).filter(|_| is_clear).or(unlisted)
}

/// Single letters are left out: they may be a word that is spaced out.
fn is_telling(word: &str) -> bool {
    word.len() > 1 && word.contains(char::is_alphabetic)
}

/// The words with a spelling that tells English from German.
fn typical_words(text: &Text, language: &str) -> usize {
    let spellings: &[&str] = match language {
        "en" => &["th", "wh", "sh", "y", "ing", "oo", "ea", "ow", "ou"],
        "de" => &[
            "ä", "ö", "ü", "sch", "cht", "ung", "ei", "tz", "zu", "ige", "ver", "kr", "hl", "eu",
            "haft", "lich",
        ],
        _ => return 0,
    };
    let is_typical = |word: &&str| spellings.iter().any(|spelling| word.contains(spelling));
    text.words()
        .take(FEW_WORDS as usize)
        .filter(is_typical)
        .count()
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
