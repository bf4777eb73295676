//! The fast stage: int8 embeddings of terms, pairs and character n-grams under a small head.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::head::{Part, Sentences, WINDOW_TERMS};
use super::{
    DIMENSIONS, ENCODER_TOKENS, Features, Head, Layout, OUTPUTS, VECTOR_SIZE, best_window,
};
use crate::sigmoid;
use crate::text::{Lexicon, Text, WordPieces};

/// Texts with more terms than this are discounted.
const USUAL_TERMS: f32 = 32.0;
/// In log-odds. Without a limit, padding would get any comment through.
const LARGEST_DISCOUNT: f32 = 2.0;
/// The log-odds by which a sentence must stand out to be judged alone.
const PLAIN_ABUSE: f32 = 0.7;
/// Reading the rest of a window costs the encoder more time than it gains in judgement.
const FOCUS_TERMS: usize = 48;

/// Rows of int8 values with one scale.
#[derive(Clone, Serialize, Deserialize)]
pub struct Embeddings {
    #[serde(with = "serde_bytes")]
    values: Vec<u8>,
    scale: f32,
}

impl Embeddings {
    /// Rounds `rows` to 8 bits.
    pub fn quantise(rows: &[[f32; DIMENSIONS]]) -> Self {
        let values = rows.as_flattened();
        let scale = values
            .iter()
            .fold(f32::EPSILON, |largest, value| value.abs().max(largest))
            / 127.0;
        let values = values
            .iter()
            .map(|value| (value / scale).round() as i8 as u8)
            .collect();
        Self { values, scale }
    }

    /// The rows in floating point, to train on.
    pub fn restore(&self) -> Vec<[f32; DIMENSIONS]> {
        let rows = 0..self.values.len() / DIMENSIONS;
        rows.map(|row| self.row(row).map(|value| f32::from(value) * self.scale))
            .collect()
    }

    #[inline]
    fn row(&self, row: usize) -> [i16; DIMENSIONS] {
        self.values.as_chunks().0[row].map(|value: u8| (value as i8).into())
    }
}

/// The stage that reads every text.
#[derive(Clone, Serialize, Deserialize)]
pub struct FastStage {
    /// Which row stands for what.
    pub layout: Layout,
    /// A known term's row already holds the mean of its n-grams' rows.
    pub embeddings: Embeddings,
    /// Turns pooled embeddings into outputs.
    pub head: Box<Head>,
    /// The mean pooled vector of ordinary comments.
    pub centre: [f32; VECTOR_SIZE],
}

/// What the fast stage makes of a text.
pub struct Glance {
    /// Uncalibrated log-odds.
    pub outputs: [f32; OUTPUTS],
    pub(crate) vector: [f32; VECTOR_SIZE],
    window: Range<usize>,
    /// How many times [`USUAL_TERMS`] long the text is.
    length: f32,
}

impl Glance {
    /// Of many sentences, one looks doubtful by chance. This lowers the log-odds of hiding a long
    /// text, but hardly where its worst window is plain abuse.
    pub(super) fn discounted(&self, mut outputs: [f32; OUTPUTS]) -> [f32; OUTPUTS] {
        if self.length > 1.0 {
            outputs[0] -= self.length.ln().min(LARGEST_DISCOUNT) * sigmoid(-outputs[0]);
        }
        outputs
    }

    /// The pieces of the worst part of the text.
    pub(super) fn ids(&self, text: &Text, pieces: &WordPieces) -> Vec<u16> {
        let tokens = text.tokens()[self.window.clone()].iter();
        pieces.ids(tokens.map(|token| text.spelling(token)), ENCODER_TOKENS)
    }
}

impl FastStage {
    /// Reads a text whose disguises are already removed.
    pub(super) fn glance(&self, text: &Text, lexicon: &Lexicon) -> Glance {
        let (window, sentence) = self.worst_parts(text, lexicon);
        // Calm talk in a window can drown one plainly abusive sentence.
        let is_plain = |sentence: &Part| sentence.2[0] > window.2[0].max(0.0) + PLAIN_ABUSE;
        let (window, pool, outputs) = match sentence {
            Some(sentence) if is_plain(&sentence) => sentence,
            Some(sentence) => (focus(window.0, &sentence.0), window.1, window.2),
            None => window,
        };
        let pooled = pool.vector();
        let centred: [f32; VECTOR_SIZE] = std::array::from_fn(|i| pooled[i] - self.centre[i]);
        let length = centred
            .iter()
            .map(|value| value * value)
            .sum::<f32>()
            .sqrt();
        let has_direction = length.is_normal() && !window.is_empty();
        let vector = centred.map(|value| if has_direction { value / length } else { 0.0 });
        let mut glance = Glance {
            outputs,
            vector,
            length: text.tokens().len() as f32 / USUAL_TERMS,
            window,
        };
        glance.outputs = glance.discounted(outputs);
        glance
    }

    /// The worst window and, unless the text is short, the worst sentence.
    fn worst_parts(&self, text: &Text, lexicon: &Lexicon) -> (Part, Option<Part>) {
        let (mut sentences, mut left) = (Sentences::default(), text.tokens().len());
        let can_drown = left > WINDOW_TERMS / 3;
        let embeddings = self.layout.features(text, lexicon).map(|features| {
            let embedding = self.embed(&features);
            left -= 1;
            if can_drown {
                let ends = left == 0 || matches!(features.term, "." | "!" | "?");
                sentences.add(&self.head, embedding, ends);
            }
            embedding
        });
        let window = best_window(&self.head, embeddings);
        (window, sentences.worst)
    }

    #[inline]
    fn embed(&self, features: &Features) -> [f32; DIMENSIONS] {
        let own = match features.known {
            Some(row) => self.embeddings.row(row).map(f32::from),
            None => self.mean_of_grams(features.term),
        };
        let pair = self.embeddings.row(features.pair);
        std::array::from_fn(|i| (own[i] + f32::from(pair[i])) * self.embeddings.scale)
    }

    fn mean_of_grams(&self, term: &str) -> [f32; DIMENSIONS] {
        let (mut sum, mut count) = ([0; DIMENSIONS], 0.0);
        self.layout.for_each_gram(term, |row| {
            let row = self.embeddings.row(row);
            sum = std::array::from_fn(|i| sum[i] + row[i]);
            count += 1.0;
        });
        sum.map(|sum: i16| f32::from(sum) / count)
    }

    pub(super) fn fits(&self, lexicon: &Lexicon) -> bool {
        let Layout { grams, pairs } = self.layout;
        let rows = u64::from(grams) + u64::from(pairs) + lexicon.len() as u64;
        grams > 0 && pairs > 0 && rows * DIMENSIONS as u64 == self.embeddings.values.len() as u64
    }
}

/// The part of `window` around the worst sentence, or all of it if that lies elsewhere.
fn focus(window: Range<usize>, sentence: &Range<usize>) -> Range<usize> {
    let overlaps = sentence.start < window.end && window.start < sentence.end;
    if window.len() <= FOCUS_TERMS || !overlaps {
        return window;
    }
    let before = FOCUS_TERMS.saturating_sub(sentence.len()) / 2;
    let start = sentence.start.saturating_sub(before);
    let start = start.clamp(window.start, window.end - FOCUS_TERMS);
    start..start + FOCUS_TERMS
}

#[cfg(test)]
mod tests {
    use super::focus;

    #[test]
    fn the_focus_holds_the_worst_sentence_and_stays_in_the_window() {
        assert_eq!(focus(16..80, &(16..20)), 16..64);
        assert_eq!(focus(16..80, &(42..50)), 22..70);
        assert_eq!(focus(16..80, &(70..80)), 32..80);
        assert_eq!(focus(16..80, &(90..95)), 16..80);
        assert_eq!(focus(0..30, &(20..30)), 0..30);
    }
}
