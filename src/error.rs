//! What can go wrong.

/// Every failure of the core. None of them changes any state.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The file is something else.
    #[error("this is not a Softpedal pack")]
    NotAPack,
    /// The file is a pack, but cut short or altered.
    #[error("the pack is damaged: {0}")]
    DamagedPack(String),
    /// The pack's format is from a later release.
    #[error("the pack has format version {version}, which needs a newer Softpedal")]
    NewerPack {
        /// The format version in the file.
        version: u32,
    },
    /// The file is something else.
    #[error("this is not a Softpedal profile")]
    NotAProfile,
    /// The file is a profile, but cut short or wrongly edited.
    #[error("the profile is damaged: {0}")]
    DamagedProfile(String),
    /// The profile's format is from a later release.
    #[error("the profile has format version {version}, which needs a newer Softpedal")]
    NewerProfile {
        /// The format version in the file.
        version: u64,
    },
    /// A setting is out of range.
    #[error("{0}")]
    InvalidSettings(String),
    /// The filter has no pack for a language that was asked for.
    #[error("there is no pack for the language {language:?}, only for {supported:?}")]
    UnsupportedLanguage {
        /// The language that was asked for.
        language: String,
        /// The filter's languages.
        supported: Vec<String>,
    },
    /// A [lazy](crate::Filter::lazy) filter needs this language's pack before it can answer.
    #[error("the {0:?} pack has not been added yet")]
    PackNeeded(String),
    /// An input is past one of the [limits](crate::limits).
    #[error("{what} is past the limit of {limit} {unit}")]
    TooLarge {
        /// Which input.
        what: &'static str,
        /// The most that is allowed.
        limit: usize,
        /// What the limit counts.
        unit: &'static str,
    },
}

/// A result whose error is the core's.
pub type Result<T, E = Error> = std::result::Result<T, E>;
