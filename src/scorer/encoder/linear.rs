//! A linear layer on bytes, where nearly all of the encoder's time goes.
//!
//! Weights have seven bits, which is what wasm's relaxed dot product allows, and a scale for each
//! output. Inputs have eight, spread over the range of each token's own values.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;
use serde::{Deserialize, Serialize};

use super::{
    Tensors,
    dot::dot,
    math::{ROUNDER, best_scale},
};
use crate::Result;

/// A tile is this many outputs by two blocks of tokens. Its eight sums stay in registers.
const PANEL: usize = 4;
/// Added to each weight, so that none is negative.
const WEIGHT_OFFSET: i32 = 64;

/// Four inputs' weights for each output of a panel.
type Step = [u8; 4 * PANEL];

#[derive(Clone, Serialize, Deserialize)]
pub struct Linear {
    inputs: usize,
    /// By panel, then [`Step`]: the order in which they are read.
    #[serde(with = "serde_bytes")]
    weights: Vec<u8>,
    outputs: Vec<Output>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Output {
    scale: f32,
    weight_sum: f32,
    bias: f32,
}

/// `BLOCKS` blocks of tokens, where each value is `middle + step * byte`.
struct Quantised<S: Simd, const BLOCKS: usize> {
    /// Four features a lane.
    bytes: Vec<[S::i32s; BLOCKS]>,
    middle: [S::f32s; BLOCKS],
    step: [S::f32s; BLOCKS],
    /// What cancels [`WEIGHT_OFFSET`] in a sum of products.
    correction: [S::i32s; BLOCKS],
}

impl Linear {
    pub fn new(tensors: &Tensors, name: &str, inputs: usize, outputs: usize) -> Result<Self> {
        let (weights, biases) = tensors.weight_and_bias(name, &[outputs, inputs])?;
        let levels = WEIGHT_OFFSET as f32;
        let mut bytes = Vec::with_capacity(weights.len());
        let rows = weights.chunks_exact(inputs).zip(biases);
        let outputs = rows.map(|(row, bias)| {
            let scale = best_scale(row, levels, |scale| scale);
            let codes = row
                .iter()
                .map(|weight| (weight / scale).round().clamp(-levels, levels - 1.0));
            bytes.extend(codes.clone().map(|code| (code + levels) as u8));
            Output {
                scale,
                weight_sum: codes.sum::<f32>() * scale,
                bias,
            }
        });
        Ok(Self {
            inputs,
            outputs: outputs.collect(),
            weights: in_panels(&bytes, inputs),
        })
    }

    pub fn outputs(&self) -> usize {
        self.outputs.len()
    }

    pub fn size(&self) -> usize {
        self.weights.len()
    }

    pub fn fits(&self, inputs: usize, outputs: usize) -> bool {
        (self.inputs, self.outputs(), self.size()) == (inputs, outputs, inputs * outputs)
            && self.weights.iter().fold(0, |bits, weight| bits | weight) < 128
    }

    pub fn apply<S: Simd>(&self, simd: S, input: &[S::f32s]) -> Vec<S::f32s> {
        let blocks = input.len() / self.inputs;
        let mut output = vec![S::f32s::splat(simd, 0.0); blocks * self.outputs()];
        let pairs = input.chunks(2 * self.inputs);
        for (input, output) in pairs.zip(output.chunks_mut(2 * self.outputs())) {
            if input.len() == self.inputs {
                self.multiply(simd, &quantise::<S, 1>(simd, input), output);
            } else {
                self.multiply(simd, &quantise::<S, 2>(simd, input), output);
            }
        }
        output
    }

    #[simd]
    #[inline(never)]
    fn multiply<S: Simd, const BLOCKS: usize>(
        &self,
        simd: S,
        input: &Quantised<S, BLOCKS>,
        output: &mut [S::f32s],
    ) {
        let steps: &[Step] = self.weights.as_chunks().0;
        let panels = steps.chunks_exact(self.inputs / 4);
        let outputs = self.outputs.as_chunks::<PANEL>().0;
        for (panel, (steps, outputs)) in panels.zip(outputs).enumerate() {
            let mut sums = [input.correction; PANEL];
            // Two steps a turn halve the loop's own work.
            let turns = input.bytes.as_chunks::<2>().0.iter();
            for (bytes, steps) in turns.zip(steps.as_chunks::<2>().0) {
                add_step(simd, &mut sums, bytes[0], &steps[0]);
                add_step(simd, &mut sums, bytes[1], &steps[1]);
            }
            for block in 0..BLOCKS {
                let results = &mut output[block * self.outputs() + panel * PANEL..][..PANEL];
                for (
                    column,
                    Output {
                        scale,
                        weight_sum,
                        bias,
                    },
                ) in outputs.iter().enumerate()
                {
                    let sum = S::f32s::float_from(sums[column][block]);
                    results[column] = sum * input.step[block] * *scale
                        + (input.middle[block] * *weight_sum + *bias);
                }
            }
        }
    }
}

#[inline(always)]
fn add_step<S: Simd, const BLOCKS: usize>(
    simd: S,
    sums: &mut [[S::i32s; BLOCKS]; PANEL],
    bytes: [S::i32s; BLOCKS],
    step: &Step,
) {
    for (sums, weights) in sums.iter_mut().zip(step.as_chunks().0) {
        let weights = S::i32s::splat(simd, i32::from_le_bytes(*weights));
        for block in 0..BLOCKS {
            sums[block] = dot(simd, sums[block], bytes[block], weights);
        }
    }
}

#[simd]
#[inline(never)]
fn quantise<S: Simd, const BLOCKS: usize>(simd: S, input: &[S::f32s]) -> Quantised<S, BLOCKS> {
    let (zero, none) = (S::f32s::splat(simd, 0.0), S::i32s::splat(simd, 0));
    let width = input.len() / BLOCKS;
    let mut result = Quantised::<S, BLOCKS> {
        bytes: vec![[none; BLOCKS]; width / 4],
        middle: [zero; BLOCKS],
        step: [zero; BLOCKS],
        correction: [none; BLOCKS],
    };
    for (block, features) in input.chunks_exact(width).enumerate() {
        let fours = features.as_chunks::<4>().0;
        let (mut low, mut high) = (zero, zero);
        for &[a, b, c, d] in fours {
            low = low.min(a.min(b).min(c.min(d)));
            high = high.max(a.max(b).max(c.max(d)));
        }
        let step = (high - low) * (1.0 / 253.0) + 1e-12;
        let per_step = (zero + 1.0) / step;
        // Zero stays exact, so that the many small values beside a large one do not all err alike.
        let middle = ((low + high) * 0.5 * per_step + ROUNDER - ROUNDER) * step;
        let mut total = none;
        for (four, bytes) in fours.iter().zip(&mut result.bytes) {
            let mut packed = none;
            for (shift, &feature) in [0, 8, 16, 24].into_iter().zip(four) {
                let rounded = (feature - middle) * per_step + ROUNDER;
                packed |= (rounded.bitcast::<S::i32s>() & 0xff) << shift;
            }
            bytes[block] = packed;
            total = dot(simd, total, packed, none + WEIGHT_OFFSET * 0x0101_0101);
        }
        (result.middle[block], result.step[block]) = (middle, step);
        result.correction[block] = -total;
    }
    result
}

/// Reorders weights that are stored by output, then input.
fn in_panels(rows: &[u8], inputs: usize) -> Vec<u8> {
    let mut weights = Vec::with_capacity(rows.len());
    for panel in rows.chunks_exact(PANEL * inputs) {
        for step in 0..inputs / 4 {
            for row in panel.chunks_exact(inputs) {
                weights.extend(&row[4 * step..][..4]);
            }
        }
    }
    weights
}
