//! Why a comment may be hidden.

use serde::{Deserialize, Serialize};

/// The seven reasons for rejecting a comment in the RP corpus (Assenmacher et al. 2021).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Category {
    /// Contempt for a gender.
    Sexism,
    /// Hate for any other identity: origin, religion, sexuality, disability.
    Racism,
    /// Threats and wishes of harm.
    Threat,
    /// Abuse of a person.
    Insult,
    /// Swearing, whatever its aim.
    Profanity,
    /// Talk about the moderation, the editors or the site.
    Meta,
    /// Advertising and spam.
    Advertisement,
}

impl Category {
    /// Every category, in the order of [`Assessment::categories`](crate::Assessment::categories).
    pub const ALL: [Self; 7] = [
        Self::Sexism,
        Self::Racism,
        Self::Threat,
        Self::Insult,
        Self::Profanity,
        Self::Meta,
        Self::Advertisement,
    ];

    /// The name in profiles, recipes and output.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Sexism => "sexism",
            Self::Racism => "racism",
            Self::Threat => "threat",
            Self::Insult => "insult",
            Self::Profanity => "profanity",
            Self::Meta => "meta",
            Self::Advertisement => "advertisement",
        }
    }
}
