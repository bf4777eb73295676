//! Finds disguised words and writes them plainly. A reading counts only if the lexicon knows it,
//! so that numbers, names and code stay what they are.

mod readings;

use super::{Kind, Lexicon, Text, Token};

/// Longer runs of signs and letters are code or keys, not words.
const LONGEST_WORD_TOKENS: usize = 12;
const LONGEST_SPACED_RUN: usize = 64;

/// The text without its disguises, if it has any.
pub fn remove(text: &Text, lexicon: &Lexicon) -> Option<Text> {
    let mut plain = String::new();
    let (mut copied, mut at) = (0, 0);
    while at < text.tokens.len() {
        let place = Place {
            folded: &text.folded,
            tokens: &text.tokens,
            at,
            lexicon,
        };
        let found = if place.is_ordinary() {
            None
        } else {
            (place.spaced_out())
                .or_else(|| place.with_signs())
                .or_else(|| place.mention())
                .or_else(|| place.broken_up())
                .or_else(|| place.odd_word())
        };
        let Some((count, reading)) = found else {
            at += 1;
            continue;
        };
        plain.push_str(&text.folded[copied..text.tokens[at].start]);
        plain.push_str(&reading);
        at += count;
        copied = text.tokens[at - 1].end;
    }
    (copied > 0).then(|| Text::from_folded(plain + &text.folded[copied..], text.accents))
}

/// How many tokens a disguise covers, and what they say.
type Found = Option<(usize, String)>;

struct Place<'a> {
    folded: &'a str,
    tokens: &'a [Token],
    at: usize,
    lexicon: &'a Lexicon,
}

impl Place<'_> {
    /// Most tokens are settled here, at the cost of a comparison or two.
    fn is_ordinary(&self) -> bool {
        let token = &self.tokens[self.at];
        match token.kind {
            Kind::Word => {
                let next = self.folded.as_bytes().get(token.end);
                token.end - token.start > 1 && matches!(next, None | Some(b' ' | b',' | b'\''))
            }
            Kind::OddWord => false,
            Kind::Punctuation => !matches!(self.written(token), "@" | "$" | "!" | "|"),
            Kind::Symbol | Kind::Address => true,
        }
    }

    fn written(&self, token: &Token) -> &str {
        &self.folded[token.span()]
    }

    fn span(&self, count: usize) -> &str {
        &self.folded[self.tokens[self.at].start..self.tokens[self.at + count - 1].end]
    }

    fn before(&self) -> &str {
        &self.folded[..self.tokens[self.at].start]
    }

    /// The tokens from here on that touch each other and are words or among `signs`.
    fn touching(&self, signs: &str) -> &[Token] {
        let mut end = self.tokens[self.at].start;
        let belongs = |token: &&Token| {
            let touches = std::mem::replace(&mut end, token.end) == token.start;
            touches && (token.kind.is_word() || signs.contains(token.spelling(self.folded)))
        };
        let rest = self.tokens[self.at..].iter().take(LONGEST_WORD_TOKENS);
        &self.tokens[self.at..self.at + rest.take_while(belongs).count()]
    }

    /// `i d i o t`, `i.d.i.o.t`
    fn spaced_out(&self) -> Found {
        let mut letters = String::new();
        let (mut count, mut end, mut separator) = (0, 0, None);
        for (index, token) in self.tokens[self.at..]
            .iter()
            .enumerate()
            .take(LONGEST_SPACED_RUN)
        {
            let written = self.written(token);
            if index > 0 && matches!(written, "." | "-" | "_" | "*" | "/" | "~") {
                continue;
            }
            let is_letter = token.kind.is_word() || matches!(written, "@" | "$");
            if !is_letter || written.chars().nth(1).is_some() && written != "ss" {
                break;
            }
            if index > 0 {
                let gap = &self.folded[end..token.start];
                if gap.is_empty() || gap != *separator.get_or_insert(gap) {
                    break;
                }
            }
            letters.push_str(written);
            (count, end) = (index + 1, token.end);
        }
        // In "it's a b", the "s" belongs to the word before.
        if count < 3 || self.before().ends_with('\'') {
            return None;
        }
        Some((count, readings::spaced(&letters, self.lexicon)?))
    }

    /// `$h!t`, `f**k`, `f***`
    fn with_signs(&self) -> Found {
        let mut tokens = self.touching(readings::SIGNS);
        let last = self.written(tokens.last()?);
        // A closing `!` is an exclamation, and closing stars may end emphasis.
        let ends_emphasis = last.starts_with('*') && self.before().ends_with('*');
        if last.starts_with(['!', '|']) || ends_emphasis {
            tokens = &tokens[..tokens.len() - 1];
        }
        if tokens.len() < 2 {
            return None;
        }
        Some((
            tokens.len(),
            readings::signed(self.span(tokens.len()), self.lexicon)?,
        ))
    }

    /// `@some_name`: whom a comment answers says nothing about it.
    fn mention(&self) -> Found {
        let starts_word = !self.before().ends_with(char::is_alphanumeric);
        if self.written(&self.tokens[self.at]) != "@" || !starts_word {
            return None;
        }
        let count = self
            .touching("@_.-")
            .iter()
            .rposition(|token| token.kind.is_word())?
            + 1;
        Some((count, "@".into()))
    }

    /// `id.iot`, `fu-ck`
    fn broken_up(&self) -> Found {
        let tokens = self.touching("._-");
        let count = tokens.iter().rposition(|token| token.kind.is_word())? + 1;
        if count < 3 {
            return None;
        }
        let words = tokens.iter().filter(|token| token.kind.is_word());
        let parts: Vec<_> = words.map(|token| self.written(token)).collect();
        Some((count, readings::broken(&parts, self.lexicon)?))
    }

    /// `1d10t`, `idiooot`, `idiöt`
    fn odd_word(&self) -> Found {
        let token = &self.tokens[self.at];
        let is_odd = token.kind == Kind::OddWord;
        Some((
            1,
            is_odd.then(|| readings::odd(self.written(token), self.lexicon))??,
        ))
    }
}
