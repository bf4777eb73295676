//! The Bayesian model of one reader.

mod priors;

pub use priors::Priors;
