//! From what a person typed to the tokens that the models read.

mod disguise;
mod fold;
mod language;
mod lexicon;
mod tokens;
mod word_pieces;

pub use language::choose_language;
pub use lexicon::Lexicon;
pub(crate) use tokens::{Kind, Token};
pub use word_pieces::WordPieces;
use xxhash_rust::xxh3::xxh3_64;

/// A comment in lower case, without invisible characters, styled letters and accents, in tokens.
///
/// ```
/// let text = softpedal::Text::new("𝕳𝖊𝖑\u{200d}𝖑𝖔, Wоrld!!");
/// assert_eq!(text.words().collect::<Vec<_>>(), ["hello", "world"]);
/// assert_eq!(text.key(), softpedal::Text::new("hello world").key());
/// ```
#[derive(Clone, Debug)]
pub struct Text {
    folded: String,
    tokens: Vec<Token>,
    /// Accents that folding dropped, which speak against English and German.
    accents: usize,
}

impl Text {
    /// Normalises `raw`, in time linear in its length.
    pub fn new(raw: &str) -> Self {
        let (folded, accents) = fold::fold(raw);
        Self::from_folded(folded, accents)
    }

    fn from_folded(folded: String, accents: usize) -> Self {
        let tokens = tokens::split(&folded);
        Self {
            folded,
            tokens,
            accents,
        }
    }

    /// The same for texts that differ only in case, spacing and punctuation.
    pub fn key(&self) -> u64 {
        let content = self
            .tokens
            .iter()
            .filter(|token| token.kind != Kind::Punctuation);
        let content: String = content.map(|token| &self.folded[token.span()]).collect();
        let all_there_is = if content.is_empty() {
            self.folded.trim()
        } else {
            &content
        };
        xxh3_64(all_there_is.as_bytes())
    }

    /// The words and numbers.
    pub fn words(&self) -> impl Iterator<Item = &str> {
        let words = self.tokens.iter().filter(|token| token.kind.is_word());
        words.map(|token| token.spelling(&self.folded))
    }

    /// What the models read: words, numbers, punctuation and emoji, with `url` for each address.
    pub fn terms(&self) -> impl ExactSizeIterator<Item = &str> {
        self.tokens.iter().map(|token| token.spelling(&self.folded))
    }

    pub(crate) fn tokens(&self) -> &[Token] {
        &self.tokens
    }

    pub(crate) fn spelling(&self, token: &Token) -> &str {
        token.spelling(&self.folded)
    }
}
