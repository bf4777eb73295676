//! Asks a new reader "show or hide?", and tells them where they stand.

use serde::Serialize;

use super::Filter;
use crate::{Answer, Result, Source, Standing, Text};

/// Asking again is a courtesy; more often than this it becomes an argument.
const MOST_ASKED_AGAIN: usize = 2;

/// A comment for the reader to show or hide.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Question {
    /// The comment.
    pub text: String,
    /// The reader has answered it before, against the run of their other answers.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub again: bool,
}

impl Filter {
    /// The question that would teach most, or `None` when there is little left to learn. `skip`
    /// holds the texts that the reader passed over.
    ///
    /// ```
    /// # use softpedal::{Filter, Pack, Source};
    /// # let mut filter = Filter::new();
    /// # filter.add_pack(Pack::from_bytes(&std::fs::read("models/en.pack")?)?);
    /// while let Some(question) = filter.next_question("en", &[])? {
    ///     filter.label(&question.text, true, Source::Deck)?;
    /// }
    /// assert!(filter.standing("en")?.stricter_than > 0.5);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn next_question(&self, language: &str, skip: &[String]) -> Result<Option<Question>> {
        let loaded = self.packs.get(language)?;
        let (pack, language) = (&loaded.pack, loaded.pack.info.language.as_str());
        let skipped: Vec<_> = skip.iter().map(|text| Text::new(text).key()).collect();
        let (cards, candidates): (Vec<_>, Vec<_>) = (pack.deck.iter().zip(loaded.assessed_cards()))
            .filter(|(_, card)| {
                self.answers.get(card.key).is_none() && !skipped.contains(&card.key)
            })
            .map(|(card, assessed)| (card, assessed.assessment))
            .unzip();
        let next = self
            .reader()
            .next_question(language, &pack.priors, &candidates);
        let fresh = next.map(|position| (&cards[position].text, false));
        let chosen = fresh.or_else(|| Some((&self.likely_slip(language, &skipped)?.text, true)));
        Ok(chosen.map(|(text, again)| Question {
            text: text.clone(),
            again,
        }))
    }

    /// Where this reader stands among the raters of a language.
    pub fn standing(&self, language: &str) -> Result<Standing> {
        let pack = self.pack(language)?;
        Ok(self.reader().standing(&pack.info.language, &pack.priors))
    }

    fn likely_slip(&self, language: &str, skipped: &[u64]) -> Option<&Answer> {
        let was_asked = |answer: &Answer| {
            answer.source == Source::Deck && answer.language.as_deref() == Some(language)
        };
        let asked_again = self
            .answers()
            .filter(|answer| was_asked(answer) && answer.confirmed);
        if asked_again.count() >= MOST_ASKED_AGAIN {
            return None;
        }
        (self.reader().contradictions().iter())
            .filter_map(|&position| self.readings().nth(position))
            .filter(|(entry, _)| !skipped.contains(&entry.key))
            .map(|(entry, _)| &entry.answer)
            .find(|answer| was_asked(answer) && !answer.confirmed)
    }
}
