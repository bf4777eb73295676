//! Works through a table of any length on all cores, in order and in flat memory.

use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Condvar, Mutex};
use std::thread;

use anyhow::{Context, Result};
use rayon::prelude::*;
use serde_json::Value;
use softpedal::{Row, TableError};

use crate::input::Input;

/// Reading pauses while rows of about this size wait for each core. Their results take far more.
const WAITING_BYTES_A_CORE: usize = 64 << 10;
/// What a cell takes up in memory besides its text.
const CELL_BYTES: usize = 100;

/// A row, or the [`TableError::BadRow`] that stands in its place.
pub type Entry = Result<Row, TableError>;

/// Passes each entry to `work` on some core, and the results to `consume` in the file's order.
/// A batch is whatever has arrived, so a slow pipe is answered line by line.
pub fn for_each_batch<T: Send>(
    input: Input,
    work: impl Fn(Entry) -> T + Sync,
    mut consume: impl FnMut(Vec<T>) -> Result<()>,
) -> Result<()> {
    let Input {
        name,
        table,
        progress,
    } = input;
    let backlog = Arc::new(Backlog::default());
    let (sender, entries) = mpsc::channel();
    let reading = thread::spawn({
        let backlog = Arc::clone(&backlog);
        // Not scoped: after a failure nobody must wait for a pipe that has gone quiet.
        move || read(table, &sender, &backlog)
    });
    while let Some(batch) = next_batch(&entries, &backlog) {
        let results = batch.into_par_iter().map(&work).collect();
        let consumed = consume(results);
        consumed.inspect_err(|_| progress.finish_and_clear())?;
    }
    progress.finish_and_clear();
    reading
        .join()
        .expect("no file makes a table panic")
        .context(name)
}

/// The size of the rows that have been read and not yet taken.
#[derive(Default)]
struct Backlog {
    bytes: Mutex<usize>,
    taken: Condvar,
}

fn read(
    table: impl Iterator<Item = Entry>,
    sender: &Sender<Entry>,
    backlog: &Backlog,
) -> Result<(), TableError> {
    let most_waiting = WAITING_BYTES_A_CORE * rayon::current_num_threads();
    for entry in table {
        let size = match &entry {
            Ok(row) => row.cells.iter().map(size_of_cell).sum(),
            Err(TableError::BadRow { raw, .. }) => raw.len() + CELL_BYTES,
            Err(_) => return entry.map(drop),
        };
        let bytes = backlog
            .bytes
            .lock()
            .expect("nothing panics under this lock");
        let waited = backlog
            .taken
            .wait_while(bytes, |bytes| *bytes >= most_waiting);
        let mut bytes = waited.expect("nothing panics under this lock");
        *bytes += size;
        if sender.send(entry).is_err() {
            break;
        }
    }
    Ok(())
}

fn next_batch(entries: &Receiver<Entry>, backlog: &Backlog) -> Option<Vec<Entry>> {
    let first = entries.recv().ok()?;
    let mut bytes = backlog
        .bytes
        .lock()
        .expect("nothing panics under this lock");
    *bytes = 0;
    backlog.taken.notify_one();
    Some(std::iter::once(first).chain(entries.try_iter()).collect())
}

fn size_of_cell((name, value): (&String, &Value)) -> usize {
    name.len() + size_of_value(value)
}

fn size_of_value(value: &Value) -> usize {
    let content = match value {
        Value::String(text) => text.len(),
        Value::Array(items) => items.iter().map(size_of_value).sum(),
        Value::Object(cells) => cells.iter().map(size_of_cell).sum(),
        _ => 0,
    };
    CELL_BYTES + content
}
