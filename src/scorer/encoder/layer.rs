//! One transformer layer, with the normalisation after each residual sum as in BERT.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;
use serde::{Deserialize, Serialize};

use super::{Norm, Tensors, attention::Memory, is_supported, linear::Linear, math::gelu};
use crate::Result;

#[derive(Clone, Serialize, Deserialize)]
pub struct Layer {
    query: Linear,
    key: Linear,
    value: Linear,
    output: Linear,
    attention_norm: Norm,
    up: Linear,
    down: Linear,
    final_norm: Norm,
}

impl Layer {
    pub fn new(tensors: &Tensors, name: &str, width: usize) -> Result<Self> {
        let inner = tensors.rows(&format!("{name}.up.bias"))?;
        let linear = |part, inputs, outputs| {
            Linear::new(tensors, &format!("{name}.{part}"), inputs, outputs)
        };
        let norm = |part| Norm::new(tensors, &format!("{name}.{part}"), width);
        Ok(Self {
            query: linear("query", width, width)?,
            key: linear("key", width, width)?,
            value: linear("value", width, width)?,
            output: linear("output", width, width)?,
            attention_norm: norm("attention_norm")?,
            up: linear("up", width, inner)?,
            down: linear("down", inner, width)?,
            final_norm: norm("final_norm")?,
        })
    }

    pub fn fits(&self, width: usize) -> bool {
        let inner = self.up.outputs();
        let square = [&self.query, &self.key, &self.value, &self.output];
        is_supported(inner)
            && square.iter().all(|linear| linear.fits(width, width))
            && self.up.fits(width, inner)
            && self.down.fits(inner, width)
            && self.attention_norm.fits(width)
            && self.final_norm.fits(width)
    }

    pub fn multiply_adds(&self, tokens: usize, queries: usize) -> u64 {
        let attention = 2 * tokens * self.query.outputs();
        let a_query = self.query.size() + self.output.size() + 2 * self.up.size() + attention;
        tokens as u64 * 2 * self.key.size() as u64 + queries as u64 * a_query as u64
    }

    /// What the first `wanted` vectors of `states` become.
    #[simd]
    #[inline(never)]
    pub fn apply<S: Simd>(
        &self,
        simd: S,
        states: &[S::f32s],
        wanted: usize,
        heads: usize,
        tokens: usize,
    ) -> Vec<S::f32s> {
        let memory = Memory::<S> {
            keys: self.key.apply(simd, states),
            values: self.value.apply(simd, states),
            width: self.query.outputs(),
            tokens,
        };
        let mut queries = self.query.apply(simd, &states[..wanted]);
        memory.attend(simd, &mut queries, heads);
        let mut attended = self.output.apply(simd, &queries);
        add::<S>(&mut attended, states);
        self.attention_norm.apply(simd, &mut attended);

        let mut inner = self.up.apply(simd, &attended);
        for feature in &mut inner {
            *feature = gelu(simd, *feature);
        }
        let mut result = self.down.apply(simd, &inner);
        add::<S>(&mut result, &attended);
        self.final_norm.apply(simd, &mut result);
        result
    }
}

#[inline(always)]
fn add<S: Simd>(sums: &mut [S::f32s], terms: &[S::f32s]) {
    for (sum, &term) in sums.iter_mut().zip(terms) {
        *sum += term;
    }
}
