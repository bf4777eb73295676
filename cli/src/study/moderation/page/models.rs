//! The report's sections on the models: across the sets, and on each.

use anyhow::Result;

use super::super::Findings;
use super::super::curves::{self, Curve};
use super::super::features::Representation;
use super::super::models::{Model, Test};
use crate::grid::{Grid, decimals};
use crate::metrics::Cut;
use crate::study::report::{Chart, Report, Series};

const SEEN: &str =
    "† The model has trained on some of the test comments: (how many; the AUROC on the others).";
const UNKNOWN: &str =
    "‡ The pack may have trained on these test comments. --recipe and --data tell whether it has.";

pub fn write_cross_evaluation(report: &mut Report, findings: &Findings) -> Result<()> {
    report.heading("Cross-evaluation");
    report.table(matrix(findings));
    for note in notes_on_marks(findings) {
        report.paragraph(note);
    }
    report.paragraph("The curves show each set's best baseline in cross-validation, and the pack.");
    let best = findings.sets.iter().filter_map(|set| {
        let own = findings
            .models
            .iter()
            .filter(|model| trained_on(model) == Some(&set.name));
        let auroc = |model: &Model| {
            model
                .baseline
                .as_ref()
                .map_or(0.0, |it| it.validation_auroc)
        };
        let best = own.max_by(|a, b| auroc(a).total_cmp(&auroc(b)))?;
        Some((format!("Trained on {}", set.name), best))
    });
    let packs = findings
        .models
        .iter()
        .filter(|model| model.baseline.is_none());
    let shown: Vec<_> = best
        .chain(packs.map(|model| (model.name.clone(), model)))
        .collect();
    for (place, set) in findings.sets.iter().enumerate() {
        report.chart(&roc_chart(&format!("on {}", set.name), &shown, place))?;
    }
    Ok(())
}

/// Every model's AUROC on every set.
pub fn matrix(findings: &Findings) -> Grid {
    let sets = findings.sets.iter().map(|set| set.name.as_str());
    let mut grid = Grid::new(
        "AUROC on each set's test part",
        ["Model", "Trained on"].into_iter().chain(sets),
    );
    for model in &findings.models {
        let names = [&model.name, trained_on(model).unwrap_or("its own data")].map(str::to_owned);
        grid.row(
            names
                .into_iter()
                .chain(model.tests.iter().map(marked_auroc)),
        );
    }
    grid
}

pub fn notes_on_marks(findings: &Findings) -> Vec<&'static str> {
    let tests = findings.models.iter().flat_map(|model| &model.tests);
    let is_used = |note: &&str| {
        tests
            .clone()
            .map(mark)
            .any(|mark| !mark.is_empty() && note.starts_with(mark))
    };
    [SEEN, UNKNOWN].into_iter().filter(is_used).collect()
}

/// The models that were trained on the set at `place`, beside the pack.
pub fn write_set(report: &mut Report, findings: &Findings, place: usize) -> Result<()> {
    let set = &findings.sets[place];
    let models = findings
        .models
        .iter()
        .filter(|model| trained_on(model).is_none_or(|name| name == set.name));
    report.heading(&set.name);
    report.table(figures(models.clone(), place));
    let kinds = if set.train.is_empty() {
        &[None][..]
    } else {
        &Representation::ALL.map(Some)
    };
    for kind in kinds.iter().map(|kind| kind.map(Representation::name)) {
        let shown = models.clone().filter(|model| {
            model
                .baseline
                .as_ref()
                .is_none_or(|it| Some(it.representation) == kind)
        });
        let shown: Vec<_> = shown.map(|model| (model.name.clone(), model)).collect();
        let subject = format!("on {}, {}", set.name, kind.unwrap_or("the pack"));
        report.chart(&roc_chart(&subject, &shown, place))?;
        let chart = Chart::lines(
            format!("Precision and recall {subject}"),
            "Recall",
            "Precision",
        );
        report.chart(&with_curves(chart, &shown, place, curves::precision_recall))?;
    }
    Ok(())
}

fn figures<'a>(models: impl Iterator<Item = &'a Model>, place: usize) -> Grid {
    let header = [
        "Model",
        "AUROC",
        "± (95%)",
        "Average precision",
        "Area under PR",
        "Best F1",
        "AUROC in validation",
        "Settings",
    ];
    let mut grid = Grid::new("On the test part", header);
    for model in models {
        let (test, baseline) = (&model.tests[place], model.baseline.as_ref());
        let validation = baseline.map_or(f64::NAN, |it| it.validation_auroc);
        let others = [
            curves::auroc_margin(&test.cuts),
            test.average_precision,
            test.precision_recall_area,
            test.best_f1,
            validation,
        ];
        let settings = baseline.map(|it| it.settings.clone()).unwrap_or_default();
        let cells = [model.name.clone(), marked_auroc(test)].into_iter();
        grid.row(cells.chain(others.map(decimals)).chain([settings]));
    }
    grid
}

fn roc_chart(subject: &str, shown: &[(String, &Model)], place: usize) -> Chart {
    let chart = Chart::lines(format!("ROC {subject}"), "False positive rate", "Recall");
    let chance = Series::new("Chance", [(0.0, 0.0), (1.0, 1.0)]).reference();
    with_curves(chart, shown, place, curves::roc).with(chance)
}

fn with_curves(
    chart: Chart,
    shown: &[(String, &Model)],
    place: usize,
    curve: fn(&[Cut]) -> Curve,
) -> Chart {
    shown.iter().fold(chart, |chart, (name, model)| {
        let test = &model.tests[place];
        chart.with(Series::new(
            format!("{name}{}", mark(test)),
            curves::thinned(&curve(&test.cuts)),
        ))
    })
}

fn trained_on(model: &Model) -> Option<&str> {
    Some(&model.baseline.as_ref()?.trained_on)
}

fn mark(test: &Test) -> &'static str {
    match test.seen {
        Some(0) => "",
        Some(_) => "†",
        None => "‡",
    }
}

fn marked_auroc(test: &Test) -> String {
    let marked = format!("{}{}", decimals(test.auroc), mark(test));
    match test.seen {
        Some(seen @ 1..) => format!("{marked} ({seen}; {})", decimals(test.unseen_auroc)),
        _ => marked,
    }
}
