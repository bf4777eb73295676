//! Term weights as scikit-learn's `TfidfVectorizer` gives them.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::{Vector, of_unit_length};

/// A term must occur in this many training comments.
const LEAST_COMMENTS: u32 = 5;

/// How often each comment has each term, by the term's position in `terms`.
pub struct Counts {
    terms: Vec<String>,
    comments: Vec<Vec<(u32, u32)>>,
}

impl Counts {
    pub fn new(comments: impl Iterator<Item = Vec<String>>) -> Self {
        let mut numbers = HashMap::new();
        let mut number = |term| {
            let next = numbers.len() as u32;
            *numbers.entry(term).or_insert(next)
        };
        let count = |terms: Vec<String>| {
            let mut terms: Vec<_> = terms.into_iter().map(&mut number).collect();
            terms.sort_unstable();
            terms
                .chunk_by(u32::eq)
                .map(|run| (run[0], run.len() as u32))
                .collect()
        };
        let comments = comments.map(count).collect();
        let mut terms = vec![String::new(); numbers.len()];
        for (term, number) in numbers {
            terms[number as usize] = term;
        }
        Self { terms, comments }
    }
}

pub struct Weights {
    width: usize,
    /// For each term that is kept, its column and its inverse document frequency.
    kept: Vec<Option<(u32, f32)>>,
}

impl Weights {
    /// Keeps the `most` commonest terms of the `training` comments.
    pub fn fit(counts: &Counts, training: &[usize], most: usize) -> Self {
        let (mut comments, mut uses) = (vec![0; counts.terms.len()], vec![0; counts.terms.len()]);
        for &(term, count) in training.iter().flat_map(|&at| &counts.comments[at]) {
            comments[term as usize] += 1;
            uses[term as usize] += count;
        }
        let mut terms: Vec<_> = (0..counts.terms.len())
            .filter(|&term| comments[term] >= LEAST_COMMENTS)
            .collect();
        // Ties go by spelling, so that the other files of a study change nothing.
        terms.sort_by_key(|&term| (Reverse(uses[term]), &counts.terms[term]));
        terms.truncate(most);
        let mut kept = vec![None; counts.terms.len()];
        for (column, &term) in (0..).zip(&terms) {
            let rarity = (training.len() + 1) as f32 / (comments[term] + 1) as f32;
            kept[term] = Some((column, rarity.ln() + 1.0));
        }
        Self {
            width: terms.len(),
            kept,
        }
    }

    /// The number of columns, and each comment's vector.
    pub fn apply(&self, counts: &Counts) -> (usize, Vec<Vector>) {
        let weigh = |&(term, count): &(u32, u32)| {
            self.kept[term as usize].map(|(column, weight)| (column, weight * count as f32))
        };
        let vectors = counts.comments.iter().map(|terms| {
            let mut vector: Vector = terms.iter().filter_map(weigh).collect();
            vector.sort_unstable_by_key(|&(column, _)| column);
            of_unit_length(vector)
        });
        (self.width, vectors.collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_training_comments_choose_and_weigh_the_terms() {
        let comments = [&["a b b rare"][..], &["a b"; 4], &["a"; 4], &["new a"; 6]].concat();
        let counts = Counts::new(
            comments
                .iter()
                .map(|text| text.split(' ').map(String::from).collect()),
        );
        let training: Vec<_> = (0..9).collect();
        let (width, vectors) = Weights::fit(&counts, &training, 9).apply(&counts);
        let b = 2.0 * ((10.0_f32 / 6.0).ln() + 1.0);
        assert_eq!(
            (width, &vectors[0]),
            (2, &of_unit_length(vec![(0, 1.0), (1, b)]))
        );
        assert_eq!(vectors[9], [(0, 1.0)]);
        assert_eq!(Weights::fit(&counts, &training, 1).width, 1);
    }
}
