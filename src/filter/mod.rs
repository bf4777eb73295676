//! One reader's filter: their profile, the packs, and what was learnt from both.

mod answers;
mod cache;
mod calibration;
mod comment;
mod copies;
mod decision;
mod learning;
mod lists;
mod packs;
mod verdict;

use std::sync::{Arc, OnceLock};

pub use calibration::Question;
pub use comment::{Comment, primary_tag};
pub use decision::{Decision, Reason};

use crate::{Answer, Pack, Profile, Reader, Result, Settings, Source, Text, profile};
use answers::Answers;
use lists::ListMatcher;
use packs::Packs;

/// Decides which comments one reader wants hidden, and learns from their answers.
///
/// Deciding takes `&self`, so any number of threads can share a filter. Clones share their packs.
///
/// ```
/// use softpedal::{Filter, Pack, Reason, Source};
///
/// let mut filter = Filter::new();
/// filter.add_pack(Pack::from_bytes(&std::fs::read("models/en.pack")?)?);
/// assert!(filter.decide("Shut up, you stupid idiot.")?.hide);
/// assert!(!filter.decide("Thanks, that helped.")?.hide);
///
/// filter.label("Who is still watching this?", true, Source::Correction)?;
/// assert_eq!(filter.decide("who is still watching this")?.reason, Some(Reason::Marked));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Default)]
pub struct Filter {
    packs: Packs,
    settings: Settings,
    lists: ListMatcher,
    answers: Answers,
    /// Fitted when first needed, so that a run of changes costs one fit.
    reader: OnceLock<Reader>,
    /// Whether answers wait for [`Filter::read_answers`].
    is_lazy: bool,
}

impl Filter {
    /// A filter with no packs and an empty profile.
    pub fn new() -> Self {
        Self::default()
    }

    /// A filter for a host that fetches packs on demand and must stay responsive.
    ///
    /// A call that needs one of `languages` before its pack is added fails with
    /// [`Error::PackNeeded`](crate::Error::PackNeeded). Marks apply at once, but an answer teaches
    /// the reader model only when [`read_answers`](Self::read_answers) has reached it.
    pub fn lazy<'a>(languages: impl IntoIterator<Item = &'a str>) -> Self {
        Self {
            packs: Packs::expecting(languages),
            is_lazy: true,
            ..Self::default()
        }
    }

    /// Adds a language, or replaces its pack. All answers are kept, and read with the new pack.
    pub fn add_pack(&mut self, pack: impl Into<Arc<Pack>>) {
        let pack = pack.into();
        let language = pack.info.language.clone();
        let is_new_language = !self.languages().any(|known| known == language);
        self.packs.add(pack);
        if is_new_language {
            (self.answers).fill_in_languages(|text| self.packs.choose(text, &Comment::default()));
        }
        self.drop_stale_text_terms();
        self.catch_up();
    }

    /// The supported languages, in alphabetical order.
    pub fn languages(&self) -> impl Iterator<Item = &str> {
        self.packs.languages()
    }

    /// The pack for a language tag such as `en` or `de-AT`.
    pub fn pack(&self, language: &str) -> Result<&Pack> {
        Ok(&self.packs.get(language)?.pack)
    }

    /// The answers and settings, to store or to give to another filter.
    pub fn profile(&self) -> Profile {
        Profile {
            settings: self.settings.clone(),
            answers: self.answers().cloned().collect(),
        }
    }

    /// Replaces all answers and settings.
    pub fn set_profile(&mut self, profile: Profile) {
        self.replace_profile(profile);
        self.catch_up();
    }

    /// The reader's answers, oldest first.
    pub fn answers(&self) -> impl ExactSizeIterator<Item = &Answer> {
        self.answers.entries().iter().map(|entry| &entry.answer)
    }

    /// The dial, the rules and the lists.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Replaces the settings.
    pub fn configure(&mut self, settings: Settings) -> Result<()> {
        settings.check()?;
        self.apply(settings);
        Ok(())
    }

    /// Records that the reader wants a comment hidden, or shown. The last answer to a text stands.
    ///
    /// With `None` for `source`, a text of the calibration deck counts as [`Source::Deck`] and any
    /// other as [`Source::Correction`].
    pub fn label<'a>(
        &mut self,
        comment: impl Into<Comment<'a>>,
        hide: bool,
        source: impl Into<Option<Source>>,
    ) -> Result<()> {
        let (comment, source) = (comment.into(), source.into());
        profile::check_comment(comment.text)?;
        let text = Text::new(comment.text);
        let language = (comment.forced_language())
            .or_else(|| self.packs.language_of_card(comment.text))
            .or_else(|| self.packs.choose(&text, &comment));
        let answer = Answer {
            text: comment.text.to_owned(),
            hide,
            language,
            source: source.unwrap_or(Source::Correction),
            confirmed: false,
        };
        self.answers.record(answer, &text, source.is_none())?;
        self.reader.take();
        self.catch_up();
        Ok(())
    }

    /// Takes back the answer to a text, and tells whether there was one.
    pub fn unlabel(&mut self, text: &str) -> bool {
        let was_answered = self.answers.remove(Text::new(text).key());
        if was_answered {
            self.reader.take();
        }
        was_answered
    }

    fn replace_profile(&mut self, profile: Profile) {
        self.apply(profile.settings);
        self.answers = Answers::new(profile.answers);
        self.reader.take();
    }

    fn apply(&mut self, settings: Settings) {
        self.lists = ListMatcher::new(&settings);
        self.settings = settings;
    }
}
