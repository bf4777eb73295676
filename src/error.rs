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
