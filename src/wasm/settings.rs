//! Settings as JSON, changed by naming only what differs.

use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use super::{CoreFilter, Failure, Result, to_json};

#[wasm_bindgen]
impl CoreFilter {
    /// All settings.
    pub fn settings(&self) -> String {
        to_json(self.filter.settings())
    }

    /// Applies a JSON merge patch (RFC 7396) to the settings.
    pub fn configure(&mut self, patch: &str) -> Result<()> {
        let invalid = |error| Failure::invalid(format!("the settings are not valid: {error}"));
        let mut settings = json!(self.filter.settings());
        merge(&mut settings, serde_json::from_str(patch).map_err(invalid)?);
        let settings = serde_json::from_value(settings).map_err(invalid)?;
        Ok(self.filter.configure(settings)?)
    }
}

fn merge(target: &mut Value, patch: Value) {
    match (target, patch) {
        (Value::Object(fields), Value::Object(changes)) => {
            for (name, change) in changes {
                if change.is_null() {
                    fields.remove(&name);
                } else {
                    merge(fields.entry(name).or_insert(Value::Null), change);
                }
            }
        }
        (target, patch) => *target = patch,
    }
}
