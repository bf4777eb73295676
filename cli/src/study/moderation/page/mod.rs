//! The findings as a report, and in short for the terminal.

mod agreement;
mod models;

use anyhow::Result;

use super::data::{Example, Set};
use super::{Args, Findings};
use crate::grid::Grid;
use crate::study::report::Report;

pub fn report(findings: &Findings, args: &Args) -> Result<Report> {
    let mut report = Report::new("Moderation study");
    report.paragraph(format!(
        "The experiments of Assenmacher et al. (2021), \"RP-Mod & RP-Crowd\", with seed {}. Each \
         baseline is tuned by ten-fold cross-validation on a set's training part, and then tested \
         once on the test part of every set. The automatic searches had {} seconds in all.",
        args.seed, args.budget
    ));
    let embeddings = args.vectors.as_ref().map_or_else(
        || "learnt from the training texts by latent semantic analysis of letter groups".to_owned(),
        |file| format!("means of the word vectors in {}", file.display()),
    );
    report.paragraph(format!(
        "tf-idf weighs the 3,200 commonest stems and pairs of stems, without stop words. The \
         embeddings are {embeddings}."
    ));
    report.table(sets(&findings.sets));
    if let Some(found) = &findings.agreement {
        agreement::write(&mut report, found)?;
    }
    models::write_cross_evaluation(&mut report, findings)?;
    for place in 0..findings.sets.len() {
        models::write_set(&mut report, findings, place)?;
    }
    Ok(report)
}

pub fn summary(findings: &Findings) -> String {
    let lines = models::notes_on_marks(findings)
        .into_iter()
        .map(|note| format!("\n{note}\n"));
    std::iter::once(models::matrix(findings).to_string())
        .chain(lines)
        .collect()
}

fn sets(sets: &[Set]) -> Grid {
    let header = [
        "Set",
        "File",
        "Training comments",
        "Test comments",
        "Copies left out of training",
    ];
    let size = |part: &[Example]| {
        let rejected = part.iter().filter(|example| example.rejected).count();
        format!("{} ({rejected} rejected)", part.len())
    };
    let mut grid = Grid::new("The sets", header);
    for set in sets {
        let file = set
            .file
            .file_name()
            .unwrap_or_default()
            .display()
            .to_string();
        grid.row([
            set.name.clone(),
            file,
            size(&set.train),
            size(&set.test),
            set.copies.to_string(),
        ]);
    }
    grid
}
