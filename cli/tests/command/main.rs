//! Runs the built `softpedal` command as a user would.

mod calibrate;
mod prefilter;
mod results;
mod score;
mod study_moderation;
mod study_personal;
mod support;
mod train;
mod usage;
