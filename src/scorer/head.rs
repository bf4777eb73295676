//! From the embeddings of a text's terms to log-odds. Training runs the same code.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{OUTPUTS, VECTOR_SIZE};

/// The length of an embedding.
pub const DIMENSIONS: usize = 16;
const HIDDEN: usize = 32;
/// Windows are four blocks long and a block apart, so each sentence lies whole in one of them.
const BLOCK: usize = 16;
const BLOCKS_A_WINDOW: usize = 4;
/// In terms, with its full stop.
const SHORTEST_SENTENCE: usize = 2;
pub const WINDOW_TERMS: usize = BLOCK * BLOCKS_A_WINDOW;

/// The sum and the maximum of some embeddings. The maximum keeps one bad word from drowning.
#[derive(Clone, Copy, Default)]
pub struct Pool {
    sum: [f32; DIMENSIONS],
    max: [f32; DIMENSIONS],
    count: usize,
}

impl Pool {
    fn of(embedding: [f32; DIMENSIONS]) -> Self {
        Self {
            sum: embedding,
            max: embedding,
            count: 1,
        }
    }

    #[inline]
    fn merge(mut self, other: Self) -> Self {
        for i in 0..DIMENSIONS {
            self.sum[i] += other.sum[i];
            // Unlike `f32::max`, this is one SIMD instruction.
            self.max[i] = if self.max[i] < other.max[i] {
                other.max[i]
            } else {
                self.max[i]
            };
        }
        self.count += other.count;
        self
    }

    /// What the sum over `count` terms is multiplied by.
    pub fn sum_factor(count: usize) -> f32 {
        1.0 / (count as f32 + 4.0).sqrt()
    }

    /// The scaled sum, then the maximum, which is never below zero.
    pub fn vector(&self) -> [f32; VECTOR_SIZE] {
        let mut vector = [0.0; VECTOR_SIZE];
        let factor = Self::sum_factor(self.count);
        vector[..DIMENSIONS].copy_from_slice(&self.sum.map(|sum| sum * factor));
        vector[DIMENSIONS..].copy_from_slice(&self.max);
        vector
    }
}

/// A small network with one hidden layer and a direct path around it.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Head {
    /// By input, then hidden unit.
    pub to_hidden: [[f32; HIDDEN]; VECTOR_SIZE],
    /// By hidden unit.
    pub hidden_bias: [f32; HIDDEN],
    /// By hidden unit, then output.
    pub from_hidden: [[f32; OUTPUTS]; HIDDEN],
    /// By input, then output.
    pub direct: [[f32; OUTPUTS]; VECTOR_SIZE],
    /// By output.
    pub bias: [f32; OUTPUTS],
}

impl Head {
    /// The hidden layer's activations and the outputs.
    pub fn run(&self, input: &[f32; VECTOR_SIZE]) -> ([f32; HIDDEN], [f32; OUTPUTS]) {
        let hidden = affine(input, &self.to_hidden, self.hidden_bias).map(|unit| unit.max(0.0));
        (
            hidden,
            affine(
                &hidden,
                &self.from_hidden,
                affine(input, &self.direct, self.bias),
            ),
        )
    }
}

fn affine<const N: usize>(input: &[f32], weights: &[[f32; N]], mut sum: [f32; N]) -> [f32; N] {
    for (value, row) in input.iter().zip(weights) {
        for i in 0..N {
            sum[i] += value * row[i];
        }
    }
    sum
}

/// A run of terms, with its pool and outputs.
pub type Part = (Range<usize>, Pool, [f32; OUTPUTS]);

/// Follows the terms of a text to find its worst sentence.
#[derive(Default)]
pub struct Sentences {
    start: usize,
    pool: Pool,
    pub worst: Option<Part>,
}

impl Sentences {
    #[inline]
    pub fn add(&mut self, head: &Head, embedding: [f32; DIMENSIONS], ends_sentence: bool) {
        self.pool = self.pool.merge(Pool::of(embedding));
        if ends_sentence && self.pool.count >= SHORTEST_SENTENCE || self.pool.count == 2 * BLOCK {
            let pool = std::mem::take(&mut self.pool);
            let outputs = head.run(&pool.vector()).1;
            let range = self.start..self.start + pool.count;
            self.start = range.end;
            if self
                .worst
                .as_ref()
                .is_none_or(|worst| outputs[0] > worst.2[0])
            {
                self.worst = Some((range, pool, outputs));
            }
        }
    }
}

/// The run of terms that is most likely to be hidden, with its pool and outputs. A long comment is
/// as bad as its worst part.
pub fn best_window(head: &Head, mut embeddings: impl Iterator<Item = [f32; DIMENSIONS]>) -> Part {
    let mut next_block = || {
        embeddings
            .by_ref()
            .take(BLOCK)
            .map(Pool::of)
            .fold(Pool::default(), Pool::merge)
    };
    let mut blocks: [Pool; BLOCKS_A_WINDOW] = std::array::from_fn(|_| next_block());
    let judge = |blocks: &[Pool], first: usize| {
        let pool = blocks.iter().copied().fold(Pool::default(), Pool::merge);
        (
            first * BLOCK..first * BLOCK + pool.count,
            pool,
            head.run(&pool.vector()).1,
        )
    };
    let mut best = judge(&blocks, 0);
    for first in 1.. {
        let block = next_block();
        if block.count == 0 {
            break;
        }
        blocks[(first - 1) % BLOCKS_A_WINDOW] = block;
        let window = judge(&blocks, first);
        if window.2[0] > best.2[0] {
            best = window;
        }
    }
    best
}
