//! A pack file: magic number, version (u32), checksum of the body (u64, XXH3), body in bincode.
//! Numbers are little-endian. No other module knows bincode.

use bincode::config::{self, Config};
use serde::{Serialize, de::DeserializeOwned};
use xxhash_rust::xxh3::xxh3_64;

use crate::{
    Error, Result,
    limits::{self, PACK_BYTES},
};

const MAGIC: &[u8; 8] = b"SOFTPEDL";
const VERSION: u32 = 1;

fn encoding() -> impl Config {
    config::standard().with_limit::<PACK_BYTES>()
}

pub fn encode(content: &impl Serialize) -> Vec<u8> {
    let body = bincode::serde::encode_to_vec(content, encoding())
        .expect("a pack holds only sequences of known length");
    [
        MAGIC.as_slice(),
        &VERSION.to_le_bytes(),
        &xxh3_64(&body).to_le_bytes(),
        &body,
    ]
    .concat()
}

/// The content and its checksum.
pub fn decode<T: DeserializeOwned>(file: &[u8]) -> Result<(T, u64)> {
    let damaged = |why: &str| Error::DamagedPack(why.into());
    let rest = file.strip_prefix(MAGIC).ok_or(Error::NotAPack)?;
    limits::check("the pack", file.len(), PACK_BYTES, "bytes")?;
    let (version, rest) = rest
        .split_first_chunk()
        .ok_or_else(|| damaged("it is cut short"))?;
    let (checksum, body) = rest
        .split_first_chunk()
        .ok_or_else(|| damaged("it is cut short"))?;
    match u32::from_le_bytes(*version) {
        VERSION => {}
        0 => return Err(damaged("it has no version")),
        version => return Err(Error::NewerPack { version }),
    }
    let checksum = u64::from_le_bytes(*checksum);
    if xxh3_64(body) != checksum {
        return Err(damaged("its checksum does not match"));
    }
    let (content, length) = bincode::serde::decode_from_slice(body, encoding())
        .map_err(|error| damaged(&error.to_string()))?;
    if length != body.len() {
        return Err(damaged("it goes on past its end"));
    }
    Ok((content, checksum))
}
