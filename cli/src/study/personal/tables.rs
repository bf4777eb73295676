//! The study's tables.

use softpedal::Priors;

use super::design::{Design, Rater};
use super::findings::{Findings, PaperResult};
use super::measures::Measures;
use super::ratings::Ratings;
use crate::grid::{Grid, decimals, percent};
use crate::metrics::most_controversial_first;

/// Tables have room for these numbers of answers; the charts show all.
const SHOWN_COUNTS: [usize; 6] = [1, 2, 4, 8, 16, 20];
/// Calibration asks about this many questions.
const USUAL_COUNT: usize = 8;
const EXAMPLES: usize = 10;
const EXAMPLE_CHARACTERS: usize = 300;

pub const BASELINE: &str = "Unpersonalised";
pub const PAPERS_BEST: &str = "Best of the paper's";

impl Findings {
    /// The place in `counts` that is nearest to what calibration asks.
    pub fn usual_place(&self) -> usize {
        let distance = |&place: &usize| self.counts[place].abs_diff(USUAL_COUNT);
        (0..self.counts.len()).min_by_key(distance).unwrap_or(0)
    }

    fn shown_places(&self) -> Vec<usize> {
        let are_few = self.counts.len() <= SHOWN_COUNTS.len();
        let is_shown = |&place: &usize| {
            are_few || place == self.usual_place() || SHOWN_COUNTS.contains(&self.counts[place])
        };
        (0..self.counts.len()).filter(is_shown).collect()
    }

    /// An empty table with a column for each shown number of answers.
    fn by_count(&self, caption: &str) -> Grid {
        let heads = self
            .shown_places()
            .into_iter()
            .map(|place| self.counts[place].to_string());
        Grid::new(caption, named("Answers", heads))
    }

    fn cells(&self, name: impl ToString, cell: impl Fn(usize) -> String) -> Vec<String> {
        named(name, self.shown_places().into_iter().map(cell))
    }

    pub fn auroc_table(&self) -> Grid {
        let mut grid = self.by_count("AUROC over all (rater, text) pairs");
        grid.row(self.cells(PAPERS_BEST, |place| {
            self.best_of_paper().by_count[place].auroc.to_string()
        }));
        grid.row(self.cells("Highest of the paper's", |place| {
            self.highest_of_paper(place).to_string()
        }));
        for ours in &self.ours {
            grid.row(self.cells(ours.variant, |place| ours.by_count[place].auroc.to_string()));
        }
        grid
    }

    pub fn lead_table(&self) -> Grid {
        let mut grid =
            self.by_count("Lead in AUROC over the best of the paper's, with as many answers");
        for ours in &self.ours {
            grid.row(self.cells(ours.variant, |place| self.lead(ours, place, place).signed()));
        }
        grid
    }

    pub fn saving_table(&self) -> Grid {
        let mut grid =
            self.by_count("Answers needed to match the best of the paper's (and their interval)");
        let most = self.counts.last().unwrap_or(&0);
        let spell =
            |count: Option<usize>| count.map_or(format!(">{most}"), |count| count.to_string());
        for ours in &self.ours {
            grid.row(self.cells(ours.variant, |place| {
                let [fewest, needed, most] = self.answers_to_match(ours, place).map(spell);
                format!("{needed} ({fewest} to {most})")
            }));
        }
        grid
    }

    pub fn verdict_table(&self) -> Grid {
        let places = 0..self.counts.len();
        let mut grid = Grid::new(
            format!(
                "At how many of the {} numbers of answers the lead is beyond its interval",
                places.len()
            ),
            [
                "",
                "Ahead of the best",
                "Behind the best",
                "Ahead of the highest",
                "Behind the highest",
            ],
        );
        for ours in &self.ours {
            let over_best = places.clone().map(|place| self.lead(ours, place, place));
            let over_highest = (places.clone())
                .map(|place| &ours.by_count[place].auroc - self.highest_of_paper(place));
            let counts = [over_best.collect(), over_highest.collect()].map(|leads: Vec<_>| {
                let beyond = |side: f64| {
                    leads
                        .iter()
                        .filter(move |lead| side * lead.value > lead.margin())
                };
                [1.0, -1.0].map(|side| beyond(side).count().to_string())
            });
            grid.row(named(ours.variant, counts.concat()));
        }
        grid
    }

    pub fn measures_table(&self) -> Grid {
        let place = self.usual_place();
        let mut grid = Grid::new(
            "All measures; F1 is at each method's best threshold",
            [
                "Method",
                "Answers",
                "AUROC",
                "AUROC within a rater",
                "F1, aggressive",
                "Macro F1",
                "Calibration error",
            ],
        );
        let mut add = |name: &dyn ToString, answers: f64, measures: &Measures| {
            grid.row([
                name.to_string(),
                ((answers * 10.0).round() / 10.0).to_string(),
                measures.auroc.to_string(),
                measures.auroc_within.to_string(),
                measures.f1.to_string(),
                decimals(measures.macro_f1),
                measures.calibration_error.to_string(),
            ]);
        };
        let (best, count) = (self.best_of_paper(), self.counts[place] as f64);
        add(&BASELINE, 0.0, &self.baseline);
        add(&best.name(), count, &best.by_count[place]);
        for ours in &self.ours {
            add(&ours.variant, count, &ours.by_count[place]);
        }
        if let Some(ours) = self.ours.last() {
            add(&"The same, before any answer", 0.0, &ours.unanswered);
            add(&"The same, until it stops asking", ours.asked, &ours.at_end);
        }
        grid
    }

    /// One measure for every method and selection of the paper.
    pub fn paper_table(&self, caption: &str, figure: fn(&Measures) -> f64) -> Grid {
        let mut grid = self.by_count(caption);
        grid.row(self.cells(BASELINE, |_| decimals(figure(&self.baseline))));
        for result in &self.paper {
            grid.row(self.cells(result.name(), |place| {
                decimals(figure(&result.by_count[place]))
            }));
        }
        grid
    }

    pub fn priors_table(&self, packed: Priors) -> Grid {
        let spreads =
            |priors: &Priors| [priors.offset, priors.slope, priors.category, priors.vector];
        let mean = |place| {
            let sum: f32 = self
                .priors
                .iter()
                .map(|priors| spreads(priors)[place])
                .sum();
            sum / self.priors.len() as f32
        };
        let mut grid = Grid::new(
            "Priors: how much raters differ, in logits",
            ["Source", "offset", "slope", "category", "vector"],
        );
        for (name, spreads) in [
            ("Mean of the folds", std::array::from_fn(mean)),
            ("The pack's", spreads(&packed)),
        ] {
            grid.row(named(name, spreads.map(|spread| format!("{spread:.2}"))));
        }
        grid
    }
}

impl PaperResult {
    pub fn name(&self) -> String {
        format!("{}, {}", self.method, self.selection)
    }
}

/// The paper's Table 1, for the first split of the texts.
pub fn data_table(design: &Design) -> Grid {
    let round = &design.rounds[0];
    let labels: [fn(&Rater) -> Vec<bool>; 3] = [
        |rater| rater.train.iter().map(|vote| vote.hide).collect(),
        |rater| rater.dev.iter().map(|answer| answer.hide).collect(),
        |rater| rater.test.iter().map(|vote| vote.hide).collect(),
    ];
    let mut grid = Grid::new(
        format!(
            "The texts, and the ratings of the {} raters kept",
            round.raters.len()
        ),
        [
            "Split",
            "Texts",
            "All ratings",
            "Ratings kept",
            "Aggressive",
            "Ratings a rater",
        ],
    );
    let splits = [
        ("train", &round.train),
        ("dev", &round.dev),
        ("test", &round.test),
    ];
    for ((name, texts), labels) in splits.into_iter().zip(labels) {
        let all: u64 = texts.iter().map(|&text| design.votes[text].total()).sum();
        let kept: Vec<_> = round.raters.iter().flat_map(labels).collect();
        let aggressive = kept.iter().filter(|&&hide| hide).count() as f64;
        grid.row([
            name.to_owned(),
            texts.len().to_string(),
            all.to_string(),
            kept.len().to_string(),
            percent(aggressive / kept.len() as f64),
            format!("{:.1}", kept.len() as f64 / round.raters.len() as f64),
        ]);
    }
    grid
}

pub fn controversial_texts(ratings: &Ratings, design: &Design) -> Grid {
    let mut texts: Vec<_> = ratings.texts.iter().zip(&design.votes).collect();
    texts.sort_by(|(_, a), (_, b)| most_controversial_first(**a, **b));
    let mut grid = Grid::new(
        "The most controversial texts",
        ["Text", "Aggressive", "Not aggressive", "Controversy"],
    );
    for (text, votes) in texts.into_iter().take(EXAMPLES) {
        let cut = text.char_indices().nth(EXAMPLE_CHARACTERS);
        grid.row([
            cut.map_or(text.clone(), |(end, _)| format!("{}…", &text[..end])),
            votes.hide.to_string(),
            votes.show.to_string(),
            decimals(votes.controversy()),
        ]);
    }
    grid
}

fn named(name: impl ToString, cells: impl IntoIterator<Item = String>) -> Vec<String> {
    std::iter::once(name.to_string()).chain(cells).collect()
}
