//! Comments as numbers. Each representation is fitted to training texts, and never sees a label.

mod embeddings;
mod tfidf;
mod words;

use std::path::Path;

use anyhow::Result;
use ndarray::Array2;

use super::data::{Data, Set};
use crate::study::word_vectors;
use tfidf::Weights;

/// The paper's limit on the number of terms.
const TERMS: usize = 3200;
/// The letter groups that embeddings are learnt from.
const LETTER_GROUPS: usize = 30_000;

/// The columns in which a comment is not zero, with their values.
pub type Vector = Vec<(u32, f32)>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Representation {
    Tfidf,
    Embeddings,
}

impl Representation {
    pub const ALL: [Self; 2] = [Self::Tfidf, Self::Embeddings];

    pub fn name(self) -> &'static str {
        match self {
            Self::Tfidf => "tf-idf",
            Self::Embeddings => "embeddings",
        }
    }
}

/// A vector for each of [`Data::comments`].
pub struct Features {
    pub representation: Representation,
    pub width: usize,
    pub vectors: Vec<Vector>,
}

/// The work that does not depend on the training set.
pub struct Prepared {
    terms: tfidf::Counts,
    embeddings: Embeddings,
}

enum Embeddings {
    Pretrained(Array2<f32>),
    ToLearn(tfidf::Counts),
}

impl Prepared {
    pub fn new(data: &Data, language: &str, word_vectors: Option<&Path>) -> Result<Self> {
        let stemmer = words::Stemmer::new(language);
        let texts = || data.comments.iter().map(|comment| &comment.text);
        let embeddings = match word_vectors {
            Some(path) => {
                let raw: Vec<_> = data.comments.iter().map(|comment| &comment.raw).collect();
                Embeddings::Pretrained(word_vectors::embed(path, &raw)?)
            }
            None => Embeddings::ToLearn(tfidf::Counts::new(
                texts().map(|text| stemmer.letter_groups(text)),
            )),
        };
        let terms = tfidf::Counts::new(texts().map(|text| stemmer.stems_and_pairs(text)));
        Ok(Self { terms, embeddings })
    }

    pub fn fit(&self, representation: Representation, set: &Set, seed: u64) -> Features {
        let training: Vec<_> = set.train.iter().map(|example| example.comment).collect();
        let (width, vectors) = match (representation, &self.embeddings) {
            (Representation::Tfidf, _) => {
                Weights::fit(&self.terms, &training, TERMS).apply(&self.terms)
            }
            (_, Embeddings::Pretrained(rows)) => unit_vectors(rows),
            (_, Embeddings::ToLearn(groups)) => {
                let (width, vectors) = Weights::fit(groups, &training, LETTER_GROUPS).apply(groups);
                unit_vectors(&embeddings::learn(&vectors, width, &training, seed))
            }
        };
        Features {
            representation,
            width,
            vectors,
        }
    }
}

fn unit_vectors(rows: &Array2<f32>) -> (usize, Vec<Vector>) {
    let vectors = rows
        .rows()
        .into_iter()
        .map(|row| of_unit_length((0..).zip(row.iter().copied()).collect()));
    (rows.ncols(), vectors.collect())
}

fn of_unit_length(mut vector: Vector) -> Vector {
    let length = vector
        .iter()
        .map(|(_, value)| value * value)
        .sum::<f32>()
        .sqrt();
    for (_, value) in &mut vector {
        *value /= length.max(f32::EPSILON);
    }
    vector
}
