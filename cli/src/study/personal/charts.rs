//! The study's charts. Figure numbers are the paper's.

use super::design::Design;
use super::estimate::Estimate;
use super::findings::{Findings, PaperResult};
use super::measures::{BINS, Measures, RANKINGS};
use super::paper::{Method, Selection};
use super::tables::{BASELINE, PAPERS_BEST};
use crate::study::report::{Chart, Series};

const ANSWERS: &str = "Answers";
const F1: &str = "F1, aggressive class";

impl Findings {
    fn series(&self, name: impl ToString, figure: impl Fn(usize) -> f64) -> Series {
        let points = self.counts.iter().enumerate();
        Series::new(
            name.to_string(),
            points.map(|(place, &count)| (count as f64, figure(place))),
        )
    }

    /// Our variants against the paper's best.
    pub fn comparison(&self, title: &str, measure: fn(&Measures) -> &Estimate) -> Chart {
        let mut chart = Chart::lines(title, ANSWERS, "");
        for ours in &self.ours {
            chart = chart.with(self.series(ours.variant, |at| measure(&ours.by_count[at]).value));
        }
        let best = |at| measure(&self.best_of_paper().by_count[at]).value;
        let baseline = self.series(BASELINE, |_| measure(&self.baseline).value);
        chart
            .with(self.series(PAPERS_BEST, best))
            .with(baseline.reference())
    }

    pub fn lead_chart(&self) -> Chart {
        let mut chart = Chart::lines("Lead in AUROC, with 95% intervals", ANSWERS, "");
        for ours in &self.ours {
            let point = |(place, &count): (usize, &usize)| {
                let lead = self.lead(ours, place, place);
                (count as f64, lead.value, lead.margin())
            };
            let points: Vec<_> = self.counts.iter().enumerate().map(point).collect();
            chart = chart.with(Series::with_margins(ours.variant.to_string(), &points));
        }
        chart.with(self.series(PAPERS_BEST, |_| 0.0).reference())
    }

    pub fn calibration_chart(&self) -> Chart {
        let place = self.usual_place();
        let title = format!("Calibration with {} answers", self.counts[place]);
        let mut chart = Chart::lines(title, "Score", "Share rated aggressive");
        for ours in &self.ours {
            chart = chart.with(Series::new(
                ours.variant.to_string(),
                ours.by_count[place].calibration,
            ));
        }
        chart.with(Series::new("Perfect", [(0.0, 0.0), (1.0, 1.0)]).reference())
    }

    /// Figure 5: each method under the four selections, then the methods side by side.
    pub fn f1_charts(&self) -> Vec<Chart> {
        let chart = |title: String, lines: Vec<(String, &PaperResult)>| {
            let chart = Chart::lines(title, ANSWERS, F1);
            let chart = lines.into_iter().fold(chart, |chart, (name, result)| {
                chart.with(self.series(name, |place| result.by_count[place].f1.value))
            });
            chart.with(
                self.series(BASELINE, |_| self.baseline.f1.value)
                    .reference(),
            )
        };
        let of_method = |method: Method| {
            let results = self.paper.iter().filter(|result| result.method == method);
            let lines = results.map(|result| (result.selection.to_string(), result));
            chart(method.to_string(), lines.collect())
        };
        let methods = self
            .controversial()
            .map(|result| (result.method.to_string(), result));
        let all = chart(
            "All methods, on the most controversial texts".into(),
            methods.collect(),
        );
        Method::ALL
            .map(of_method)
            .into_iter()
            .chain([all])
            .collect()
    }

    /// Figure 6.
    pub fn decile_charts(&self) -> [Chart; 3] {
        let place = self.usual_place();
        std::array::from_fn(|ranking| {
            let series = |name: String, measures: &Measures| {
                Series::new(
                    name,
                    (1..).map(f64::from).zip(measures.f1_by_decile[ranking]),
                )
            };
            let title = format!("Texts by decile, {} first", RANKINGS[ranking]);
            let mut chart = Chart::lines(title, "Decile", F1);
            for ours in self.ours.iter().take(1) {
                chart = chart.with(series(ours.variant.to_string(), &ours.by_count[place]));
            }
            for result in self.controversial() {
                chart = chart.with(series(result.method.to_string(), &result.by_count[place]));
            }
            chart.with(series(BASELINE.into(), &self.baseline).reference())
        })
    }

    /// Figure 7.
    pub fn training_chart(&self) -> Chart {
        let milliseconds = |measures: &Measures| measures.training.as_secs_f64() * 1000.0;
        let mut chart = Chart::lines("Training time of one model", ANSWERS, "Milliseconds");
        for result in self.controversial() {
            chart = chart.with(self.series(result.method, |at| milliseconds(&result.by_count[at])));
        }
        chart.with(
            self.series(BASELINE, |_| milliseconds(&self.baseline))
                .reference(),
        )
    }

    fn controversial(&self) -> impl Iterator<Item = &PaperResult> {
        self.paper
            .iter()
            .filter(|result| result.selection == Selection::Controversial)
    }
}

/// Figure 2.
pub fn controversy_chart(split: &str, texts: &[usize], design: &Design) -> Chart {
    let (mut hide, mut show) = ([0.0; BINS], [0.0; BINS]);
    for votes in texts.iter().map(|&text| design.votes[text]) {
        let bin = ((votes.controversy() * BINS as f64) as usize).min(BINS - 1);
        hide[bin] += f64::from(votes.hide);
        show[bin] += f64::from(votes.show);
    }
    let starts = (0..BINS).map(|bin| bin as f64 / BINS as f64);
    Chart::bars(
        format!("Ratings of {split} texts, by the text's controversy"),
        starts,
        "Ratings",
    )
    .with(Series::of_bars("Not aggressive", show))
    .with(Series::of_bars("Aggressive", hide))
}

/// Figure 3.
pub fn ranking_chart(design: &Design, places: usize) -> Chart {
    let raters = design.rounds.iter().flat_map(|round| &round.raters);
    let mut votes = vec![softpedal::Votes::default(); places];
    for rater in raters {
        for (votes, answer) in votes
            .iter_mut()
            .zip(Selection::Controversial.rank(&rater.dev))
        {
            votes.add(answer.hide);
        }
    }
    let shares = votes
        .iter()
        .take_while(|votes| votes.total() > 0)
        .map(|votes| votes.share());
    let title = "Each rater's dev texts, most controversial first";
    Chart::lines(title, "Place", "Share rated aggressive")
        .with(Series::new("All raters", (1..).map(f64::from).zip(shares)))
}
