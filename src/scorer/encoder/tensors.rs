//! A trained model's tensors by name, with their shapes checked.

use crate::{Error, Result};

type Tensor = (Vec<usize>, Vec<f32>);

pub struct Tensors<'a>(pub &'a dyn Fn(&str) -> Option<Tensor>);

impl Tensors<'_> {
    /// The length of the first axis.
    pub fn rows(&self, name: &str) -> Result<usize> {
        let rows = self.0(name).and_then(|(shape, _)| shape.first().copied());
        rows.filter(|&rows| rows > 0)
            .ok_or_else(|| flaw(name, "is missing"))
    }

    pub fn values(&self, name: &str, shape: &[usize]) -> Result<Vec<f32>> {
        let (found, values) = self.0(name).ok_or_else(|| flaw(name, "is missing"))?;
        if found != shape || values.len() != shape.iter().product::<usize>() {
            Err(flaw(name, &format!("has shape {found:?}, not {shape:?}")))
        } else if values.iter().any(|value| !value.is_finite()) {
            Err(flaw(name, "holds a value that is not finite"))
        } else {
            Ok(values)
        }
    }

    pub fn weight_and_bias(&self, name: &str, shape: &[usize]) -> Result<(Vec<f32>, Vec<f32>)> {
        Ok((
            self.values(&format!("{name}.weight"), shape)?,
            self.values(&format!("{name}.bias"), &shape[..1])?,
        ))
    }
}

fn flaw(name: &str, what: &str) -> Error {
    Error::DamagedPack(format!("the encoder's tensor {name} {what}"))
}
