//! The packs' two estimates for a comment. Neither depends on a reader.

use anyhow::Result;
use softpedal::{Pack, Text, choose_language, sigmoid};

use crate::packs::PackArgs;

pub struct Rater {
    pub packs: Vec<Pack>,
    forced: bool,
}

#[derive(Clone, Copy)]
pub struct Rating {
    /// The position of the pack in [`Rater::packs`].
    pub pack: usize,
    moderator: f32,
    crowd: f32,
}

/// Which estimate ranks the comments. Sites differ in which is nearer to their rules.
#[derive(Clone, Copy)]
pub enum Estimate {
    Moderator,
    Crowd,
}

impl Rater {
    pub fn new(packs: &PackArgs, language: Option<&str>) -> Result<Self> {
        Ok(Self {
            packs: packs.only_or_all(language)?,
            forced: language.is_some(),
        })
    }

    /// `None` where no pack reads the comment's language.
    pub fn rate(&self, comment: &str) -> Option<Rating> {
        let text = Text::new(comment);
        let pack = if self.forced {
            0
        } else {
            self.choose_pack(&text)?
        };
        let assessment = self.packs[pack].assess(&text);
        Some(Rating {
            pack,
            moderator: sigmoid(assessment.moderator),
            crowd: assessment.crowd(),
        })
    }

    fn choose_pack(&self, text: &Text) -> Option<usize> {
        let languages: Vec<_> = self.packs.iter().map(|pack| &*pack.info.language).collect();
        let chosen = choose_language(text, &languages, None)?;
        languages.iter().position(|&language| language == chosen)
    }
}

impl Estimate {
    pub const ALL: [Self; 2] = [Self::Moderator, Self::Crowd];

    pub fn name(self) -> &'static str {
        match self {
            Self::Moderator => "the chance that a moderator rejects it",
            Self::Crowd => "the share of readers who would hide it",
        }
    }

    /// A comment that no pack reads ranks highest, so a person always sees it.
    pub fn of(self, rating: Option<Rating>) -> f64 {
        rating.map_or(f64::INFINITY, |rating| match self {
            Self::Moderator => rating.moderator.into(),
            Self::Crowd => rating.crowd.into(),
        })
    }
}
