//! The report's section on votes.

use anyhow::Result;

use super::super::agreement::Agreement;
use crate::grid::{Grid, decimals};
use crate::study::report::{Chart, Report, Series};

const BY_MODERATORS: &str = "Share of those that moderators rejected";

pub fn write(report: &mut Report, agreement: &Agreement) -> Result<()> {
    report.heading("Agreement");
    report.paragraph(
        "Krippendorff's alpha at a threshold is taken over the comments with at least so many \
         rejections or with none. The last two columns compare the threshold with the moderators \
         on all comments.",
    );
    report.table(by_threshold(agreement));
    let alphas = agreement.by_threshold.iter().map(|at| at.alpha);
    let votes = agreement.by_threshold.iter().map(|at| at.votes);
    let chart = Chart::bars("Agreement within the crowd, by threshold", votes, "Alpha");
    report.chart(&chart.with(Series::of_bars("Krippendorff's alpha", alphas)))?;
    let groups = &agreement.by_rejections;
    let shares = groups.iter().map(|group| group.moderators_rejected);
    let chart = Chart::bars(
        "Moderators' rejections, by the crowd's votes",
        0..groups.len(),
        "Share of comments",
    );
    report.chart(&chart.with(Series::of_bars("Rejected by moderators", shares)))?;
    report.table(by_category(agreement));
    Ok(())
}

fn by_threshold(agreement: &Agreement) -> Grid {
    let header = [
        "Votes",
        "Alpha",
        "Comments with so many or more",
        BY_MODERATORS,
        "Same decision",
        "Cohen's kappa",
    ];
    let mut grid = Grid::new("By threshold", header);
    for at in &agreement.by_threshold {
        grid.row([
            at.votes.to_string(),
            decimals(at.alpha),
            at.rejected.comments.to_string(),
            decimals(at.rejected.moderators_rejected),
            decimals(at.same_decision),
            decimals(at.kappa),
        ]);
    }
    grid
}

fn by_category(agreement: &Agreement) -> Grid {
    let mut grid = Grid::new(
        "By category",
        [
            "Category",
            "Alpha",
            "Comments with a majority",
            BY_MODERATORS,
        ],
    );
    for found in &agreement.by_category {
        grid.row([
            found.category.name().to_owned(),
            decimals(found.alpha),
            found.by_majority.comments.to_string(),
            decimals(found.by_majority.moderators_rejected),
        ]);
    }
    grid
}
