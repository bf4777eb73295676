//! `softpedal study`: the experiments of two papers, on the user's data.

mod lbfgs;
mod report;
mod word_vectors;
