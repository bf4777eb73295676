//! Splits folded text into words, punctuation, emoji and addresses.

use std::ops::Range;

use xxhash_rust::xxh3::xxh3_64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Word,
    /// A word that may be a disguise: it has a digit, a non-ASCII letter or one letter thrice.
    OddWord,
    /// One ASCII sign, or a run of the same.
    Punctuation,
    /// One emoji or other sign, or a run of the same.
    Symbol,
    Address,
}

impl Kind {
    pub fn is_word(self) -> bool {
        matches!(self, Self::Word | Self::OddWord)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub start: usize,
    pub end: usize,
    /// Of the spelling.
    pub hash: u32,
    pub kind: Kind,
}

impl Token {
    pub fn span(&self) -> Range<usize> {
        self.start..self.end
    }

    pub fn spelling<'a>(&self, folded: &'a str) -> &'a str {
        let written = &folded[self.span()];
        match self.kind {
            Kind::Word | Kind::OddWord => written,
            Kind::Punctuation | Kind::Symbol => &written[..written.ceil_char_boundary(1)],
            Kind::Address => "url",
        }
    }
}

pub fn hash(spelling: &str) -> u32 {
    xxh3_64(spelling.as_bytes()) as u32
}

pub fn split(folded: &str) -> Vec<Token> {
    let mut tokens = Vec::with_capacity(folded.len() / 4 + 1);
    let mut start = 0;
    while let Some(first) = folded[start..].chars().next() {
        if first.is_whitespace() {
            start += first.len_utf8();
            continue;
        }
        let (length, kind) = measure(&folded[start..], first);
        let mut token = Token {
            start,
            end: start + length,
            hash: 0,
            kind,
        };
        token.hash = hash(token.spelling(folded));
        tokens.push(token);
        start += length;
    }
    tokens
}

/// The length and kind of the token that `rest` starts with.
#[inline]
fn measure(rest: &str, first: char) -> (usize, Kind) {
    if !first.is_alphanumeric() {
        let kind = if first.is_ascii() {
            Kind::Punctuation
        } else {
            Kind::Symbol
        };
        return (rest.len() - rest.trim_start_matches(first).len(), kind);
    }
    let (length, kind) = measure_word(rest);
    let is_address = match rest.as_bytes().get(length) {
        Some(b':') => rest.starts_with("https://") || rest.starts_with("http://"),
        Some(b'.') => rest.starts_with("www."),
        _ => false,
    };
    if is_address {
        let ends_address = |c: char| c.is_whitespace() || matches!(c, ')' | ']' | '>' | '"');
        return (rest.find(ends_address).unwrap_or(rest.len()), Kind::Address);
    }
    (length, kind)
}

#[inline]
fn measure_word(rest: &str) -> (usize, Kind) {
    let bytes = rest.as_bytes();
    let (mut length, mut odd, mut last_two) = (0, false, [0; 2]);
    while let Some(&byte @ b'a'..=b'z') = bytes.get(length) {
        odd |= last_two == [byte; 2];
        last_two = [last_two[1], byte];
        length += 1;
    }
    if matches!(bytes.get(length), Some(b'0'..=b'9' | b'A'..=b'Z' | 0x80..)) {
        let tail = &rest[length..];
        let more = tail
            .find(|c: char| !c.is_alphanumeric())
            .unwrap_or(tail.len());
        odd |= more > 0;
        length += more;
    }
    (length, if odd { Kind::OddWord } else { Kind::Word })
}
