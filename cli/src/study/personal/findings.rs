//! Runs every method and keeps its measures.

use rayon::prelude::*;
use softpedal::Priors;

use super::design::Design;
use super::estimate::Estimate;
use super::measures::{Judge, Measures};
use super::ours::{self, Fold, Interview, Packed, Variant};
use super::paper::{Method, Selection};
use super::trial::{TextModel, Trial};
use crate::progress;

pub struct Findings {
    /// The numbers of answers that were tried, rising. All lists of measures follow it.
    pub counts: Vec<usize>,
    pub baseline: Measures,
    pub paper: Vec<PaperResult>,
    pub ours: Vec<OurResult>,
    /// As fitted in each fold.
    pub priors: Vec<Priors>,
}

pub struct PaperResult {
    pub method: Method,
    pub selection: Selection,
    pub by_count: Vec<Measures>,
}

pub struct OurResult {
    pub variant: Variant,
    pub by_count: Vec<Measures>,
    pub unanswered: Measures,
    /// Where calibration ends by itself, and after how many questions on average.
    pub at_end: Measures,
    pub asked: f64,
}

pub struct Study<'a> {
    pub design: &'a Design,
    pub judge: Judge,
    pub texts: TextModel,
    pub packed: Packed,
    pub counts: Vec<usize>,
    pub l2: f32,
}

impl Study<'_> {
    pub fn run(self) -> Findings {
        let rounds = &self.design.rounds;
        let bar = progress::of_steps("Fitting baselines and priors", rounds.len());
        let trial = |round| Trial::new(round, self.design.folds, &self.texts);
        let with_folds = |trial| (self.packed.folds(&trial), trial);
        let (folds, trials): (Vec<_>, Vec<_>) = bar
            .wrap_iter(rounds.iter().map(trial).map(with_folds))
            .unzip();
        drop(bar);
        let baseline = trials.iter().map(Trial::unpersonalised).collect();
        let bar = progress::of_steps("Asking with the reader model", Variant::ALL.len());
        let ours = Variant::ALL
            .into_iter()
            .map(|variant| self.ours(variant, &folds));
        let ours = bar.wrap_iter(ours).collect();
        drop(bar);
        Findings {
            baseline: self.judge.measure(&baseline),
            ours,
            paper: self.paper(&trials),
            priors: folds.iter().flatten().map(Fold::priors).collect(),
            counts: self.counts,
        }
    }

    fn paper(&self, trials: &[Trial]) -> Vec<PaperResult> {
        let ways = Method::ALL.map(|method| Selection::ALL.map(|selection| (method, selection)));
        let ways = ways.as_flattened();
        let bar = progress::of_steps(
            "Training the paper's methods",
            ways.len() * self.counts.len(),
        );
        let result = |&(method, selection): &(Method, Selection)| {
            let measure = |&count: &usize| {
                let scores = |trial: &Trial| trial.personalised(method, selection, count, self.l2);
                let measures = self.judge.measure(&trials.iter().map(scores).collect());
                bar.inc(1);
                measures
            };
            PaperResult {
                method,
                selection,
                by_count: self.counts.par_iter().map(measure).collect(),
            }
        };
        ways.par_iter().map(result).collect()
    }

    fn ours(&self, variant: Variant, folds: &[Vec<Fold>]) -> OurResult {
        let counts = [&[0], &self.counts[..]].concat();
        let rounds = self.design.rounds.iter().zip(folds);
        let interviews: Vec<_> = rounds
            .flat_map(|(round, folds)| self.packed.interviews(round, folds, variant, &counts))
            .collect();
        let measure = |pick: &dyn Fn(&Interview) -> &[f32]| {
            self.judge.measure(&ours::scores(&interviews, folds, pick))
        };
        let at = |place: usize| measure(&|interview| &interview.chances[place]);
        let asked: usize = interviews.iter().map(|interview| interview.asked).sum();
        OurResult {
            variant,
            unanswered: at(0),
            by_count: (1..counts.len()).into_par_iter().map(at).collect(),
            at_end: measure(&|interview| &interview.final_chances),
            asked: asked as f64 / interviews.len() as f64,
        }
    }
}

impl Findings {
    /// The paper's method and selection with the highest mean AUROC over all numbers of answers.
    /// It is picked on the test ratings, which favours it.
    pub fn best_of_paper(&self) -> &PaperResult {
        self.best_by(|by_count| by_count.iter().map(|one| one.auroc.value).sum())
    }

    /// The highest AUROC of any method and selection at this place in `counts`.
    pub fn highest_of_paper(&self, place: usize) -> &Estimate {
        &self
            .best_by(|by_count| by_count[place].auroc.value)
            .by_count[place]
            .auroc
    }

    fn best_by(&self, merit: impl Fn(&[Measures]) -> f64) -> &PaperResult {
        let results = self.paper.iter();
        let best = results.max_by(|a, b| merit(&a.by_count).total_cmp(&merit(&b.by_count)));
        best.expect("every method is run")
    }

    /// Our AUROC at one place in `counts`, less the paper's best at another.
    pub fn lead(&self, ours: &OurResult, our_place: usize, their_place: usize) -> Estimate {
        &ours.by_count[our_place].auroc - &self.best_of_paper().by_count[their_place].auroc
    }

    /// The fewest answers with which we match the paper's best at this place in `counts`: by the
    /// interval's upper end, by the figure itself, and by the interval's lower end.
    pub fn answers_to_match(&self, ours: &OurResult, their_place: usize) -> [Option<usize>; 3] {
        [1.0, 0.0, -1.0].map(|side| {
            let matches = |&place: &usize| {
                let lead = self.lead(ours, place, their_place);
                lead.value + side * lead.margin() >= 0.0
            };
            (0..self.counts.len())
                .find(matches)
                .map(|place| self.counts[place])
        })
    }
}
