//! Reads a pack where it lies in JavaScript's memory. A copy of the whole file would slow the
//! start, and add to the wasm memory for good.

use std::io::{self, BufRead, BufReader, Read};

use js_sys::Uint8Array;

use crate::pack::File;

const BUFFER_BYTES: usize = 32 << 10;

impl File for Uint8Array {
    fn length(&self) -> usize {
        Uint8Array::length(self) as usize
    }

    fn read_from(&self, start: usize) -> impl BufRead {
        BufReader::with_capacity(BUFFER_BYTES, Rest { file: self, start })
    }
}

struct Rest<'a> {
    file: &'a Uint8Array,
    start: usize,
}

impl Read for Rest<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = buffer.len().min(File::length(self.file) - self.start);
        let end = self.start + count;
        (self.file.subarray(self.start as u32, end as u32)).copy_to(&mut buffer[..count]);
        self.start = end;
        Ok(count)
    }
}
