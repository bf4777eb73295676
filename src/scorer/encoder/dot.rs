//! The one operation that differs between processors: a dot product of four bytes in each lane.

use fearless_simd::prelude::*;

/// Adds to each lane of `sum` the products of its four signed bytes in `inputs` with the four bytes
/// of `weights`. Those must be below 128: only then do all processors give the same result.
#[inline(always)]
pub fn dot<S: Simd>(simd: S, sum: S::i32s, inputs: S::i32s, weights: S::i32s) -> S::i32s {
    /// Calls an intrinsic's wrapper on the concrete vector type of the level that `simd` is.
    #[allow(unused_macros, reason = "some targets have only the portable form")]
    macro_rules! through {
        ($function:ident, $token:ident, $vector:ident) => {{
            let [a, b, c] = [sum.as_slice(), inputs.as_slice(), weights.as_slice()];
            let a = fearless_simd::$vector::from_slice($token, a).into();
            let b = fearless_simd::$vector::from_slice($token, b).into();
            let c = fearless_simd::$vector::from_slice($token, c).into();
            let result = fearless_simd::$vector::simd_from($token, $function($token, a, b, c));
            return S::i32s::from_slice(simd, result.as_slice());
        }};
    }
    #[cfg(target_arch = "x86_64")]
    match simd.level() {
        fearless_simd::Level::Avx512(token) => through!(with_vnni, token, i32x16),
        fearless_simd::Level::Avx2(token) => through!(with_avx2, token, i32x8),
        _ => {}
    }
    #[cfg(target_feature = "relaxed-simd")]
    if let Some(token) = simd.level().as_wasm_simd128() {
        through!(with_relaxed_simd, token, i32x4)
    }
    portable(simd, sum, inputs.bitcast(), weights.bitcast())
}

/// Widens the even and the odd bytes to 16 bits, where every processor has a dot product.
#[inline(always)]
fn portable<S: Simd>(_: S, sum: S::i32s, inputs: S::i16s, weights: S::i16s) -> S::i32s {
    let even = (inputs << 8 >> 8).pairwise_dot_product(weights & 0xff);
    let odd = (inputs >> 8).pairwise_dot_product(weights >> 8);
    sum + even + odd
}

#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::*;

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline(always)]
    fn with_vnni(token: Avx512, sum: __m512i, inputs: __m512i, weights: __m512i) -> __m512i {
        _mm512_dpbusd_epi32(sum, weights, inputs)
    }
);

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline(always)]
    fn with_avx2(token: Avx2, sum: __m256i, inputs: __m256i, weights: __m256i) -> __m256i {
        let pairs = _mm256_maddubs_epi16(weights, inputs);
        _mm256_add_epi32(sum, _mm256_madd_epi16(pairs, _mm256_set1_epi16(1)))
    }
);

#[cfg(target_feature = "relaxed-simd")]
use std::arch::wasm32::{i32x4_relaxed_dot_i8x16_i7x16_add, v128};

#[cfg(target_feature = "relaxed-simd")]
fearless_simd::kernel!(
    #[inline(always)]
    fn with_relaxed_simd(token: WasmSimd128, sum: v128, inputs: v128, weights: v128) -> v128 {
        i32x4_relaxed_dot_i8x16_i7x16_add(inputs, weights, sum)
    }
);
