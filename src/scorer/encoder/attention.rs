//! Self-attention, in floating point.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::math::exp2;

/// This many features of a head are summed side by side.
pub const VALUES_A_PASS: usize = 8;
/// This many keys are scored side by side. Every vector has a multiple of it in lanes.
const KEYS_A_PASS: usize = 4;

/// What the queries of one layer can look at.
pub struct Memory<S: Simd> {
    pub keys: Vec<S::f32s>,
    pub values: Vec<S::f32s>,
    pub width: usize,
    /// The lanes past this many tokens are padding.
    pub tokens: usize,
}

impl<S: Simd> Memory<S> {
    /// Replaces each query by the values that it attends to.
    #[simd]
    #[inline(never)]
    pub fn attend(&self, simd: S, queries: &mut [S::f32s], heads: usize) {
        let head_width = self.width / heads;
        let sharpness = std::f32::consts::LOG2_E / (head_width as f32).sqrt();
        let padded = self.tokens.next_multiple_of(S::f32s::LEN);
        let mut shares = vec![S::f32s::splat(simd, 0.0); padded];
        for first in (0..self.width).step_by(head_width) {
            for block in queries.chunks_exact_mut(self.width) {
                let head = &mut block[first..][..head_width];
                self.score(simd, head, first, &mut shares);
                let shares = &mut shares[..self.tokens];
                let total = exponentiate(simd, shares, sharpness);
                self.gather(simd, shares, total, first, head);
            }
        }
    }

    #[inline(always)]
    fn score(&self, simd: S, query: &[S::f32s], first: usize, scores: &mut [S::f32s]) {
        let blocks = self.keys.chunks_exact(self.width);
        for (keys, scores) in blocks.zip(scores.chunks_exact_mut(S::f32s::LEN)) {
            for pass in 0..S::f32s::LEN / KEYS_A_PASS {
                let lane = pass * KEYS_A_PASS;
                let mut sums = [S::f32s::splat(simd, 0.0); KEYS_A_PASS];
                let turns = query.as_chunks::<VALUES_A_PASS>().0.iter();
                for (query, keys) in turns.zip(keys[first..].as_chunks::<VALUES_A_PASS>().0) {
                    for (&feature, keys) in query.iter().zip(keys) {
                        for (offset, sum) in sums.iter_mut().enumerate() {
                            *sum += feature * keys[lane + offset];
                        }
                    }
                }
                scores[lane..][..KEYS_A_PASS].copy_from_slice(&sums);
            }
        }
    }

    #[inline(always)]
    fn gather(
        &self,
        simd: S,
        shares: &[S::f32s],
        total: S::f32s,
        first: usize,
        head: &mut [S::f32s],
    ) {
        let factor = S::f32s::splat(simd, 1.0) / total;
        for (pass, results) in head
            .as_chunks_mut::<VALUES_A_PASS>()
            .0
            .iter_mut()
            .enumerate()
        {
            let mut sums = [S::f32s::splat(simd, 0.0); VALUES_A_PASS];
            let blocks = self.values.chunks_exact(self.width);
            for (values, shares) in blocks.zip(shares.chunks(S::f32s::LEN)) {
                let values = &values[first + pass * VALUES_A_PASS..][..VALUES_A_PASS];
                for (lane, &share) in (0..S::f32s::LEN).zip(shares) {
                    for (sum, value) in sums.iter_mut().zip(values) {
                        *sum += share * value[lane];
                    }
                }
            }
            for (result, sum) in results.iter_mut().zip(sums) {
                *result = sum * factor;
            }
        }
    }
}

/// The softmax without its division, for which it returns the total.
#[inline(always)]
fn exponentiate<S: Simd>(simd: S, scores: &mut [S::f32s], sharpness: f32) -> S::f32s {
    let mut highest = scores[0];
    for &score in &*scores {
        highest = highest.max(score);
    }
    let mut total = S::f32s::splat(simd, 0.0);
    for score in scores {
        *score = exp2(simd, (*score - highest) * sharpness);
        total += *score;
    }
    total
}
