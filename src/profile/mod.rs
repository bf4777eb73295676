//! A reader's answers and settings, and their stored form.

mod settings;

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

pub use settings::{CategoryRule, CategoryRules, Lists, Settings, SiteChoice, Veil};

use crate::{Error, Result, Source, limits};

const FORMAT: &str = "softpedal-profile";
const VERSION: u64 = 1;
const NOT_UTF_8: &str = "it is not valid UTF-8; save it in that encoding";

/// One "show or hide?" that the reader settled.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Answer {
    /// The comment as the reader saw it.
    pub text: String,
    /// Whether the reader wants it hidden.
    pub hide: bool,
    /// `None` where unsupported: the comment stays as marked, but teaches nothing.
    pub language: Option<String>,
    /// Whether it was a calibration question or a comment that the reader met.
    pub source: Source,
    /// The reader has answered it more than once, so it is not asked again.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub confirmed: bool,
}

impl Answer {
    /// What the text counts towards [`limits::ANSWER_TEXT_BYTES`]: the most that JSON takes for it.
    pub(crate) fn stored_size(&self) -> usize {
        let escaped = self
            .text
            .bytes()
            .filter(|byte| matches!(byte, ..b' ' | b'"' | b'\\'));
        self.text.len() + "u0000".len() * escaped.count()
    }
}

/// Everything that a [`Filter`](crate::Filter) knows about its reader. It is tied to no pack.
///
/// ```
/// use softpedal::{Filter, Profile, Source};
///
/// let mut filter = Filter::new();
/// filter.label("First!", true, Source::Correction)?;
/// let json = filter.profile().to_json();
///
/// let mut elsewhere = Filter::new();
/// elsewhere.set_profile(Profile::from_bytes(json.as_bytes())?);
/// assert!(elsewhere.decide("first")?.hide);
/// # Ok::<(), softpedal::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Profile {
    pub(crate) settings: Settings,
    pub(crate) answers: Vec<Answer>,
}

/// The two fields that every version has, whatever else it holds.
#[derive(Deserialize)]
struct Header {
    format: String,
    version: Option<u64>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored<'a> {
    format: Cow<'a, str>,
    version: u64,
    settings: Cow<'a, Settings>,
    answers: Cow<'a, [Answer]>,
}

impl Profile {
    /// Reads a profile file: UTF-8, or UTF-16 with a byte order mark.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        limits::check("the profile", bytes.len(), limits::PROFILE_BYTES, "bytes")?;
        let (json, _, malformed) = encoding_rs::UTF_8.decode(bytes);
        let stored = match serde_json::from_str::<Stored>(&json) {
            Ok(stored) if stored.format == FORMAT && stored.version == VERSION && !malformed => {
                stored
            }
            // A foreign or newer file must not be called damaged for being unlike this version.
            unusable => {
                check_header(&json)?;
                let problem = unusable.err().filter(|_| !malformed);
                return Err(problem.map_or_else(|| damaged(NOT_UTF_8), damaged));
            }
        };
        let profile = Self {
            settings: stored.settings.into_owned(),
            answers: stored.answers.into_owned(),
        };
        profile.check()?;
        Ok(profile)
    }

    /// The text of a profile file. Equal profiles give equal text.
    pub fn to_json(&self) -> String {
        let stored = Stored {
            format: FORMAT.into(),
            version: VERSION,
            settings: Cow::Borrowed(&self.settings),
            answers: Cow::Borrowed(&self.answers),
        };
        pretty_json(&stored) + "\n"
    }

    /// The answers, oldest first.
    pub fn answers(&self) -> &[Answer] {
        &self.answers
    }

    /// The dial, the rules and the lists.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    fn check(&self) -> Result<()> {
        self.settings.check().map_err(|error| match error {
            Error::InvalidSettings(problem) => damaged(problem),
            other => other,
        })?;
        for answer in &self.answers {
            check_comment(&answer.text)?;
        }
        let text_bytes = self.answers.iter().map(Answer::stored_size).sum();
        check_answers(self.answers.len(), text_bytes)
    }
}

pub(crate) fn check_comment(text: &str) -> Result<()> {
    limits::check("a comment", text.len(), limits::COMMENT_BYTES, "bytes")
}

pub(crate) fn check_answers(count: usize, text_bytes: usize) -> Result<()> {
    limits::check("the profile", count, limits::ANSWERS, "answers")?;
    limits::check(
        "the text of all answers",
        text_bytes,
        limits::ANSWER_TEXT_BYTES,
        "bytes",
    )
}

fn check_header(json: &str) -> Result<()> {
    match serde_json::from_str(json) {
        Ok(Header { format, .. }) if format != FORMAT => Err(Error::NotAProfile),
        Ok(Header {
            version: Some(VERSION),
            ..
        }) => Ok(()),
        Ok(Header {
            version: Some(found),
            ..
        }) if found > VERSION => Err(Error::NewerProfile { version: found }),
        Ok(_) => Err(damaged("it has no valid version")),
        // A file that was cut short or mistyped still holds the format's name.
        Err(error) if json.contains(FORMAT) => Err(damaged(error)),
        Err(_) => Err(Error::NotAProfile),
    }
}

fn damaged(problem: impl ToString) -> Error {
    Error::DamagedProfile(problem.to_string())
}

fn pretty_json(value: &impl Serialize) -> String {
    serde_json::to_string_pretty(value).expect("a profile's maps have only strings as keys")
}
