//! Which texts train, describe and test, and which raters are held out when.

use anyhow::{Result, ensure};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use softpedal::{CrowdFigures, Rating, Votes};

use super::ratings::{Ratings, Split};

/// Without a split in the files, the texts are dealt into parts that take these roles in turn.
const ROLES: [Split; 4] = [Split::Test, Split::Train, Split::Dev, Split::Dev];
const PAPERS_FILTER: [usize; 4] = [100, 20, 20, 1];
const WIDEST_FILTER: [usize; 4] = [0, 1, 0, 0];

#[derive(clap::Args)]
#[command(next_help_heading = "Folds, and the raters to keep")]
pub struct DesignArgs {
    /// Number of folds by rater
    #[arg(long, value_name = "N", default_value_t = 10)]
    #[arg(value_parser = clap::value_parser!(u8).range(3..))]
    folds: u8,
    /// Fewest ratings of train texts [default: 100 for the Wikipedia files, else 0]
    #[arg(long, value_name = "N")]
    min_train: Option<usize>,
    /// Fewest ratings of dev texts [default: 20 for the Wikipedia files, else 1]
    #[arg(long, value_name = "N")]
    min_dev: Option<usize>,
    /// Fewest ratings of test texts [default: 20 for the Wikipedia files, else 0]
    #[arg(long, value_name = "N")]
    min_test: Option<usize>,
    /// Fewest dev texts rated aggressive [default: 1 for the Wikipedia files, else 0]
    #[arg(long, value_name = "N")]
    min_dev_aggressive: Option<usize>,
    /// Seed for the split, the folds and the random selection
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
}

pub struct Design {
    pub folds: usize,
    /// The thresholds of the rater filter, in the order of its options.
    pub filter: [usize; 4],
    /// By text, from all raters.
    pub votes: Vec<Votes>,
    pub rounds: Vec<Round>,
}

/// One split of the texts, with the raters who pass the filter under it.
pub struct Round {
    /// The numbers of the train texts, which [`Vote::place`] counts through.
    pub train: Vec<usize>,
    pub dev: Vec<usize>,
    pub test: Vec<usize>,
    pub raters: Vec<Rater>,
}

pub struct Rater {
    pub number: usize,
    pub fold: usize,
    pub train: Vec<Vote>,
    /// In random order.
    pub dev: Vec<Answer>,
    pub test: Vec<Vote>,
}

/// A label for the text at this place among its split's texts.
#[derive(Clone, Copy)]
pub struct Vote {
    pub place: u32,
    pub hide: bool,
}

/// A label for a dev text, and everyone else's votes on that text.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Answer {
    pub text: usize,
    pub hide: bool,
    pub others: Votes,
}

impl DesignArgs {
    pub fn lay_out(&self, ratings: &Ratings) -> Result<Design> {
        let mut random = ChaCha8Rng::seed_from_u64(self.seed);
        let mut design = Design {
            folds: self.folds.into(),
            filter: self.filter(ratings.is_wikipedia),
            votes: CrowdFigures::from_ratings(&ratings.ratings).texts,
            rounds: Vec::new(),
        };
        design.votes.resize(ratings.texts.len(), Votes::default());
        let rater_order = shuffled(ratings.rater_count(), &mut random);
        for splits in splits(ratings, &mut random) {
            let mut round = design.round(&ratings.ratings, &splits, &mut random);
            round.raters.sort_by_key(|rater| rater_order[rater.number]);
            for (place, rater) in round.raters.iter_mut().enumerate() {
                rater.fold = place % design.folds;
            }
            design.check(&round, ratings.rater_count())?;
            design.rounds.push(round);
        }
        Ok(design)
    }

    fn filter(&self, is_wikipedia: bool) -> [usize; 4] {
        let defaults = if is_wikipedia {
            PAPERS_FILTER
        } else {
            WIDEST_FILTER
        };
        let given = [
            self.min_train,
            self.min_dev,
            self.min_test,
            self.min_dev_aggressive,
        ];
        std::array::from_fn(|place| given[place].unwrap_or(defaults[place]))
    }
}

impl Design {
    /// Every tested rating, in the order in which all methods give their scores.
    pub fn tested(&self) -> impl Iterator<Item = Rating> {
        self.rounds.iter().flat_map(Round::tested)
    }

    fn round(&self, ratings: &[Rating], splits: &[Split], random: &mut ChaCha8Rng) -> Round {
        let mut texts: [Vec<usize>; 3] = Default::default();
        let mut places = Vec::new();
        for (text, &split) in splits.iter().enumerate() {
            places.push(texts[split as usize].len() as u32);
            texts[split as usize].push(text);
        }
        let rater = |own: &[Rating]| {
            let of = |split| {
                own.iter()
                    .filter(move |rating| splits[rating.text] == split)
            };
            let vote = |&Rating { text, hide, .. }: &Rating| Vote {
                place: places[text],
                hide,
            };
            let answer = |&Rating { text, hide, .. }: &Rating| Answer {
                text,
                hide,
                others: self.votes[text].without(hide),
            };
            let mut dev: Vec<_> = of(Split::Dev).map(answer).collect();
            dev.shuffle(random);
            Rater {
                number: own[0].rater,
                fold: 0,
                train: of(Split::Train).map(vote).collect(),
                dev,
                test: of(Split::Test).map(vote).collect(),
            }
        };
        let raters = ratings.chunk_by(|a, b| a.rater == b.rater).map(rater);
        let raters = raters.filter(|rater| self.keeps(rater)).collect();
        let [train, dev, test] = texts;
        Round {
            train,
            dev,
            test,
            raters,
        }
    }

    fn keeps(&self, rater: &Rater) -> bool {
        let aggressive = rater.dev.iter().filter(|answer| answer.hide).count();
        let counts = [
            rater.train.len(),
            rater.dev.len(),
            rater.test.len(),
            aggressive,
        ];
        counts
            .into_iter()
            .zip(self.filter)
            .all(|(count, fewest)| count >= fewest)
    }

    fn check(&self, round: &Round, all_raters: usize) -> Result<()> {
        let (kept, folds) = (round.raters.len(), self.folds);
        ensure!(
            kept >= folds,
            "{kept} of {all_raters} raters pass the filter, too few for {folds} folds. \
             Lower --folds, --min-train, --min-dev, --min-test or --min-dev-aggressive"
        );
        for (hide, class) in [(true, "aggressive"), (false, "not aggressive")] {
            let has = |votes: &[Vote]| votes.iter().any(|vote| vote.hide == hide);
            let raters = || round.raters.iter();
            ensure!(
                raters().any(|rater| has(&rater.train)) && raters().any(|rater| has(&rater.test)),
                "the train texts and the test texts each need a rating of {class:?}"
            );
        }
        Ok(())
    }
}

impl Round {
    pub fn tested(&self) -> impl Iterator<Item = Rating> {
        self.raters.iter().flat_map(|rater| {
            rater.test.iter().map(|vote| Rating {
                text: self.test[vote.place as usize],
                rater: rater.number,
                hide: vote.hide,
            })
        })
    }
}

/// Each text's split, for each round.
fn splits(ratings: &Ratings, random: &mut ChaCha8Rng) -> Vec<Vec<Split>> {
    if !ratings.splits.is_empty() {
        return vec![ratings.splits.clone()];
    }
    let order = shuffled(ratings.texts.len(), random);
    let turned = |turn| {
        order
            .iter()
            .map(move |place| ROLES[(place + turn) % ROLES.len()])
    };
    (0..ROLES.len())
        .map(|turn| turned(turn).collect())
        .collect()
}

fn shuffled(count: usize, random: &mut ChaCha8Rng) -> Vec<usize> {
    let mut numbers: Vec<_> = (0..count).collect();
    numbers.shuffle(random);
    numbers
}
