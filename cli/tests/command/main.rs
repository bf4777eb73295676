//! Runs the built `softpedal` command as a user would.

mod support;
mod usage;
