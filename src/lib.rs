//! Hides the comments that one reader finds aggressive.
