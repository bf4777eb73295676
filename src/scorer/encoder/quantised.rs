//! The inputs of a linear layer as bytes, spread over the range of each token's own values.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::{
    dot::{pairs, widen},
    math::ROUNDER,
};

/// Added to each weight, so that none is negative.
pub const WEIGHT_OFFSET: i16 = 64;
/// Features are multiplied in runs of this many.
pub const RUN: usize = 16;

/// `BLOCKS` blocks of tokens. A value is `middle + step * byte`, with a byte from -127 to 127.
pub struct Quantised<S: Simd, const BLOCKS: usize> {
    pub runs: Vec<Run<S, BLOCKS>>,
    pub middle: [S::f32s; BLOCKS],
    pub step: [S::f32s; BLOCKS],
    /// What cancels [`WEIGHT_OFFSET`] in the sum over all runs.
    pub correction: [S::i32s; BLOCKS],
}

#[derive(Clone)]
pub struct Run<S: Simd, const BLOCKS: usize> {
    /// Four features a lane.
    pub bytes: [[S::i32s; BLOCKS]; RUN / 4],
    /// What cancels [`WEIGHT_OFFSET`] in the 16-bit sums over this run.
    pub correction: [S::i16s; BLOCKS],
}

impl<S: Simd, const BLOCKS: usize> Quantised<S, BLOCKS> {
    #[simd]
    #[inline(never)]
    pub fn new(simd: S, input: &[S::f32s]) -> Self {
        let (zero, none) = (S::f32s::splat(simd, 0.0), S::i32s::splat(simd, 0));
        let width = input.len() / BLOCKS;
        let empty = Run::<S, BLOCKS> {
            bytes: [[none; BLOCKS]; RUN / 4],
            correction: [none.bitcast(); BLOCKS],
        };
        let mut this = Self {
            runs: vec![empty; width / RUN],
            middle: [zero; BLOCKS],
            step: [zero; BLOCKS],
            correction: [none; BLOCKS],
        };
        for (block, features) in input.chunks_exact(width).enumerate() {
            this.fill(simd, block, features.as_chunks().0);
        }
        this
    }

    #[inline(always)]
    fn fill(&mut self, simd: S, block: usize, fours: &[[S::f32s; 4]]) {
        let (zero, none) = (S::f32s::splat(simd, 0.0), S::i32s::splat(simd, 0));
        let (mut low, mut high) = (zero, zero);
        for &[a, b, c, d] in fours {
            low = low.min(a.min(b).min(c.min(d)));
            high = high.max(a.max(b).max(c.max(d)));
        }
        let step = (high - low) * (1.0 / 253.0) + 1e-12;
        let per_step = (zero + 1.0) / step;
        // Zero stays exact, so that the many small values beside a large one do not all err alike.
        let middle = (low + high) * 0.5 * per_step + ROUNDER - ROUNDER;
        let rounder = -middle + ROUNDER;

        let mut total = none;
        for (run, fours) in self.runs.iter_mut().zip(fours.as_chunks::<{ RUN / 4 }>().0) {
            let mut sum: S::i16s = none.bitcast();
            for (bytes, four) in run.bytes.iter_mut().zip(fours) {
                let mut packed = none;
                for (shift, &feature) in [0, 8, 16, 24].into_iter().zip(four) {
                    packed |= ((feature * per_step + rounder).bitcast::<S::i32s>() & 0xff) << shift;
                }
                bytes[block] = packed;
                sum += pairs(simd, packed, none + 0x0101_0101);
            }
            run.correction[block] = sum * -WEIGHT_OFFSET;
            total += widen(simd, sum);
        }
        (self.middle[block], self.step[block]) = (middle * step, step);
        self.correction[block] = total * -i32::from(WEIGHT_OFFSET);
    }
}
