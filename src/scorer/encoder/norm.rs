//! Layer normalisation.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;
use serde::{Deserialize, Serialize};

use super::Tensors;
use crate::Result;

/// As in BERT.
const EPSILON: f32 = 1e-12;

#[derive(Clone, Serialize, Deserialize)]
pub struct Norm {
    gain: Vec<f32>,
    bias: Vec<f32>,
}

impl Norm {
    pub fn new(tensors: &Tensors, name: &str, width: usize) -> Result<Self> {
        let (gain, bias) = tensors.weight_and_bias(name, &[width])?;
        Ok(Self { gain, bias })
    }

    pub fn width(&self) -> usize {
        self.gain.len()
    }

    pub fn fits(&self, width: usize) -> bool {
        self.gain.len() == width && self.bias.len() == width
    }

    #[simd]
    #[inline(never)]
    pub fn apply<S: Simd>(&self, simd: S, states: &mut [S::f32s]) {
        let zero = S::f32s::splat(simd, 0.0);
        let share = 1.0 / self.width() as f32;
        for block in states.chunks_exact_mut(self.width()) {
            let (mut sum, mut squares) = (zero, zero);
            for &feature in &*block {
                sum += feature;
                squares += feature * feature;
            }
            let mean = sum * share;
            let variance = (squares * share - mean * mean).max(zero);
            let factor = (zero + 1.0) / (variance + EPSILON).sqrt();
            for (feature, (&gain, &bias)) in block.iter_mut().zip(self.gain.iter().zip(&self.bias))
            {
                *feature = (*feature - mean) * factor * gain + bias;
            }
        }
    }
}
