//! A pack file: magic number, version (u32), checksum of the body (u64, XXH3), [`binary`] body.
//! Numbers are little-endian.

use std::io::BufRead;

use serde::{Serialize, de::DeserializeOwned};
use xxhash_rust::xxh3::{Xxh3Default, xxh3_64};

use crate::{
    Error, Result, binary,
    limits::{self, PACK_BYTES},
};

const MAGIC: &[u8; 8] = b"SOFTPEDL";
const VERSION: u32 = 1;
const HEAD_BYTES: usize = MAGIC.len() + size_of::<u32>() + size_of::<u64>();

/// Bytes that need not lie in this program's memory.
pub trait File {
    fn length(&self) -> usize;

    /// All from `start` on, which is at most the length. Reading never fails.
    fn read_from(&self, start: usize) -> impl BufRead;
}

impl File for [u8] {
    fn length(&self) -> usize {
        self.len()
    }

    fn read_from(&self, start: usize) -> impl BufRead {
        &self[start..]
    }
}

pub fn encode(content: &impl Serialize) -> Vec<u8> {
    let body = binary::encode(content);
    [
        MAGIC.as_slice(),
        &VERSION.to_le_bytes(),
        &xxh3_64(&body).to_le_bytes(),
        &body,
    ]
    .concat()
}

/// The content and its checksum.
pub fn decode<T: DeserializeOwned>(file: &(impl File + ?Sized)) -> Result<(T, u64)> {
    let damaged = |why: &str| Error::DamagedPack(why.into());
    let mut head = file.read_from(0);
    if next(&mut head).as_ref() != Some(MAGIC) {
        return Err(Error::NotAPack);
    }
    limits::check("the pack", file.length(), PACK_BYTES, "bytes")?;
    let (version, checksum) =
        (next(&mut head).zip(next(&mut head))).ok_or_else(|| damaged("it is cut short"))?;
    match u32::from_le_bytes(version) {
        VERSION => {}
        0 => return Err(damaged("it has no version")),
        version => return Err(Error::NewerPack { version }),
    }
    let checksum = u64::from_le_bytes(checksum);
    if checksum_of(file.read_from(HEAD_BYTES)) != checksum {
        return Err(damaged("its checksum does not match"));
    }
    let content = binary::decode(file.read_from(HEAD_BYTES)).map_err(Error::DamagedPack)?;
    Ok((content, checksum))
}

fn next<const BYTES: usize>(reader: &mut impl BufRead) -> Option<[u8; BYTES]> {
    let mut bytes = [0; BYTES];
    reader.read_exact(&mut bytes).ok().map(|()| bytes)
}

fn checksum_of(mut body: impl BufRead) -> u64 {
    let mut hasher = Xxh3Default::new();
    while let Ok(part @ [_, ..]) = body.fill_buf() {
        let length = part.len();
        hasher.update(part);
        body.consume(length);
    }
    hasher.digest()
}
