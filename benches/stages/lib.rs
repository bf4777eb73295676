//! Runs each stage of a pack by itself, which the npm package has no reason to offer.

use softpedal::{
    Pack, Stages, Text, choose_language,
    model::{ENCODER_TOKENS, SecondStage},
};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct PackStages(Pack);

#[wasm_bindgen]
impl PackStages {
    #[wasm_bindgen(constructor)]
    pub fn new(bytes: &[u8]) -> Result<Self, JsError> {
        Ok(Self(Pack::from_bytes(bytes)?))
    }

    /// Whether a filter would give `text` to this pack.
    pub fn reads(&self, text: &str) -> bool {
        choose_language(&Text::new(text), &["de", "en"], None) == Some(&self.0.info.language)
    }

    /// From raw text to the fast stage's log-odds.
    pub fn fast(&self, text: &str) -> f32 {
        self.0.assess_with(&Text::new(text), Stages::Fast).logit
    }

    /// Whether the cascade asks the encoder.
    pub fn doubts(&self, text: &str) -> bool {
        self.0.assess(&Text::new(text)).encoded
    }

    /// The encoder's input.
    pub fn ids(&self, text: &str) -> Result<Vec<u16>, JsError> {
        let text = Text::new(text);
        Ok(self.second()?.pieces.ids(text.terms(), ENCODER_TOKENS))
    }

    /// Runs the encoder, and gives the multiply-adds that this took.
    pub fn encode(&self, ids: &[u16]) -> Result<f64, JsError> {
        let encoder = &self.second()?.encoder;
        std::hint::black_box(encoder.run(ids));
        Ok(encoder.multiply_adds(ids.len()) as f64)
    }

    fn second(&self) -> Result<&SecondStage, JsError> {
        let second = self.0.scorer().second.as_ref();
        second.ok_or_else(|| JsError::new("this pack has no encoder"))
    }
}
