//! Tables of how well a pack judges labelled texts.

use rayon::prelude::*;
use softpedal::{Assessment, Category, Pack, Stages, Text, logit};

use super::peer::PeerScores;
use crate::corpus::{Example, HIDE, MODERATOR, output_of};
use crate::grid::{Grid, decimals, percent};
use crate::metrics::{auroc, average_precision, f1, share};
use crate::progress;

pub struct Judged<'a> {
    example: &'a Example,
    cascade: Assessment,
    /// The log-odds from the fast stage alone and from both stages, where they are compared.
    stages: Option<[f32; 2]>,
}

pub fn judge<'a>(pack: &Pack, examples: &'a [Example], compare_stages: bool) -> Vec<Judged<'a>> {
    let bar = progress::of_steps("Scoring", examples.len());
    let each = examples.par_iter().map(|example| {
        bar.inc(1);
        let text = Text::new(&example.text);
        let cascade = pack.assess(&text);
        let logit = |stages| match (stages, cascade.encoded) {
            (Stages::Fast, false) | (Stages::Both, true) => cascade.logit,
            _ => pack.assess_with(&text, stages).logit,
        };
        Judged {
            example,
            cascade,
            stages: compare_stages.then(|| [Stages::Fast, Stages::Both].map(logit)),
        }
    });
    each.collect()
}

impl Judged<'_> {
    /// A tie counts as hidden.
    fn label(&self, output: usize) -> Option<bool> {
        self.example.labels[output].map(|share| share >= 0.5)
    }
}

/// The texts of each source that have a label for `output`, in the order of first appearance.
fn by_source<'a>(judged: &'a [Judged], output: usize) -> Vec<Vec<(&'a Judged<'a>, bool)>> {
    let mut sources = Vec::<Vec<(&Judged, bool)>>::new();
    for (text, label) in judged
        .iter()
        .filter_map(|one| Some((one, one.label(output)?)))
    {
        let mut known = sources.iter_mut();
        match known.find(|source| source[0].0.example.source == text.example.source) {
            Some(source) => source.push((text, label)),
            None => sources.push(vec![(text, label)]),
        }
    }
    sources
}

pub fn accuracy(caption: &str, pack: &Pack, judged: &[Judged]) -> Grid {
    let header = [
        "Set",
        "Texts",
        "Positive",
        "AUROC",
        "Average precision",
        "F1",
        "Recall",
        "Harmless hidden",
        "Balanced accuracy",
    ];
    let mut grid = Grid::new(caption, header);
    let line = logit(pack.info.threshold);
    for (output, suffix) in [(HIDE, ""), (MODERATOR, " (moderator)")] {
        for source in by_source(judged, output) {
            let scored = source.iter().map(|&(text, label)| match output {
                HIDE => (text.cascade.logit - line, label),
                _ => (text.cascade.moderator, label),
            });
            let scored: Vec<_> = scored.collect();
            let (recall, alarms) = rates(&scored);
            let row = vec![
                format!("{}{suffix}", source[0].0.example.source),
                source.len().to_string(),
                percent(share(scored.iter().map(|one| one.1))),
                decimals(auroc(scored.iter().copied())),
                decimals(average_precision(scored.iter().copied())),
                decimals(f1(scored.iter().map(|one| (one.0 >= 0.0, one.1)))),
                decimals(recall),
                percent(alarms),
                decimals(balanced_accuracy(&scored)),
            ];
            grid.row(row);
        }
    }
    grid
}

/// Both models on the texts that the peer has scored.
pub fn against_peer(pack: &Pack, judged: &[Judged], peer: &PeerScores) -> Grid {
    let header = [
        "Set",
        "Texts",
        "AUROC",
        "Peer's AUROC",
        "Balanced accuracy",
        "Peer's balanced accuracy",
    ];
    let mut grid = Grid::new("Against the peer", header);
    let line = logit(pack.info.threshold);
    for source in by_source(judged, HIDE) {
        let shared = source.iter().filter_map(|&(text, label)| {
            let theirs = *peer.get(&text.example.text)?;
            Some(((text.cascade.logit - line, label), (theirs, label)))
        });
        let both: [Vec<_>; 2] = <(_, _)>::from_iter(shared).into();
        if !both[0].is_empty() {
            let mut row = vec![
                source[0].0.example.source.clone(),
                both[0].len().to_string(),
            ];
            row.extend(
                both.iter()
                    .map(|scored| decimals(auroc(scored.iter().copied()))),
            );
            row.extend(
                both.iter()
                    .map(|scored| decimals(balanced_accuracy(scored))),
            );
            grid.row(row);
        }
    }
    grid
}

/// What the cascade saves and costs. Strict and lenient readers lie a standard deviation out.
pub fn stages(pack: &Pack, judged: &[Judged]) -> Grid {
    let header = [
        "Set",
        "Encoded",
        "AUROC, fast stage",
        "AUROC, both stages",
        "Differ by default",
        "Differ, strict",
        "Differ, lenient",
    ];
    let mut grid = Grid::new("The cascade against its stages", header);
    let (line, spread) = (logit(pack.info.threshold), pack.priors.offset);
    for source in by_source(judged, HIDE) {
        let compared = source.iter();
        let compared =
            compared.filter_map(|&(text, label)| Some((text.cascade, text.stages?, label)));
        let area = |stage: usize| {
            auroc(
                compared
                    .clone()
                    .map(|(_, stages, label)| (stages[stage], label)),
            )
        };
        let differ = |line: f32| {
            let each = compared.clone();
            share(each.map(|(cascade, [_, both], _)| (cascade.logit >= line) != (both >= line)))
        };
        let mut row = vec![source[0].0.example.source.clone()];
        row.push(percent(share(compared.clone().map(|one| one.0.encoded))));
        row.extend([0, 1].map(area).map(decimals));
        row.extend(
            [line, line - spread, line + spread]
                .map(differ)
                .map(percent),
        );
        grid.row(row);
    }
    grid
}

/// Only sources with ten examples of a category or more say something about it.
pub fn categories(judged: &[Judged]) -> Grid {
    let mut grid = Grid::new("Categories", ["Category", "AUROC by source"]);
    for category in Category::ALL {
        let sources = by_source(judged, output_of(category));
        let figures = sources.iter().filter_map(|source| {
            let scored = source.iter();
            let scored =
                scored.map(|&(text, label)| (text.cascade.categories[category as usize], label));
            let area = auroc(scored.clone());
            let is_telling = scored.filter(|one| one.1).count() >= 10 && !area.is_nan();
            is_telling.then(|| format!("{} {}", source[0].0.example.source, decimals(area)))
        });
        let figures = figures.collect::<Vec<_>>().join(", ");
        if !figures.is_empty() {
            grid.row([category.name(), &figures]);
        }
    }
    grid
}

/// The shares of the positive and of the negative texts that score zero or more.
fn rates(scored: &[(f32, bool)]) -> (f64, f64) {
    let hidden = |label| {
        share(
            scored
                .iter()
                .filter(|one| one.1 == label)
                .map(|one| one.0 >= 0.0),
        )
    };
    (hidden(true), hidden(false))
}

fn balanced_accuracy(scored: &[(f32, bool)]) -> f64 {
    let (recall, alarms) = rates(scored);
    (recall + 1.0 - alarms) / 2.0
}
