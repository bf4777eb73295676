//! Rounding, and the functions that are too slow when taken one value at a time.

use fearless_simd::prelude::*;

/// Adding this to a small number leaves the nearest integer in the low bits of the sum.
pub const ROUNDER: f32 = 1.5 * (1 << 23) as f32;

/// The step with which integers in `-levels..levels` come closest to `values`. It may be negative,
/// which gives the extra level to the side of the largest value. `stored` rounds a step as the
/// caller will store it.
pub fn best_scale(values: &[f32], levels: f32, stored: impl Fn(f32) -> f32) -> f32 {
    let larger = |a: f32, &b: &f32| if b.abs() > a.abs() { b } else { a };
    let peak = values.iter().fold(1e-20, larger);
    let error = |scale: f32| {
        let rounded = |value: f32| (value / scale).round().clamp(-levels, levels - 1.0) * scale;
        let misses = values.iter().map(|&value| value - rounded(value));
        misses.map(|miss| miss * miss).sum::<f32>()
    };
    let candidates = (-4..=8).map(|step| stored(-peak / levels / (1.0 + step as f32 / 50.0)));
    let judged = candidates.map(|scale| (error(scale), scale));
    judged
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .map_or(1.0, |(_, scale)| scale)
}

/// 2 to the power of `x`, for `x <= 0`, within 6e-5 of the value or 1e-18.
#[inline(always)]
pub fn exp2<S: Simd>(simd: S, x: S::f32s) -> S::f32s {
    // Smaller results would lead to subnormal numbers, which are slow.
    let x = x.max(S::f32s::splat(simd, -60.0));
    let rounded = x + ROUNDER;
    let t = (x - (rounded - ROUNDER)) * std::f32::consts::LN_2;
    let series = (((t * (1.0 / 24.0) + 1.0 / 6.0) * t + 0.5) * t + 1.0) * t + 1.0;
    (series.bitcast::<S::i32s>() + (rounded.bitcast::<S::i32s>() << 23)).bitcast()
}

/// BERT's activation, within 1e-3, by Abramowitz and Stegun's formula 7.1.27 for `erf`.
#[inline(always)]
pub fn gelu<S: Simd>(simd: S, x: S::f32s) -> S::f32s {
    let size = x.abs();
    let t = (size * std::f32::consts::FRAC_1_SQRT_2).min(S::f32s::splat(simd, 8.0));
    let root = (((t * 0.078108 + 0.000972) * t + 0.230389) * t + 0.278393) * t + 1.0;
    let square = root * root;
    (x + size - size / (square * square)) * 0.5
}
