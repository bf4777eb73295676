//! The terms of a comment, without stop words.

use std::collections::HashSet;

use rust_stemmers::Algorithm;
use softpedal::Text;

use crate::terminal;

const ALGORITHMS: [(&str, Algorithm); 12] = [
    ("da", Algorithm::Danish),
    ("de", Algorithm::German),
    ("en", Algorithm::English),
    ("es", Algorithm::Spanish),
    ("fi", Algorithm::Finnish),
    ("fr", Algorithm::French),
    ("it", Algorithm::Italian),
    ("nl", Algorithm::Dutch),
    ("no", Algorithm::Norwegian),
    ("pt", Algorithm::Portuguese),
    ("ru", Algorithm::Russian),
    ("sv", Algorithm::Swedish),
];

pub struct Stemmer {
    snowball: Option<rust_stemmers::Stemmer>,
    stop_words: HashSet<String>,
}

impl Stemmer {
    pub fn new(language: &str) -> Self {
        let algorithm = ALGORITHMS.iter().find(|(tag, _)| *tag == language);
        if algorithm.is_none() {
            terminal::tell(format_args!(
                "note: words in the language {language:?} are not stemmed"
            ));
        }
        let listed = Text::new(&stop_words::lookup(language).unwrap_or_default().join(" "));
        Self {
            snowball: algorithm.map(|&(_, algorithm)| rust_stemmers::Stemmer::create(algorithm)),
            stop_words: listed.words().map(str::to_owned).collect(),
        }
    }

    /// Each stem, and each two in a row.
    pub fn stems_and_pairs(&self, text: &Text) -> Vec<String> {
        let stem = |word| match &self.snowball {
            Some(snowball) => snowball.stem(word).into_owned(),
            None => String::from(word),
        };
        let mut terms: Vec<_> = self.content_words(text).map(stem).collect();
        let pairs: Vec<_> = terms.windows(2).map(|pair| pair.join(" ")).collect();
        terms.extend(pairs);
        terms
    }

    /// Each run of three to five letters, as in fastText, with `<` and `>` around a word.
    pub fn letter_groups(&self, text: &Text) -> Vec<String> {
        let mut groups = Vec::new();
        for word in self.content_words(text) {
            let letters: Vec<_> = format!("<{word}>").chars().collect();
            groups.extend(
                (3..=5)
                    .flat_map(|length| letters.windows(length))
                    .map(String::from_iter),
            );
        }
        groups
    }

    /// Unlike [`Text::words`], this keeps a term for each address, which gives advertisements away.
    fn content_words<'a>(&self, text: &'a Text) -> impl Iterator<Item = &'a str> {
        let words = text
            .terms()
            .filter(|term| term.contains(char::is_alphanumeric));
        words.filter(|word| !self.stop_words.contains(*word))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stop_words_go_and_endings_fall() {
        let terms = Stemmer::new("de")
            .stems_and_pairs(&Text::new("Für die kleinen Kinder: https://example.org/a"));
        assert_eq!(terms, ["klein", "kind", "url", "klein kind", "kind url"]);
    }
}
