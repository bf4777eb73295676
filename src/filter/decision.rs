//! The way of a comment: normalise, choose the language, assess, score for the reader, apply rules.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::{Serialize, Serializer};

use super::answers::Entry;
use super::{Comment, Filter, verdict};
use crate::{Assessment, Category, Pack, Result, Text, profile, sigmoid};

/// What a [`Filter`] says about one comment.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Decision {
    /// Whether to hide it.
    pub hide: bool,
    /// The chance that this reader wants it hidden: 0 or 1 where a mark or a list decides.
    pub score: f32,
    /// The chance that an unknown reader wants it hidden.
    pub crowd: f32,
    /// `None` where unsupported. Only a mark or a list can hide such a comment.
    pub language: Option<String>,
    /// The chance of each category that the language's pack offers.
    pub categories: BTreeMap<Category, f32>,
    /// `None` unless it is hidden.
    pub reason: Option<Reason>,
}

/// Why a comment is hidden.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// It is of this kind.
    Category(Category),
    /// Its score is high for this reader, but no category stands out.
    Tone,
    /// The reader marked this text.
    Marked,
    /// It is a near copy of a marked text.
    Similar,
    /// It has a word from the reader's list.
    Word,
    /// Its author is on the reader's list.
    Author,
}

impl Reason {
    /// The name in JSON and in the command's output.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Category(category) => category.name(),
            Self::Tone => "tone",
            Self::Marked => "marked",
            Self::Similar => "similar",
            Self::Word => "word",
            Self::Author => "author",
        }
    }
}

impl Serialize for Reason {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

impl Filter {
    /// Judges one comment for this reader.
    ///
    /// The first of these that applies decides: a mark on this text, the lists of authors, the
    /// lists of words, a mark on a near copy, a category that is always hidden, the score.
    pub fn decide<'a>(&self, comment: impl Into<Comment<'a>>) -> Result<Decision> {
        let comment = comment.into();
        profile::check_comment(comment.text)?;
        let text = Text::new(comment.text);
        let language = (comment.forced_language()).or_else(|| self.packs.choose(&text, &comment));
        let loaded = language.map(|tag| self.packs.find(&tag)).transpose()?;
        let assessed = (loaded.flatten()).map(|loaded| (&*loaded.pack, loaded.pack.assess(&text)));
        let assessed = assessed
            .as_ref()
            .map(|(pack, assessment)| (*pack, assessment));

        let mut decision = assessed.map_or_else(Decision::default, |(pack, assessment)| {
            self.judge(pack, assessment)
        });
        if let Some((hide, reason)) = self.ruling(&comment, &text, assessed) {
            decision.hide = hide;
            decision.score = hide.into();
            decision.reason = hide.then_some(reason);
        }
        Ok(decision)
    }

    /// The decision of the models and the category rules.
    fn judge(&self, pack: &Pack, assessment: &Assessment) -> Decision {
        let info = &pack.info;
        let minded = verdict::without_waived_categories(assessment, &self.settings);
        let score = self.reader().score(&info.language, &pack.priors, &minded);
        let chance = |&category| (category, assessment.categories[category as usize]);
        let mut decision = Decision {
            score,
            crowd: assessment.crowd(),
            language: Some(info.language.clone()),
            categories: info.categories.iter().map(chance).collect(),
            ..Decision::default()
        };
        decision.reason = verdict::reason_to_hide(&decision, pack, &self.settings);
        decision.hide = decision.reason.is_some();
        decision
    }

    /// Whether to hide, where the reader has said so outright.
    fn ruling(
        &self,
        comment: &Comment,
        text: &Text,
        assessed: Option<(&Pack, &Assessment)>,
    ) -> Option<(bool, Reason)> {
        let by_author = || Some((self.lists.author(comment.author?)?, Reason::Author));
        if self.answers.entries().is_empty() && !self.lists.has_words() {
            return by_author();
        }
        if let Some(entry) = self.answers.get(text.key()) {
            return Some((entry.answer.hide, Reason::Marked));
        }
        let plain = assessed.map(|(pack, _)| pack.scorer().lexicon.undisguise(text));
        let forms: &[&Text] = match &plain {
            Some(Cow::Owned(plain)) => &[text, plain],
            _ => &[text],
        };
        let by_word = || Some((self.lists.words(comment.text, forms)?, Reason::Word));
        let by_copy = || {
            let original = forms
                .iter()
                .find_map(|form| self.answers.original_of(form))?;
            let follows = assessed.is_none_or(|(_, copy)| keeps_meaning(original, copy));
            follows.then_some((original.answer.hide, Reason::Similar))
        };
        by_author().or_else(by_word).or_else(by_copy)
    }
}

/// One word can turn a comment around. A copy follows a mark unless it is much milder than a hidden
/// original, or much harsher than a shown one.
fn keeps_meaning(original: &Entry, copy: &Assessment) -> bool {
    const MOST_DRIFT: f32 = 0.3;
    original.reading.as_ref().is_none_or(|reading| {
        let harsher_by = copy.crowd() - sigmoid(reading.logit);
        (if original.answer.hide {
            -harsher_by
        } else {
            harsher_by
        }) <= MOST_DRIFT
    })
}
