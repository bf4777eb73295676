//! What the moderator is told about the threshold and the packs.

use std::collections::BTreeSet;

use super::decisions::PastDecision;
use super::rater::{Estimate, Rater};
use super::threshold::Threshold;
use crate::grid::percent;
use crate::terminal;

pub fn summary(
    past: &[PastDecision],
    estimate: Estimate,
    auroc: f64,
    threshold: &Threshold,
) -> String {
    let Threshold {
        score,
        rejected,
        caught,
        reviewed,
    } = *threshold;
    let share = |part: usize, whole: usize| percent(part as f64 / whole as f64);
    let (all, (low, high)) = (past.len(), threshold.recall_range());
    let unrated = past.iter().filter(|past| past.rating.is_none()).count();
    let mut lines = vec![
        format!(
            "Past decisions  {all}, with {rejected} rejected ({})",
            share(rejected, all)
        ),
        format!("Score           {} (AUROC {auroc:.3})", estimate.name()),
        format!("Threshold       {score:.4}"),
        format!(
            "Recall          {} of the rejected reach review (95% interval {} to {})",
            share(caught, rejected),
            percent(low),
            percent(high)
        ),
        format!("Left to review  {} of all comments", share(reviewed, all)),
    ];
    if unrated > 0 {
        lines.push(format!(
            "Other languages {unrated}, which always go to review"
        ));
    }
    lines.join("\n")
}

pub fn tell_licences(rater: &Rater, used: &BTreeSet<usize>) {
    for info in used.iter().map(|&pack| &rater.packs[pack].info) {
        if info
            .licence
            .split(['-', ' '])
            .any(|term| term.eq_ignore_ascii_case("NC"))
        {
            terminal::tell(format_args!(
                "note: the pack for {:?} is for non-commercial use only ({}); --pack takes another",
                info.language, info.licence
            ));
        }
    }
}
