//! Softpedal's reader model in the study: the code that ships, asking each rater in turn.

use std::fmt;
use std::time::{Duration, Instant};

use rayon::prelude::*;
use softpedal::{Assessment, Observation, Priors, Reader, Source, logit};

use super::design::{Answer, Rater, Round, Vote};
use super::trial::{Scores, Trial};
use crate::priors;

/// What the reader model is given.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Variant {
    /// All that the paper's methods have: their text model, and others' votes on the questions.
    WithVotes,
    /// Their text model alone.
    WithoutVotes,
    /// The pack's own scores and priors. Nothing is fitted in the study.
    AsPacked,
}

impl Variant {
    pub const ALL: [Self; 3] = [Self::WithVotes, Self::WithoutVotes, Self::AsPacked];
}

impl fmt::Display for Variant {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::WithVotes => "Reader model, with votes",
            Self::WithoutVotes => "Reader model, without votes",
            Self::AsPacked => "Reader model, as packed",
        })
    }
}

/// A pack's view of every text, and its priors.
pub struct Packed {
    pub assessments: Vec<Assessment>,
    pub priors: Priors,
}

/// The text model and priors of one fold, fitted on other raters and on train texts only.
pub struct Fold {
    logits: Vec<f32>,
    priors: Priors,
    training: Duration,
}

/// One rater's test scores for each number of answers, and where calibration would have ended.
pub struct Interview {
    pub chances: Vec<Vec<f32>>,
    pub asked: usize,
    pub final_chances: Vec<f32>,
}

impl Packed {
    pub fn folds(&self, trial: &Trial) -> Vec<Fold> {
        let fold = |fold| self.fit(trial.round, fold, trial.crowd_logits(fold).to_vec());
        (0..trial.folds()).map(fold).collect()
    }

    fn fit(&self, round: &Round, fold: usize, logits: Vec<f32>) -> Fold {
        let began = Instant::now();
        let mut ratings = Vec::new();
        for rater in round.raters.iter().filter(|rater| rater.fold != fold) {
            ratings.extend(rater.train.iter().map(|vote| {
                let text = round.train[vote.place as usize];
                priors::Rating {
                    assessment: Assessment {
                        logit: logits[text],
                        ..self.assessments[text]
                    },
                    rater: rater.number,
                    hide: vote.hide,
                }
            }));
        }
        Fold {
            priors: priors::fit(&ratings),
            logits,
            training: began.elapsed(),
        }
    }

    /// Interviews every rater of the round. `counts` are the numbers of answers to score at, rising.
    pub fn interviews(
        &self,
        round: &Round,
        folds: &[Fold],
        variant: Variant,
        counts: &[usize],
    ) -> Vec<Interview> {
        let interview = |rater: &Rater| {
            let fold = Some(&folds[rater.fold]).filter(|_| variant != Variant::AsPacked);
            let assess = |text: usize| Assessment {
                logit: fold.map_or(self.assessments[text].logit, |fold| fold.logits[text]),
                ..self.assessments[text]
            };
            let card = |answer: &Answer| {
                let mut card = assess(answer.text);
                if variant == Variant::WithVotes {
                    card.logit = logit(answer.others.share_given(card.crowd()));
                }
                card
            };
            let test = |vote: &Vote| assess(round.test[vote.place as usize]);
            let session = Session {
                priors: fold.map_or(self.priors, |fold| fold.priors),
                deck: rater.dev.iter().map(card).collect(),
                labels: rater.dev.iter().map(|answer| answer.hide).collect(),
                tests: rater.test.iter().map(test).collect(),
            };
            session.run(counts)
        };
        round.raters.par_iter().map(interview).collect()
    }
}

impl Fold {
    pub fn priors(&self) -> Priors {
        self.priors
    }
}

/// Joins the interviews' scores. Only the fitting of priors counts as training.
pub fn scores(
    interviews: &[Interview],
    folds: &[Vec<Fold>],
    pick: impl Fn(&Interview) -> &[f32],
) -> Scores {
    Scores {
        chances: interviews.iter().flat_map(pick).copied().collect(),
        training: folds.iter().flatten().map(|fold| fold.training).sum(),
    }
}

/// The questions that one rater can be asked, their labels for them, and the texts to score.
struct Session {
    priors: Priors,
    deck: Vec<Assessment>,
    labels: Vec<bool>,
    tests: Vec<Assessment>,
}

impl Session {
    /// The model knows one language here, whose name does not matter.
    const LANGUAGE: &str = "";

    fn run(mut self, counts: &[usize]) -> Interview {
        let (mut answers, mut chances, mut end) = (Vec::new(), Vec::new(), None);
        for count in 0.. {
            let reader = Reader::fit(&answers);
            if counts.contains(&count) {
                chances.push(self.score(&reader));
            }
            let mut question = None;
            if end.is_none() {
                question = reader.next_question(Self::LANGUAGE, &self.priors, &self.deck);
                end = question.is_none().then(|| (count, self.score(&reader)));
            }
            if end.is_some() && chances.len() == counts.len() {
                break;
            }
            let best = || reader.best_question(Self::LANGUAGE, &self.priors, &self.deck);
            answers.extend(question.or_else(best).map(|place| self.answer(place)));
        }
        let (asked, final_chances) = end.expect("the loop ends after calibration has");
        Interview {
            chances,
            asked,
            final_chances,
        }
    }

    fn answer(&mut self, place: usize) -> Observation {
        let (card, hide) = (self.deck.remove(place), self.labels.remove(place));
        Observation::new(Self::LANGUAGE, &self.priors, &card, hide, Source::Deck)
    }

    fn score(&self, reader: &Reader) -> Vec<f32> {
        let score = |test| reader.score(Self::LANGUAGE, &self.priors, test);
        self.tests.iter().map(score).collect()
    }
}
