//! A window on the unread bytes of a file, with bounded look-ahead and line numbers.

use std::io::{ErrorKind, Read};
use std::ops::Range;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::{Result, TableError};
use crate::limits;

const SAMPLE_BYTES: usize = 256 << 10;
const READ_BYTES: usize = 32 << 10;

pub(super) fn is_line_end(byte: u8) -> bool {
    byte == b'\n' || byte == b'\r'
}

/// Positions are counted from the first unread byte.
pub(super) struct Source<R> {
    input: DecodeReaderBytes<R, Vec<u8>>,
    buffer: Vec<u8>,
    consumed: usize,
    exhausted: bool,
    /// Whether the buffer holds nothing but the sample.
    sampling: bool,
    line: u64,
    after_carriage_return: bool,
    legacy_encoding: Option<&'static Encoding>,
}

impl<R: Read> Source<R> {
    pub fn new(input: R, label: Option<&str>) -> Result<Self> {
        let encoding = label.map(|label| {
            Encoding::for_label_no_replacement(label.as_bytes())
                .ok_or_else(|| TableError::UnknownEncoding(label.to_owned()))
        });
        let input = DecodeReaderBytesBuilder::new()
            .encoding(encoding.transpose()?)
            .bom_override(true)
            .strip_bom(true)
            .build(input);
        Ok(Self {
            input,
            buffer: Vec::new(),
            consumed: 0,
            exhausted: false,
            sampling: true,
            line: 1,
            after_carriage_return: false,
            legacy_encoding: None,
        })
    }

    /// Reads the start of the file, or as many lines as a slow stream has ready.
    pub fn fill_sample(&mut self) -> Result<()> {
        while !self.exhausted && self.buffer.len() < SAMPLE_BYTES {
            let idle = !self.read_more()?;
            let from_first_line = self.buffer.trim_ascii_start();
            if idle && from_first_line.iter().copied().any(is_line_end) {
                break;
            }
        }
        Ok(())
    }

    /// The unread bytes that have arrived.
    pub fn arrived(&self) -> &[u8] {
        &self.buffer[self.consumed..]
    }

    /// Whether the bytes that have arrived are all that the file has left.
    pub fn is_exhausted(&self) -> bool {
        self.exhausted
    }

    pub fn has_sample_left(&self) -> bool {
        self.sampling && !self.arrived().trim_ascii_start().is_empty()
    }

    /// The line that the first unread byte is on.
    pub fn line(&self) -> u64 {
        self.line
    }

    pub fn peek(&mut self, at: usize) -> Result<Option<u8>> {
        if at > limits::ROW_BYTES {
            return Err(TableError::RowTooLong { line: self.line });
        }
        while at >= self.arrived().len() && !self.exhausted {
            self.sampling = false;
            self.read_more()?;
        }
        Ok(self.arrived().get(at).copied())
    }

    /// The position of the first wanted byte at or after `from`, or of the end of the file.
    pub fn find(&mut self, mut from: usize, mut wanted: impl FnMut(u8) -> bool) -> Result<usize> {
        while self.peek(from)?.is_some() {
            let ahead = &self.arrived()[from..];
            match ahead.iter().position(|&byte| wanted(byte)) {
                Some(offset) => return self.peek(from + offset).map(|_| from + offset),
                None => from += ahead.len(),
            }
        }
        Ok(from)
    }

    pub fn advance(&mut self, count: usize) {
        let end = self.buffer.len().min(self.consumed + count);
        for &byte in &self.buffer[self.consumed..end] {
            let completes_crlf = self.after_carriage_return && byte == b'\n';
            self.line += u64::from(is_line_end(byte) && !completes_crlf);
            self.after_carriage_return = byte == b'\r';
        }
        self.consumed = end;
    }

    /// Passes over bytes, however many, and shows the first other one.
    pub fn skip(&mut self, skipped: impl Fn(u8) -> bool) -> Result<Option<u8>> {
        loop {
            match self.peek(0)? {
                Some(byte) if skipped(byte) => self.advance(1),
                other => return Ok(other),
            }
        }
    }

    pub fn text(&mut self, range: Range<usize>) -> String {
        let ahead = &self.buffer[self.consumed + range.start..];
        let bytes = &ahead[..range.len()];
        if let Ok(text) = str::from_utf8(bytes) {
            return text.to_owned();
        }
        // The first accent may come after any amount of ASCII, so this cannot be settled at the top.
        let encoding = self.legacy_encoding.get_or_insert_with(|| {
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(&ahead[..ahead.len().min(READ_BYTES)], false);
            detector.guess(Some(b"de"), Utf8Detection::Deny)
        });
        encoding.decode_without_bom_handling(bytes).0.into_owned()
    }

    /// The next line that is not blank, with its number.
    pub fn next_filled_line(&mut self) -> Result<Option<(u64, String)>> {
        while self.skip(is_line_end)?.is_some() {
            let (line, end) = (self.line, self.find(0, is_line_end)?);
            let text = self.text(0..end);
            self.advance(end);
            if !text.trim().is_empty() {
                return Ok(Some((line, text)));
            }
        }
        Ok(None)
    }

    /// Returns false when the stream has nothing ready.
    fn read_more(&mut self) -> Result<bool> {
        self.buffer.drain(..self.consumed);
        self.consumed = 0;
        let mut chunk = [0; READ_BYTES];
        match self.input.read(&mut chunk) {
            Ok(0) => self.exhausted = true,
            Ok(count) => self.buffer.extend_from_slice(&chunk[..count]),
            Err(error) if error.kind() == ErrorKind::WouldBlock => return Ok(false),
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(error.into()),
        }
        Ok(true)
    }
}
