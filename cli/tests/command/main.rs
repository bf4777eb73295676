//! Runs the built `softpedal` command as a user would.

mod calibrate;
mod prefilter;
mod results;
mod score;
mod study_moderation;
mod support;
mod usage;
mod study_personal;
