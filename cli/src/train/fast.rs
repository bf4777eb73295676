//! Trains the fast stage. A long text teaches through its worst window, as it is judged.

use std::collections::HashMap;

use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use softpedal::model::{
    DIMENSIONS, Embeddings, FastStage, Layout, Lexicon, OUTPUTS, Pool, best_window,
};
use softpedal::{Text, VECTOR_SIZE, sigmoid};

use super::descent::{LearningHead, Row, Rows};
use crate::corpus::{Example, HIDE};
use crate::progress;

/// With 40,000 terms, 2.7 MB of embeddings.
const LAYOUT: Layout = Layout {
    grams: 1 << 16,
    pairs: 1 << 16,
};
/// What each output's loss counts: hiding, the categories, the moderator.
const IMPORTANCE: [f32; OUTPUTS] = [1.0, 0.3, 0.3, 0.3, 0.3, 0.3, 0.3, 0.3, 0.6];
const EPOCHS: usize = 4;
/// A small file is read more often.
const FEWEST_STEPS: usize = 20_000;
const MOST_EPOCHS: usize = 20;
const ROW_RATE: f32 = 0.25;
/// At the n-grams' pace, rows for terms and for pairs learn the training texts by heart.
const OWN_PACE: f32 = 0.25;
const PAIR_PACE: f32 = 0.08;
/// Long words say more, so their n-grams learn faster than those of a word with this many.
const USUAL_GRAMS: f32 = 12.0;
const HEAD_RATE: f32 = 0.02;
const TERM_DROPOUT: f64 = 0.1;
/// Without its own row a term is read as an unknown one is, which teaches the n-grams.
const OWN_ROW_DROPOUT: f64 = 0.3;

/// Learns from the examples that are not held out. The lexicon of `start` must begin `lexicon`.
pub fn train<'a>(
    examples: impl Iterator<Item = &'a Example>,
    lexicon: &Lexicon,
    start: Option<&FastStage>,
) -> FastStage {
    let mut learner = Learner::new(lexicon, start);
    let taught = examples.filter(|example| !example.held_out);
    let mut taught: Vec<_> = taught
        .map(|example| (example, learner.terms_of(&example.text, lexicon)))
        .collect();
    let epochs = (FEWEST_STEPS / taught.len().max(1)).clamp(EPOCHS, MOST_EPOCHS);
    let steps = epochs * taught.len();
    let bar = progress::of_steps("Training", steps);
    for epoch in 0..epochs {
        taught.shuffle(&mut learner.random);
        for (step, (example, terms)) in (epoch * taught.len()..).zip(&taught) {
            let pace = 1.0 - step as f32 / steps as f32;
            learner.step(example, terms, pace);
            bar.inc(1);
        }
    }
    let harmless = taught.iter().filter(|(example, _)| example.is_harmless());
    let centre = learner.centre(harmless.map(|(_, terms)| terms.as_slice()));
    learner.finish(lexicon, centre)
}

/// The rows of one term of a text.
#[derive(Clone, Copy)]
struct Term {
    own: Option<u32>,
    pair: u32,
    /// An index into [`Learner::grams`].
    spelling: u32,
}

struct Learner {
    layout: Layout,
    /// Here a term's own row holds only what its n-grams leave unsaid.
    rows: Rows,
    head: LearningHead,
    spellings: HashMap<String, u32>,
    grams: Vec<Vec<u32>>,
    random: ChaCha8Rng,
}

impl Learner {
    fn new(lexicon: &Lexicon, start: Option<&FastStage>) -> Self {
        let mut random = ChaCha8Rng::seed_from_u64(2);
        let layout = start.map_or(LAYOUT, |start| start.layout);
        let head = match start {
            Some(start) => LearningHead::new(start.head.clone()),
            None => LearningHead::random(&mut random),
        };
        let mut rows = start.map_or(Vec::new(), |start| start.embeddings.restore());
        add_grams(&mut rows, layout, lexicon, -1.0);
        rows.resize(
            layout.first_term_row() + lexicon.terms().count(),
            Row::default(),
        );
        Self {
            layout,
            rows: Rows::new(rows),
            head,
            spellings: HashMap::new(),
            grams: Vec::new(),
            random,
        }
    }

    fn terms_of(&mut self, text: &str, lexicon: &Lexicon) -> Vec<Term> {
        let text = Text::new(text);
        let text = lexicon.undisguise(&text);
        let terms = self.layout.features(&text, lexicon).map(|features| {
            let spelling = self.spellings.entry(features.term.to_owned());
            let spelling = *spelling.or_insert_with(|| {
                self.grams.push(grams_of(self.layout, features.term));
                self.grams.len() as u32 - 1
            });
            Term {
                own: features.known.map(|row| row as u32),
                pair: features.pair as u32,
                spelling,
            }
        });
        terms.collect()
    }

    fn embed(&self, term: &Term) -> Row {
        let rows = &self.rows.values;
        let mut sum = mean(rows, &self.grams[term.spelling as usize]);
        for row in term.own.into_iter().chain([term.pair]) {
            sum = std::array::from_fn(|i| sum[i] + rows[row as usize][i]);
        }
        sum
    }

    fn step(&mut self, example: &Example, terms: &[Term], pace: f32) {
        let mut terms = terms.to_vec();
        terms.retain(|_| !self.random.random_bool(TERM_DROPOUT));
        for term in &mut terms {
            term.own
                .take_if(|_| self.random.random_bool(OWN_ROW_DROPOUT));
        }
        let embeddings: Vec<_> = terms.iter().map(|term| self.embed(term)).collect();
        let (window, pool, outputs) = best_window(&self.head.head, embeddings.iter().copied());
        let pooled = pool.vector();
        let errors = errors(&outputs, example);
        let gradient = self.head.step(&pooled, &errors, pace * HEAD_RATE);

        let factor = Pool::sum_factor(window.len());
        let rate = pace * ROW_RATE;
        for (term, embedding) in terms[window.clone()].iter().zip(&embeddings[window]) {
            let gradient: Row = std::array::from_fn(|i| {
                let is_maximum = embedding[i] == pooled[DIMENSIONS + i];
                gradient[i] * factor + f32::from(is_maximum) * gradient[DIMENSIONS + i]
            });
            let grams = &self.grams[term.spelling as usize];
            let gram_pace = grams.len() as f32 / USUAL_GRAMS;
            let paces = grams.iter().map(|&row| (row, gram_pace));
            let paces = paces.chain(term.own.map(|row| (row, OWN_PACE)));
            for (row, pace) in paces.chain([(term.pair, PAIR_PACE)]) {
                self.rows.step(row as usize, &gradient, rate * pace);
            }
        }
    }

    fn centre<'a>(&self, texts: impl Iterator<Item = &'a [Term]>) -> [f32; VECTOR_SIZE] {
        let mut centre = [0.0; VECTOR_SIZE];
        for (count, terms) in (1..).zip(texts) {
            let embeddings = terms.iter().map(|term| self.embed(term));
            let pooled = best_window(&self.head.head, embeddings).1.vector();
            centre = std::array::from_fn(|i| centre[i] + (pooled[i] - centre[i]) / count as f32);
        }
        centre
    }

    fn finish(mut self, lexicon: &Lexicon, centre: [f32; VECTOR_SIZE]) -> FastStage {
        add_grams(&mut self.rows.values, self.layout, lexicon, 1.0);
        FastStage {
            layout: self.layout,
            embeddings: Embeddings::quantise(&self.rows.values),
            head: self.head.head,
            centre,
        }
    }
}

/// The gradient of the cross-entropy.
fn errors(outputs: &[f32; OUTPUTS], example: &Example) -> [f32; OUTPUTS] {
    std::array::from_fn(|i| {
        let (offset, doubt) = match i {
            HIDE => (example.offset, example.doubt),
            _ => (0.0, 0.0),
        };
        let error = example.labels[i].map_or(0.0, |label| sigmoid(outputs[i] + offset) - label);
        error * IMPORTANCE[i] * example.weight * (1.0 - doubt)
    })
}

fn grams_of(layout: Layout, term: &str) -> Vec<u32> {
    let mut grams = Vec::new();
    layout.for_each_gram(term, |row| grams.push(row as u32));
    grams
}

fn mean(rows: &[Row], chosen: &[u32]) -> Row {
    let sum = chosen.iter().fold(Row::default(), |sum, &row| {
        std::array::from_fn(|i| sum[i] + rows[row as usize][i])
    });
    sum.map(|sum| sum / chosen.len() as f32)
}

/// Adds a multiple of the mean of its n-grams to each term's own row.
fn add_grams(rows: &mut [Row], layout: Layout, lexicon: &Lexicon, times: f32) {
    for (row, term) in (layout.first_term_row()..rows.len()).zip(lexicon.terms()) {
        let grams = mean(rows, &grams_of(layout, term));
        rows[row] = std::array::from_fn(|i| rows[row][i] + times * grams[i]);
    }
}
