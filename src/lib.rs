//! Hides the comments that one reader finds aggressive.

mod reader;

pub use reader::Priors;
