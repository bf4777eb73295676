//! Puts the tables and charts in order, with the words that explain them.

use anyhow::Result;
use softpedal::Priors;

use super::design::Design;
use super::findings::Findings;
use super::ratings::Ratings;
use super::{charts, tables};
use crate::grid::Grid;
use crate::study::report::Report;

const VARIANTS: &str = "\
    \"With votes\" has all that the paper's methods have: their text model, and the other raters' \
    votes on the questions. \"Without votes\" has the text model alone. Both fit their priors on the \
    training raters. \"As packed\" uses the pack's scores and priors unchanged, as a filter does; it \
    is a test on unseen data only as far as the pack has not seen these ratings.";
const COMPARISON: &str = "\
    The best of the paper's is the one of 5 methods and 4 selections with the highest mean AUROC. \
    The highest is picked anew for each number of answers. Both are picked on the test ratings, \
    which favours them. Intervals are 95%, over raters, and paired for differences. A rater with \
    fewer dev texts than the number of answers gives all they have.";

pub struct WriteUp<'a> {
    pub ratings: &'a Ratings,
    pub design: &'a Design,
    pub findings: &'a Findings,
    /// The files and the text vectors, in a sentence.
    pub sources: String,
    pub packed_priors: Priors,
}

impl WriteUp<'_> {
    /// The headline figures, for the terminal.
    pub fn summary(&self) -> String {
        let tables = self.main_tables().map(|grid| grid.to_string()).join("\n");
        format!("{}\n\n{tables}", self.extent())
    }

    pub fn to_html(&self) -> Result<String> {
        let mut report = Report::new("Personalisation study");
        report.paragraph(format!("{} {}", self.extent(), self.sources));
        self.add_comparison(&mut report)?;
        self.add_papers_methods(&mut report)?;
        self.add_data(&mut report)?;
        report.to_html()
    }

    fn extent(&self) -> String {
        format!(
            "{} ratings of {} texts by {} raters; {} tested, each with its rater and its text unseen.",
            self.ratings.ratings.len(),
            self.ratings.texts.len(),
            self.ratings.rater_count(),
            self.design.tested().count()
        )
    }

    fn main_tables(&self) -> [Grid; 6] {
        let findings = self.findings;
        [
            findings.auroc_table(),
            findings.lead_table(),
            findings.verdict_table(),
            findings.saving_table(),
            findings.measures_table(),
            findings.priors_table(self.packed_priors),
        ]
    }

    fn add_comparison(&self, report: &mut Report) -> Result<()> {
        let findings = self.findings;
        report.heading("Softpedal's reader model against the paper's methods");
        for chart in [
            findings.comparison("AUROC over all (rater, text) pairs", |one| &one.auroc),
            findings.lead_chart(),
            findings.comparison("AUROC within a rater", |one| &one.auroc_within),
            findings.calibration_chart(),
        ] {
            report.chart(&chart)?;
        }
        report.paragraph(VARIANTS);
        report.paragraph(COMPARISON);
        for grid in self.main_tables() {
            report.table(grid);
        }
        Ok(())
    }

    fn add_papers_methods(&self, report: &mut Report) -> Result<()> {
        let findings = self.findings;
        report.heading("The paper's methods");
        report.paragraph(
            "After Kanclerz et al. (2021), \"Controversy and Conformity: from Generalized to \
             Personalized Aggressiveness Detection\". F1 is at each model's best threshold. A rater's \
             own vote is left out of the votes that rank their texts and measure their conformity.",
        );
        for chart in findings.f1_charts() {
            report.chart(&chart)?;
        }
        report.table(findings.paper_table("F1 of the aggressive class", |one| one.f1.value));
        report.table(findings.paper_table("Macro F1", |one| one.macro_f1));
        report.table(findings.paper_table("AUROC over all pairs", |one| one.auroc.value));

        report.heading("Hard texts, and training time");
        report.paragraph(format!(
            "The deciles are with {} answers, which for the paper's methods are the most \
             controversial. A text's conformity is the mean of its raters', on the test texts. The \
             personalised models start from the unpersonalised one, whose time is not in theirs.",
            findings.counts[findings.usual_place()]
        ));
        for chart in findings.decile_charts() {
            report.chart(&chart)?;
        }
        report.chart(&findings.training_chart())
    }

    fn add_data(&self, report: &mut Report) -> Result<()> {
        let (design, round) = (self.design, &self.design.rounds[0]);
        let [train, dev, test, aggressive] = design.filter;
        let split = match design.rounds.len() {
            1 => "The files give the split of the texts.",
            _ => {
                "The texts were split four times, so that each is tested once; below is the first split."
            }
        };
        report.heading("The data");
        report.paragraph(format!(
            "{split} Raters are held out in {} folds. A rater is kept with at least {train} train, \
             {dev} dev and {test} test ratings, and {aggressive} dev texts rated aggressive.",
            design.folds
        ));
        report.table(tables::data_table(design));
        report.chart(&charts::controversy_chart("dev", &round.dev, design))?;
        report.chart(&charts::controversy_chart("test", &round.test, design))?;
        report.chart(&charts::ranking_chart(design, super::MOST_ANSWERS.into()))?;
        report.table(tables::controversial_texts(self.ratings, design));
        Ok(())
    }
}
