//! The operations that differ between processors: sums of products of bytes.
//!
//! Inputs are signed. Weights must be below 128: only then do all processors agree on the result.

#[cfg(target_feature = "relaxed-simd")]
use std::arch::wasm32::*;
#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::*;
use std::hint::black_box;

use fearless_simd::prelude::*;

/// Returns the result of a kernel below, if `$simd` is at the level that the kernel is for.
#[cfg(any(target_arch = "x86_64", target_feature = "relaxed-simd"))]
macro_rules! return_at {
    ($simd:ident is $level:ident, $kernel:ident($($vector:ident),*: $from:ident) -> $to:ident) => {
        if let fearless_simd::Level::$level(token) = $simd.level() {
            use fearless_simd::{$from as From, $to as To};
            let result = $kernel(token, $(From::from_slice(token, $vector.as_slice()).into()),*);
            return SimdBase::from_slice($simd, To::simd_from(token, result).as_slice());
        }
    };
}

/// Sums the products of each two neighbouring bytes.
#[inline(always)]
pub fn pairs<S: Simd>(simd: S, inputs: S::i32s, weights: S::i32s) -> S::i16s {
    #[cfg(target_arch = "x86_64")]
    return_at!(simd is Avx2, avx2_pairs(inputs, weights: i32x8) -> i16x16);
    #[cfg(target_feature = "relaxed-simd")]
    return_at!(simd is WasmSimd128, relaxed_pairs(inputs, weights: i32x4) -> i16x8);
    let (inputs, weights): (S::i16s, S::i16s) = (inputs.bitcast(), weights.bitcast());
    (inputs << 8 >> 8) * (weights & S::i16s::splat(simd, 0xff)) + (inputs >> 8) * (weights >> 8)
}

/// Sums each two neighbouring results of [`pairs`].
#[inline(always)]
pub fn widen<S: Simd>(simd: S, pairs: S::i16s) -> S::i32s {
    pairs.pairwise_dot_product(S::i16s::splat(simd, 1))
}

/// Adds to `sum` the products of each four neighbouring bytes.
#[inline(always)]
pub fn add_fours<S: Simd>(simd: S, sum: S::i32s, inputs: S::i32s, weights: S::i32s) -> S::i32s {
    #[cfg(target_arch = "x86_64")]
    return_at!(simd is Avx512, vnni_fours(sum, inputs, weights: i32x16) -> i32x16);
    #[cfg(target_feature = "relaxed-simd")]
    return_at!(simd is WasmSimd128, relaxed_fours(sum, inputs, weights: i32x4) -> i32x4);
    sum + widen(simd, pairs(simd, inputs, weights))
}

/// Whether [`add_fours`] is faster than going through [`pairs`], as it is with VNNI and on Arm.
///
/// A wasm module cannot ask for the processor, but weights past the limit give it away: x86 with
/// VNNI takes them for 255 and Arm for -1, while x86 without VNNI saturates its pairs.
#[inline(always)]
pub fn has_fours<S: Simd>(simd: S) -> bool {
    let bytes = |byte: u8| S::i32s::splat(simd, black_box(i32::from_le_bytes([byte; 4])));
    let sum = add_fours(simd, bytes(0), bytes(127), bytes(255))[0];
    sum == 4 * 127 * 255 || sum == -4 * 127
}

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline(always)]
    fn avx2_pairs(token: Avx2, inputs: __m256i, weights: __m256i) -> __m256i {
        _mm256_maddubs_epi16(weights, inputs)
    }
);

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline(always)]
    fn vnni_fours(token: Avx512, sum: __m512i, inputs: __m512i, weights: __m512i) -> __m512i {
        _mm512_dpbusd_epi32(sum, weights, inputs)
    }
);

#[cfg(target_feature = "relaxed-simd")]
fearless_simd::kernel!(
    #[inline(always)]
    fn relaxed_pairs(token: WasmSimd128, inputs: v128, weights: v128) -> v128 {
        i16x8_relaxed_dot_i8x16_i7x16(inputs, weights)
    }
);

#[cfg(target_feature = "relaxed-simd")]
fearless_simd::kernel!(
    #[inline(always)]
    fn relaxed_fours(token: WasmSimd128, sum: v128, inputs: v128, weights: v128) -> v128 {
        i32x4_relaxed_dot_i8x16_i7x16_add(inputs, weights, sum)
    }
);
