//! What the npm package calls. It is no API of its own: `js/` checks the arguments first.
//!
//! Batches cross as flat arrays. Everything rarer crosses as JSON.

mod batch;
mod failure;
mod fetch;
mod pack_file;
mod settings;
mod tables;

use std::cell::Cell;

use js_sys::Uint8Array;
use serde::Serialize;
use serde_json::json;
use wasm_bindgen::prelude::*;

pub use failure::Failure;
pub use fetch::{fetch_pack, pack_body};
pub use tables::{crowd_figures, read_table};

use crate::{Category, Comment, Error, Filter, Pack, Profile, Source};

type Result<T> = std::result::Result<T, Failure>;

/// A [lazy](Filter::lazy) filter. A method that gives nothing needs the [`wanted_pack`] first.
///
/// [`wanted_pack`]: Self::wanted_pack
#[wasm_bindgen]
pub struct CoreFilter {
    filter: Filter,
    wanted_pack: Cell<String>,
}

#[allow(missing_docs, reason = "the methods are those of `Filter`")]
#[wasm_bindgen]
impl CoreFilter {
    #[wasm_bindgen(constructor)]
    pub fn new(languages: Vec<String>) -> Self {
        Self {
            filter: Filter::lazy(languages.iter().map(String::as_str)),
            wanted_pack: Cell::default(),
        }
    }

    #[wasm_bindgen(js_name = wantedPack)]
    pub fn wanted_pack(&self) -> String {
        self.wanted_pack.take()
    }

    pub fn languages(&self) -> Vec<String> {
        self.filter.languages().map(str::to_owned).collect()
    }

    #[wasm_bindgen(js_name = hasPack)]
    pub fn has_pack(&self, language: &str) -> bool {
        self.filter.pack(language).is_ok()
    }

    /// Refuses a pack that is not for `language`, if one is given.
    #[wasm_bindgen(js_name = addPack)]
    pub fn add_pack(&mut self, file: &Uint8Array, language: Option<String>) -> Result<String> {
        let pack = Pack::from_file(file)?;
        if language.is_some_and(|language| language != pack.info.language) {
            let problem = format!("it is a pack for {:?}", pack.info.language);
            return Err(Failure::invalid(problem));
        }
        let info = describe(&pack);
        self.filter.add_pack(pack);
        Ok(info)
    }

    #[wasm_bindgen(js_name = packInfo)]
    pub fn pack_info(&self, language: &str) -> Result<Option<String>> {
        self.unless_pack_needed(self.filter.pack(language).map(describe))
    }

    pub fn label(
        &mut self,
        text: &str,
        hide: bool,
        from_deck: Option<bool>,
        language: Option<String>,
        page_language: Option<String>,
    ) -> Result<()> {
        let comment = Comment {
            language: language.as_deref(),
            page_language: page_language.as_deref(),
            ..Comment::new(text)
        };
        let source = from_deck.map(|from_deck| {
            if from_deck {
                Source::Deck
            } else {
                Source::Correction
            }
        });
        Ok(self.filter.label(comment, hide, source)?)
    }

    pub fn unlabel(&mut self, text: &str) -> bool {
        self.filter.unlabel(text)
    }

    pub fn answers(&self) -> String {
        to_json(&self.filter.answers().collect::<Vec<_>>())
    }

    #[wasm_bindgen(js_name = readAnswers)]
    pub fn read_answers(&mut self, most: usize) -> bool {
        self.filter.read_answers(most)
    }

    #[wasm_bindgen(js_name = unreadLanguages)]
    pub fn unread_languages(&self) -> Vec<String> {
        let languages = self.filter.unread_languages();
        languages.into_iter().map(str::to_owned).collect()
    }

    #[wasm_bindgen(js_name = nextQuestion)]
    pub fn next_question(&self, language: &str, skip: Vec<String>) -> Result<Option<String>> {
        let question = self.filter.next_question(language, &skip);
        self.unless_pack_needed(question.map(|question| to_json(&question)))
    }

    pub fn standing(&self, language: &str) -> Result<Option<String>> {
        let Some(pack) = self.unless_pack_needed(self.filter.pack(language))? else {
            return Ok(None);
        };
        let standing = self.filter.standing(language)?;
        let sensitivity = |&category: &Category| {
            (
                category.name().to_owned(),
                json!(standing.sensitivities[category as usize]),
            )
        };
        let categories: serde_json::Map<_, _> =
            pack.info.categories.iter().map(sensitivity).collect();
        Ok(Some(to_json(&json!({
            "answers": self.filter.answers().filter(|answer| answer.language.is_some()).count(),
            "stricterThan": standing.stricter_than,
            "low": standing.low,
            "high": standing.high,
            "line": standing.line,
            "categories": categories,
        }))))
    }

    #[wasm_bindgen(js_name = exportProfile)]
    pub fn export_profile(&self) -> String {
        self.filter.profile().to_json()
    }

    /// The cache comes as bytes, because the glue copies a string letter by letter.
    #[wasm_bindgen(js_name = importProfile)]
    pub fn import_profile(&mut self, bytes: &[u8], cache: Option<Vec<u8>>) -> Result<()> {
        let profile = Profile::from_bytes(bytes)?;
        let cache = cache.and_then(|bytes| String::from_utf8(bytes).ok());
        self.filter.restore(profile, &cache.unwrap_or_default());
        Ok(())
    }

    #[wasm_bindgen(js_name = exportCache)]
    pub fn export_cache(&self) -> String {
        self.filter.export_cache()
    }

    pub fn reset(&mut self) {
        self.filter.set_profile(Profile::default());
    }
}

impl CoreFilter {
    fn unless_pack_needed<T>(&self, outcome: crate::Result<T>) -> Result<Option<T>> {
        match outcome {
            Err(Error::PackNeeded(language)) => {
                self.wanted_pack.set(language);
                Ok(None)
            }
            other => Ok(Some(other?)),
        }
    }
}

fn describe(pack: &Pack) -> String {
    let mut info = json!(pack.info);
    info["hash"] = format!("{:016x}", pack.hash()).into();
    to_json(&info)
}

fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("its maps have only strings as keys")
}
