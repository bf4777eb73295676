//! Standard input that says when it has gone quiet, so that a slow pipe is answered promptly.

use std::io::{self, Cursor, ErrorKind, IsTerminal, Read};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use crate::terminal;

const QUIET_AFTER: Duration = Duration::from_millis(300);
/// `Table::open` needs this much, the length of a byte-order mark, before the first pause.
const FIRST_BYTES: usize = 3;

struct Stdin {
    chunks: Receiver<io::Result<Vec<u8>>>,
    current: Cursor<Vec<u8>>,
    delivered: usize,
    reported_quiet: bool,
}

/// Reads like standard input, but returns `WouldBlock` once in each pause.
pub fn open() -> impl Read + Send {
    if io::stdin().is_terminal() {
        terminal::tell("Type one comment a line. Ctrl-D ends.");
    }
    let (sender, chunks) = mpsc::sync_channel(4);
    thread::spawn(move || {
        let mut buffer = vec![0; 64 << 10];
        loop {
            let chunk = io::stdin().read(&mut buffer);
            let ended = matches!(chunk, Ok(0));
            if ended || sender.send(chunk.map(|n| buffer[..n].to_vec())).is_err() {
                return;
            }
        }
    });
    Stdin {
        chunks,
        current: Cursor::default(),
        delivered: 0,
        reported_quiet: false,
    }
}

impl Read for Stdin {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.current.position() == self.current.get_ref().len() as u64 {
            let blocks = self.reported_quiet || self.delivered < FIRST_BYTES;
            let patience = if blocks { Duration::MAX } else { QUIET_AFTER };
            let received = self.chunks.recv_timeout(patience);
            self.reported_quiet = received.is_err();
            match received {
                Ok(chunk) => self.current = Cursor::new(chunk?),
                Err(RecvTimeoutError::Timeout) => return Err(ErrorKind::WouldBlock.into()),
                Err(RecvTimeoutError::Disconnected) => return Ok(0),
            }
        }
        let count = self.current.read(buffer)?;
        self.delivered += count;
        Ok(count)
    }
}
