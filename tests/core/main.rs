//! Integration tests of the core, in one binary because linking is slow.
#![cfg(not(target_arch = "wasm32"))]

mod crowd;
mod filter;
mod reader;
mod shipped;
mod table;
mod text;
