//! Runs the built `softpedal` command as a user would.

mod calibrate;
mod evaluate;
#[cfg(target_os = "linux")]
mod limits;
mod prefilter;
mod results;
mod score;
mod study_moderation;
mod study_personal;
mod support;
mod train;
mod usage;
