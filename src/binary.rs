//! The binary encoding of packs and caches. No other module knows bincode.

use std::io::BufRead;

use bincode::config::{self, Config};
use serde::{Serialize, de::DeserializeOwned};

use crate::limits::PACK_BYTES;

fn encoding() -> impl Config {
    config::standard().with_limit::<PACK_BYTES>()
}

pub fn encode(content: &impl Serialize) -> Vec<u8> {
    bincode::serde::encode_to_vec(content, encoding())
        .expect("stored things hold only sequences of known length")
}

/// Reads all of `bytes`, or says what is wrong with them.
pub fn decode<T: DeserializeOwned>(mut bytes: impl BufRead) -> Result<T, String> {
    let content = bincode::serde::decode_from_std_read(&mut bytes, encoding())
        .map_err(|error| error.to_string())?;
    match bytes.fill_buf() {
        Ok([]) => Ok(content),
        _ => Err("it goes on past its end".into()),
    }
}
