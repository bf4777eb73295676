//! The second stage: a small BERT with integer linear layers.
//!
//! Each lane of a SIMD vector holds one token, so a sequence is a run of blocks of tokens with one
//! vector for each feature. No sum crosses lanes and no multiply-add is fused, which makes the
//! outputs the same to the bit for every vector width, natively and in wasm.

mod attention;
mod dot;
mod embedding;
mod layer;
mod linear;
mod math;
mod norm;
mod quantised;
mod tensors;

use embedding::Embedding;
use fearless_simd::{Level, dispatch, prelude::*};
use fearless_simd_macros::simd;
use layer::Layer;
use norm::Norm;
use serde::{Deserialize, Serialize};
use tensors::Tensors;

use super::{ENCODER_TOKENS, OUTPUTS};
use crate::{Error, Result};

/// Bounds on the time and memory that a pack can demand for one text.
const MAX_WIDTH: usize = 4096;
const MAX_LAYERS: usize = 12;

/// Reads word pieces in their context, for texts that word counts cannot settle.
#[derive(Clone, Serialize, Deserialize)]
pub struct Encoder {
    heads: usize,
    embedding: Embedding,
    norm: Norm,
    layers: Vec<Layer>,
    /// By output, then feature of the first token.
    head: Vec<f32>,
    head_bias: [f32; OUTPUTS],
}

impl Encoder {
    /// Quantises a BERT with `heads` attention heads. `tensor` gives the shape and the values that
    /// PyTorch has for a name, or nothing.
    ///
    /// The names are `tokens.weight` and `positions.weight`, and a `.weight` and a `.bias` for
    /// `norm`, `head` and, from `layers.0.` on, for `query`, `key`, `value`, `output`,
    /// `attention_norm`, `up`, `down` and `final_norm`. Widths are multiples of 32, and a head's
    /// width is a multiple of 8.
    pub fn from_tensors(
        heads: usize,
        tensor: impl Fn(&str) -> Option<(Vec<usize>, Vec<f32>)>,
    ) -> Result<Self> {
        let tensors = Tensors(&tensor);
        let width = tensors.rows("norm.weight")?;
        let layers = (0..=MAX_LAYERS)
            .map(|index| format!("layers.{index}"))
            .take_while(|name| tensor(&format!("{name}.query.bias")).is_some())
            .map(|name| Layer::new(&tensors, &name, width));
        let (head, head_bias) = tensors.weight_and_bias("head", &[OUTPUTS, width])?;
        let encoder = Self {
            heads,
            embedding: Embedding::new(&tensors, width)?,
            norm: Norm::new(&tensors, "norm", width)?,
            layers: layers.collect::<Result<_>>()?,
            head,
            head_bias: std::array::from_fn(|output| head_bias[output]),
        };
        let unfit = || Error::DamagedPack("the encoder's sizes are not supported".into());
        encoder.is_valid().then_some(encoder).ok_or_else(unfit)
    }

    /// The log-odds of each output for the first [`ENCODER_TOKENS`] of `ids`.
    ///
    /// An id outside the vocabulary counts as a blank.
    ///
    /// # Panics
    /// May panic if the encoder was deserialised and [`is_valid`](Self::is_valid) is false.
    pub fn run(&self, ids: &[u16]) -> [f32; OUTPUTS] {
        self.run_at(Level::new(), ids)
    }

    /// Whether the parts fit each other, so that no input can index past a table.
    pub fn is_valid(&self) -> bool {
        let width = self.width();
        is_supported(width)
            && self.heads > 0
            && width.is_multiple_of(self.heads)
            && (width / self.heads).is_multiple_of(attention::VALUES_A_PASS)
            && self.norm.fits(width)
            && self.embedding.fits(width)
            && (1..=MAX_LAYERS).contains(&self.layers.len())
            && self.layers.iter().all(|layer| layer.fits(width))
            && self.head.len() == OUTPUTS * width
    }

    /// How many word pieces it has embeddings for.
    pub fn vocabulary_size(&self) -> usize {
        self.embedding.vocabulary_size(self.width())
    }

    /// The multiply-adds that a run over this many tokens needs, for measuring its speed.
    pub fn multiply_adds(&self, tokens: usize) -> u64 {
        let queries = |index| if self.is_last(index) { 1 } else { tokens };
        let layers = self.layers.iter().enumerate();
        layers
            .map(|(index, layer)| layer.multiply_adds(tokens, queries(index)))
            .sum()
    }

    fn width(&self) -> usize {
        self.norm.width()
    }

    /// Only the first token's state is read after the last layer.
    fn is_last(&self, layer: usize) -> bool {
        layer + 1 == self.layers.len()
    }

    fn run_at(&self, level: Level, ids: &[u16]) -> [f32; OUTPUTS] {
        let ids = &ids[..ids.len().min(ENCODER_TOKENS)];
        if ids.is_empty() {
            return self.head_bias;
        }
        dispatch!(level, simd => forward(simd, self, ids))
    }
}

#[simd]
fn forward<S: Simd>(simd: S, encoder: &Encoder, ids: &[u16]) -> [f32; OUTPUTS] {
    let width = encoder.width();
    let mut states = encoder.embedding.look_up(simd, ids, width);
    encoder.norm.apply(simd, &mut states);
    for (index, layer) in encoder.layers.iter().enumerate() {
        let wanted = if encoder.is_last(index) {
            width
        } else {
            states.len()
        };
        states = layer.apply(simd, &states, wanted, encoder.heads, ids.len());
    }
    let mut outputs = encoder.head_bias;
    for (output, weights) in outputs.iter_mut().zip(encoder.head.chunks_exact(width)) {
        for (weight, feature) in weights.iter().zip(&states) {
            *output += weight * feature[0];
        }
    }
    outputs
}

fn is_supported(width: usize) -> bool {
    (1..=MAX_WIDTH).contains(&width) && width.is_multiple_of(embedding::GROUP)
}

#[cfg(test)]
mod tests;
