//! A filter's languages and their packs.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use super::comment::{Comment, primary_tag};
use crate::{Assessment, Card, Error, Pack, Result, Text, card_assessment, choose_language};

/// By language. `None` is a pack that the host can fetch but has not added yet.
#[derive(Clone, Default)]
pub(super) struct Packs(BTreeMap<String, Option<Loaded>>);

#[derive(Clone)]
pub(super) struct Loaded {
    pub pack: Arc<Pack>,
    /// Only calibration needs these, so a cold start does not pay for them.
    cards: OnceLock<Vec<AssessedCard>>,
}

#[derive(Clone)]
pub(super) struct AssessedCard {
    pub key: u64,
    pub assessment: Assessment,
}

impl Packs {
    pub fn expecting<'a>(languages: impl IntoIterator<Item = &'a str>) -> Self {
        let tags = languages.into_iter().filter_map(primary_tag);
        Self(tags.map(|tag| (tag, None)).collect())
    }

    pub fn add(&mut self, pack: Arc<Pack>) {
        let (language, cards) = (pack.info.language.clone(), OnceLock::new());
        self.0.insert(language, Some(Loaded { pack, cards }));
    }

    pub fn languages(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    pub fn at_hand(&self, language: &str) -> Option<&Loaded> {
        self.0.get(language)?.as_ref()
    }

    /// The pack for a primary tag, or nothing if the language is unsupported.
    pub fn find(&self, language: &str) -> Result<Option<&Loaded>> {
        match self.0.get(language) {
            Some(None) => Err(Error::PackNeeded(language.to_owned())),
            found => Ok(found.and_then(Option::as_ref)),
        }
    }

    /// The pack for any tag of a supported language.
    pub fn get(&self, tag: &str) -> Result<&Loaded> {
        let language = primary_tag(tag).unwrap_or_default();
        self.find(&language)?
            .ok_or_else(|| Error::UnsupportedLanguage {
                language,
                supported: self.0.keys().cloned().collect(),
            })
    }

    /// The supported language that the text looks like.
    pub fn choose(&self, text: &Text, comment: &Comment) -> Option<String> {
        let supported: Vec<_> = self.languages().collect();
        let page_language = comment.page_language.and_then(primary_tag);
        choose_language(text, &supported, page_language.as_deref()).map(str::to_owned)
    }

    pub fn language_of_card(&self, text: &str) -> Option<String> {
        let mut packs = self.0.values().flatten();
        let owner = packs.find(|loaded| loaded.card(text).is_some())?;
        Some(owner.pack.info.language.clone())
    }
}

impl Loaded {
    pub fn card(&self, text: &str) -> Option<&Card> {
        self.pack.deck.iter().find(|card| card.text == text)
    }

    /// In the order of the deck.
    pub fn assessed_cards(&self) -> &[AssessedCard] {
        let assess = |card: &Card| AssessedCard {
            key: Text::new(&card.text).key(),
            assessment: card_assessment(&self.pack, card),
        };
        self.cards
            .get_or_init(|| self.pack.deck.iter().map(assess).collect())
    }
}
