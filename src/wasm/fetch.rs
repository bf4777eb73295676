//! Fetches a pack in two steps that each return the browser's own promise. A Rust future would be
//! lost, and leave its caller waiting, if the instance were restarted meanwhile.

use js_sys::Promise;
use wasm_bindgen::prelude::*;
use web_sys::{Response, WorkerGlobalScope};

use super::{Failure, Result};
use crate::limits::{self, PACK_BYTES};

/// Resolves to a response for [`pack_body`].
#[wasm_bindgen(js_name = fetchPack)]
pub fn fetch_pack(address: &str) -> Promise {
    // Pages and Node have the same `fetch` on their global object as workers.
    let scope: WorkerGlobalScope = js_sys::global().unchecked_into();
    scope.fetch_with_str(address)
}

/// Resolves to the bytes of a pack, unless the response's head already rules that out.
#[wasm_bindgen(js_name = packBody)]
pub fn pack_body(response: &Response) -> Result<Promise> {
    if !response.ok() {
        let problem = format!("the server answered {}", response.status());
        return Err(Failure::new("load_failed", problem));
    }
    let stated = response.headers().get("content-length").ok().flatten();
    let length: f64 = stated.and_then(|length| length.parse().ok()).unwrap_or(0.0);
    limits::check("the pack", length as usize, PACK_BYTES, "bytes")?;
    (response.array_buffer()).map_err(|_| Failure::new("load_failed", "the response has no body"))
}
