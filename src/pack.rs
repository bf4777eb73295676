//! One language's weights, priors and calibration deck, and their file format.

mod frame;

use serde::{Deserialize, Serialize};

pub(crate) use frame::File;

use crate::{Assessment, Category, Error, Priors, Result, Stages, Text, scorer::Scorer};

/// What a pack says about itself.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PackInfo {
    /// A lower-case primary language tag, such as `en`.
    pub language: String,
    /// The licence that its training data demands.
    pub licence: String,
    /// Who made that data.
    pub credit: String,
    /// The categories that it knows well enough to offer.
    pub categories: Vec<Category>,
    /// A comment is hidden by default when its score reaches this.
    pub threshold: f32,
}

impl PackInfo {
    /// Whether `tag` may be a pack's [`language`](Self::language).
    pub fn is_language_tag(tag: &str) -> bool {
        matches!(tag.len(), 2 | 3) && tag.bytes().all(|c| c.is_ascii_lowercase())
    }
}

/// A calibration question.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Card {
    /// The comment to show or hide.
    pub text: String,
    /// The share of people who would hide it: true votes, or else the model's estimate.
    pub share: f32,
}

/// Everything needed to judge comments in one language.
#[derive(Clone)]
pub struct Pack {
    /// What it says about itself.
    pub info: PackInfo,
    /// How readers differ from the crowd.
    pub priors: Priors,
    /// The questions to choose from.
    pub deck: Vec<Card>,
    scorer: Scorer,
    hash: u64,
}

/// Stored as JSON, so that a later release can add fields and still open this pack.
#[derive(Serialize, Deserialize)]
struct Description {
    info: PackInfo,
    priors: Priors,
    deck: Vec<Card>,
}

impl Pack {
    /// Puts a pack together from trained parts.
    pub fn new(info: PackInfo, priors: Priors, deck: Vec<Card>, scorer: Scorer) -> Result<Self> {
        Self::from_bytes(
            &Self {
                info,
                priors,
                deck,
                scorer,
                hash: 0,
            }
            .to_bytes(),
        )
    }

    /// Opens a pack file, or says whether it is foreign, damaged or from a newer release.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Self::from_file(bytes)
    }

    pub(crate) fn from_file(file: &(impl File + ?Sized)) -> Result<Self> {
        let ((description, scorer), hash): ((String, Scorer), _) = frame::decode(file)?;
        let Description { info, priors, deck } = serde_json::from_str(&description)
            .map_err(|error| Error::DamagedPack(error.to_string()))?;
        let pack = Self {
            info,
            priors,
            deck,
            scorer,
            hash,
        };
        match pack.flaw() {
            Some(flaw) => Err(Error::DamagedPack(flaw.into())),
            None => Ok(pack),
        }
    }

    /// The pack as a file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let description = Description {
            info: self.info.clone(),
            priors: self.priors,
            deck: self.deck.clone(),
        };
        frame::encode(&(serde_json::json!(description).to_string(), &self.scorer))
    }

    /// The checksum of the file that the pack was read from.
    pub fn hash(&self) -> u64 {
        self.hash
    }

    /// The weights, to train on from.
    pub fn scorer(&self) -> &Scorer {
        &self.scorer
    }

    /// What the crowd would say about `text`.
    pub fn assess(&self, text: &Text) -> Assessment {
        self.assess_with(text, Stages::Cascade)
    }

    /// Like [`assess`](Self::assess), with a choice of stages, for measuring them.
    pub fn assess_with(&self, text: &Text, stages: Stages) -> Assessment {
        self.scorer.assess(text, stages)
    }

    fn flaw(&self) -> Option<&'static str> {
        let PackInfo {
            language,
            threshold,
            ..
        } = &self.info;
        let is_share = |card: &Card| (0.0..=1.0).contains(&card.share);
        let checks = [
            (
                PackInfo::is_language_tag(language),
                "its language is not a tag such as \"en\"",
            ),
            (
                *threshold > 0.0 && *threshold < 1.0,
                "its threshold is not between 0 and 1",
            ),
            (
                self.deck.iter().all(is_share),
                "a card's share is not between 0 and 1",
            ),
            (self.priors.is_valid(), "its priors are out of range"),
            (
                self.scorer.is_consistent(),
                "its weights do not fit each other",
            ),
        ];
        checks
            .into_iter()
            .find(|(holds, _)| !holds)
            .map(|(_, flaw)| flaw)
    }
}
