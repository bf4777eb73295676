//! A linear layer on bytes, where nearly all of the encoder's time goes.
//!
//! Weights have seven bits, which is what wasm's relaxed dot product allows, and a scale for each
//! output.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;
use serde::{Deserialize, Serialize};

use super::{
    Tensors,
    dot::{add_fours, has_fours, pairs, widen},
    math::best_scale,
    quantised::{Quantised, RUN, Run, WEIGHT_OFFSET},
};
use crate::Result;

/// A tile is this many outputs by two blocks of tokens. Its eight sums stay in registers.
const PANEL: usize = 4;

/// Four inputs' weights for each output of a panel.
type Step = [[u8; 4]; PANEL];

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

impl Linear {
    pub fn new(tensors: &Tensors, name: &str, inputs: usize, outputs: usize) -> Result<Self> {
        let (weights, biases) = tensors.weight_and_bias(name, &[outputs, inputs])?;
        let levels = f32::from(WEIGHT_OFFSET);
        let mut bytes = Vec::with_capacity(weights.len());
        let rows = weights.chunks_exact(inputs).zip(biases);
        let outputs = rows.map(|(row, bias)| {
            let finest = finest_scale(row);
            let scale = best_scale(row, levels, |scale| scale.abs().max(finest).copysign(scale));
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
        let tiles = input.chunks(2 * self.inputs);
        let fours = has_fours(simd);
        for (input, output) in tiles.zip(output.chunks_mut(2 * self.outputs())) {
            match (input.len() / self.inputs, fours) {
                (1, false) => self.multiply::<S, 1, false>(simd, input, output),
                (1, true) => self.multiply::<S, 1, true>(simd, input, output),
                (_, false) => self.multiply::<S, 2, false>(simd, input, output),
                (_, true) => self.multiply::<S, 2, true>(simd, input, output),
            }
        }
        output
    }

    #[simd]
    #[inline(never)]
    fn multiply<S: Simd, const BLOCKS: usize, const FOURS: bool>(
        &self,
        simd: S,
        input: &[S::f32s],
        output: &mut [S::f32s],
    ) {
        let input = Quantised::<S, BLOCKS>::new(simd, input);
        let steps: &[Step] = self.weights.as_chunks().0.as_chunks().0;
        let panels = steps.chunks_exact(self.inputs / 4);
        let outputs = self.outputs.as_chunks::<PANEL>().0;
        for (panel, (steps, outputs)) in panels.zip(outputs).enumerate() {
            let none = [S::i32s::splat(simd, 0); BLOCKS];
            let mut sums = [if FOURS { input.correction } else { none }; PANEL];
            for (run, steps) in input.runs.iter().zip(steps.as_chunks().0) {
                if FOURS {
                    add_by_fours(simd, &mut sums, run, steps);
                } else {
                    add_by_pairs(simd, &mut sums, run, steps);
                }
            }
            for block in 0..BLOCKS {
                let results = &mut output[block * self.outputs() + panel * PANEL..][..PANEL];
                for (column, output) in outputs.iter().enumerate() {
                    let sum = S::f32s::float_from(sums[column][block]);
                    results[column] = sum * input.step[block] * output.scale
                        + (input.middle[block] * output.weight_sum + output.bias);
                }
            }
        }
    }
}

#[inline(always)]
fn add_by_fours<S: Simd, const BLOCKS: usize>(
    simd: S,
    sums: &mut [[S::i32s; BLOCKS]; PANEL],
    run: &Run<S, BLOCKS>,
    steps: &[Step; RUN / 4],
) {
    for (bytes, step) in run.bytes.iter().zip(steps) {
        for column in 0..PANEL {
            let weights = S::i32s::splat(simd, i32::from_le_bytes(step[column]));
            for (sum, &bytes) in sums[column].iter_mut().zip(bytes) {
                *sum = add_fours(simd, *sum, bytes, weights);
            }
        }
    }
}

/// Sums a whole run in 16 bits before widening. It may wrap on the way, but the total fits.
#[inline(always)]
fn add_by_pairs<S: Simd, const BLOCKS: usize>(
    simd: S,
    sums: &mut [[S::i32s; BLOCKS]; PANEL],
    run: &Run<S, BLOCKS>,
    steps: &[Step; RUN / 4],
) {
    for (column, sums) in sums.iter_mut().enumerate() {
        let mut short = run.correction;
        for (bytes, step) in run.bytes.iter().zip(steps) {
            let weights = S::i32s::splat(simd, i32::from_le_bytes(step[column]));
            for block in 0..BLOCKS {
                short[block] += pairs(simd, bytes[block], weights);
            }
        }
        for block in 0..BLOCKS {
            sums[block] += widen(simd, short[block]);
        }
    }
}

/// The smallest scale at which the eight weights that meet in one of [`add_by_pairs`]'s sums come
/// to 258 steps at most, rounding included. 258 times an input of 127 still fits 16 bits.
fn finest_scale(row: &[f32]) -> f32 {
    let sizes = row.as_chunks::<RUN>().0.iter().flat_map(|run| {
        [0, 2].map(|first| {
            let fours = run.as_chunks::<4>().0.iter();
            fours
                .map(|four| four[first].abs() + four[first + 1].abs())
                .sum()
        })
    });
    sizes.fold(0.0, f32::max) / 254.0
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
