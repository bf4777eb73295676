//! From word pieces to vectors. The table is most of the model, so it has four bits a value.

use fearless_simd::prelude::*;
use serde::{Deserialize, Serialize};

use super::{ENCODER_TOKENS, Tensors, math::best_scale};
use crate::Result;

/// This many values share a scale.
pub const GROUP: usize = 32;

/// The upper half of the scale's `f32`, then two values a byte, each plus 8.
type Group = [u8; 2 + GROUP / 2];

#[derive(Clone, Serialize, Deserialize)]
pub struct Embedding {
    #[serde(with = "serde_bytes")]
    groups: Vec<u8>,
    positions: Vec<f32>,
}

impl Embedding {
    pub fn new(tensors: &Tensors, width: usize) -> Result<Self> {
        let tokens = tensors.values("tokens.weight", &[tensors.rows("tokens.weight")?, width])?;
        Ok(Self {
            groups: tokens.as_chunks().0.iter().flat_map(quantise).collect(),
            positions: tensors.values("positions.weight", &[ENCODER_TOKENS, width])?,
        })
    }

    pub fn fits(&self, width: usize) -> bool {
        self.groups.len().is_multiple_of(row_bytes(width))
            && self.positions.len() == ENCODER_TOKENS * width
    }

    pub fn vocabulary_size(&self, width: usize) -> usize {
        self.groups.len().checked_div(row_bytes(width)).unwrap_or(0)
    }

    #[inline(always)]
    pub fn look_up<S: Simd>(&self, simd: S, ids: &[u16], width: usize) -> Vec<S::f32s> {
        let lanes = S::f32s::LEN;
        let mut states = vec![S::f32s::splat(simd, 0.0); ids.len().div_ceil(lanes) * width];
        let mut row = vec![0.0; width];
        for (position, &id) in ids.iter().enumerate() {
            self.read(position, id, &mut row);
            for (feature, value) in states[position / lanes * width..].iter_mut().zip(&row) {
                feature[position % lanes] = *value;
            }
        }
        states
    }

    fn read(&self, position: usize, id: u16, row: &mut [f32]) {
        let width = row.len();
        row.copy_from_slice(&self.positions[position * width..][..width]);
        let bytes = self.groups.chunks_exact(row_bytes(width)).nth(id.into());
        let groups: &[Group] = bytes.unwrap_or_default().as_chunks().0;
        for (values, [low, high, pairs @ ..]) in
            row.as_chunks_mut::<GROUP>().0.iter_mut().zip(groups)
        {
            let scale = f32::from_le_bytes([0, 0, *low, *high]);
            for (index, pair) in pairs.iter().enumerate() {
                values[index] += (f32::from(pair & 15) - 8.0) * scale;
                values[index + GROUP / 2] += (f32::from(pair >> 4) - 8.0) * scale;
            }
        }
    }
}

fn row_bytes(width: usize) -> usize {
    width / GROUP * size_of::<Group>()
}

fn quantise(values: &[f32; GROUP]) -> Group {
    let shorten = |scale: f32| f32::from_bits(scale.to_bits() & 0xffff_0000);
    let scale = best_scale(values, 8.0, shorten);
    let code = |value: f32| ((value / scale).round() + 8.0).clamp(0.0, 15.0) as u8;
    std::array::from_fn(|byte| match byte {
        0 | 1 => scale.to_le_bytes()[2 + byte],
        _ => code(values[byte - 2]) | code(values[byte - 2 + GROUP / 2]) << 4,
    })
}
