//! `softpedal study`: the experiments of two papers, on the user's data.

mod lbfgs;
mod moderation;
mod personal;
mod report;
mod word_vectors;

use anyhow::Result;

#[derive(clap::Subcommand)]
pub enum Study {
    /// Compare ways to learn a rater's own line, on ratings that name their raters
    Personal(personal::Args),
    /// Compare baselines and the pack on moderators' and crowd workers' decisions
    Moderation(moderation::Args),
}

pub fn run(study: &Study) -> Result<()> {
    match study {
        Study::Personal(args) => personal::run(args),
        Study::Moderation(args) => moderation::run(args),
    }
}
