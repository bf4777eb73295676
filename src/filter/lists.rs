//! Matches the words and authors that a reader always or never hides.

use rustc_hash::FxHashMap;

use crate::text::Kind;
use crate::{Lists, Settings, Text};

#[derive(Clone, Default)]
pub(super) struct ListMatcher {
    /// Whether to hide, by [`plain_name`].
    authors: FxHashMap<String, bool>,
    /// By first term.
    phrases: FxHashMap<String, Vec<Phrase>>,
}

#[derive(Clone)]
struct Phrase {
    further_terms: Vec<String>,
    hide: bool,
}

impl ListMatcher {
    pub fn new(settings: &Settings) -> Self {
        let mut matcher = Self::default();
        for (author, hide) in entries(&settings.authors) {
            matcher.authors.insert(plain_name(author), hide);
        }
        matcher.authors.remove("");
        for (phrase, hide) in entries(&settings.words) {
            let text = with_addresses_spelt_out(phrase);
            let mut terms = text.terms().map(str::to_owned);
            if let Some(first) = terms.next() {
                matcher.phrases.entry(first).or_default().push(Phrase {
                    further_terms: terms.collect(),
                    hide,
                });
            }
        }
        matcher
    }

    pub fn has_words(&self) -> bool {
        !self.phrases.is_empty()
    }

    /// Whether to hide this author's comments, if a list says.
    pub fn author(&self, name: &str) -> Option<bool> {
        if self.authors.is_empty() {
            return None;
        }
        self.authors.get(&plain_name(name)).copied()
    }

    /// Whether to hide a comment for its words, if a list says. `forms` are its normalised forms.
    pub fn words(&self, raw: &str, forms: &[&Text]) -> Option<bool> {
        if !self.has_words() {
            return None;
        }
        let verdicts = forms.iter().map(|text| {
            if text
                .tokens()
                .iter()
                .any(|token| token.kind == Kind::Address)
            {
                let spelt_out = self.verdict(&with_addresses_spelt_out(raw));
                return spelt_out.max(self.verdict(text));
            }
            self.verdict(text)
        });
        verdicts.max().flatten()
    }

    fn verdict(&self, text: &Text) -> Option<bool> {
        let tokens = text.tokens();
        let starts = tokens.iter().enumerate();
        let matches = starts
            .filter(|(_, token)| token.kind != Kind::Address)
            .flat_map(|(at, token)| {
                let phrases = self.phrases.get(text.spelling(token)).into_iter().flatten();
                phrases.filter(move |phrase| {
                    let mut rest = tokens[at + 1..].iter();
                    phrase.further_terms.iter().all(|term| {
                        // "shut up" also matches "shut-up" and "shut, up".
                        let next = rest.by_ref().take(SKIPPED_SIGNS + 1).find(|token| {
                            token.kind != Kind::Punctuation || text.spelling(token) == term
                        });
                        next.is_some_and(|token| text.spelling(token) == term)
                    })
                })
            });
        matches.map(|phrase| phrase.hide).max()
    }
}

/// The most punctuation marks that may stand between two words of a phrase.
const SKIPPED_SIGNS: usize = 3;

/// Those that hide come last, so that they win.
fn entries(lists: &Lists) -> impl Iterator<Item = (&String, bool)> {
    let shown = lists.show.iter().map(|entry| (entry, false));
    shown.chain(lists.hide.iter().map(|entry| (entry, true)))
}

fn plain_name(name: &str) -> String {
    let lower = name.trim().to_lowercase();
    let prefixes = ["@", "u/", "/u/"].into_iter();
    let bare = prefixes
        .filter_map(|prefix| lower.strip_prefix(prefix))
        .next();
    bare.unwrap_or(&lower).to_owned()
}

/// The models read every address as one term, but a list may name a host.
fn with_addresses_spelt_out(raw: &str) -> Text {
    let starts = ["https://", "http://", "www."].into_iter();
    Text::new(&starts.fold(raw.to_ascii_lowercase(), |text, start| {
        text.replace(start, " ")
    }))
}
