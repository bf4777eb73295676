//! What the crowd would say about a text: a fast stage for all, an encoder for the doubtful.

mod encoder;
mod fast;
mod features;
mod head;

pub use encoder::Encoder;
use fast::Glance;
pub use fast::{Embeddings, FastStage};
pub use features::{Features, Layout};
pub use head::{DIMENSIONS, Head, Pool, best_window};
use serde::{Deserialize, Serialize};

use crate::{
    Category, Text, sigmoid,
    text::{Lexicon, WordPieces},
};

/// The length of [`Assessment::vector`].
pub const VECTOR_SIZE: usize = 2 * DIMENSIONS;
/// The encoder reads at most this many pieces.
pub const ENCODER_TOKENS: usize = 128;
/// Both stages give the log-odds of hiding, of each category, and of a moderator's rejection.
pub const OUTPUTS: usize = 2 + Category::ALL.len();

/// A pack's view of one text. It depends on no reader.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Assessment {
    /// The log-odds that an unknown reader wants the text hidden.
    pub logit: f32,
    /// The probability of each of [`Category::ALL`].
    pub categories: [f32; 7],
    /// The log-odds that a moderator would reject the text.
    pub moderator: f32,
    /// Of unit length, and centred on ordinary comments; zero for an empty text.
    pub vector: [f32; VECTOR_SIZE],
    /// Whether the encoder read the text.
    pub encoded: bool,
}

impl Assessment {
    /// The share of people who would hide the text.
    pub fn crowd(&self) -> f32 {
        sigmoid(self.logit)
    }
}

/// Which stages read a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stages {
    /// The fast stage alone.
    Fast,
    /// The encoder too where the fast stage is in doubt. This is what filters use.
    Cascade,
    /// The encoder too, always.
    Both,
}

/// A pack's weights.
#[derive(Clone, Serialize, Deserialize)]
pub struct Scorer {
    /// The terms that the fast stage has rows for.
    pub lexicon: Lexicon,
    /// Reads every text.
    pub fast: FastStage,
    /// Reads the doubtful ones.
    pub second: Option<SecondStage>,
    /// The log-odds of hiding are multiplied by this...
    pub scale: f32,
    /// ...and then moved by this.
    pub shift: f32,
}

/// The encoder, and when to ask it.
#[derive(Clone, Serialize, Deserialize)]
pub struct SecondStage {
    /// The encoder's vocabulary.
    pub pieces: WordPieces,
    /// Its weights.
    pub encoder: Encoder,
    /// It reads the texts whose calibrated fast log-odds lie between these.
    pub band: [f32; 2],
    /// Its share in the outputs for those texts.
    pub weight: f32,
}

impl SecondStage {
    /// The uncalibrated log-odds for the part of `text` that the fast stage found worst.
    fn read(&self, text: &Text, glance: &Glance) -> [f32; OUTPUTS] {
        glance.discounted(self.encoder.run(&glance.ids(text, &self.pieces)))
    }

    fn is_asked(&self, stages: Stages, logit: f32) -> bool {
        match stages {
            Stages::Fast => false,
            Stages::Cascade => (self.band[0]..=self.band[1]).contains(&logit),
            Stages::Both => true,
        }
    }
}

impl Scorer {
    /// What [`Pack::assess_with`](crate::Pack::assess_with) gives, before there is a pack.
    pub fn assess(&self, text: &Text, stages: Stages) -> Assessment {
        let text = self.lexicon.undisguise(text);
        let glance = self.fast.glance(&text, &self.lexicon);
        let calibrated = |logit: f32| self.scale * logit + self.shift;
        let mut outputs = glance.outputs;
        let second = self.second.as_ref().filter(|second| {
            !text.tokens().is_empty() && second.is_asked(stages, calibrated(outputs[0]))
        });
        if let Some(second) = second {
            for (output, read) in outputs.iter_mut().zip(second.read(&text, &glance)) {
                *output += second.weight * (read - *output);
            }
        }
        outputs[0] = calibrated(outputs[0]);
        let [logit, categories @ .., moderator] = outputs.map(bounded);
        Assessment {
            logit,
            categories: categories.map(sigmoid),
            moderator,
            vector: glance.vector,
            encoded: second.is_some(),
        }
    }

    /// What an encoder with these `pieces` would read of `text`, to train one on.
    pub fn encoder_input(&self, text: &Text, pieces: &WordPieces) -> Vec<u16> {
        let text = self.lexicon.undisguise(text);
        self.fast.glance(&text, &self.lexicon).ids(&text, pieces)
    }

    /// Whether the parts fit each other, so that no text can index past a table.
    pub(crate) fn is_consistent(&self) -> bool {
        self.fast.fits(&self.lexicon)
            && self.second.as_ref().is_none_or(|second| {
                second.encoder.is_valid() && second.pieces.len() <= second.encoder.vocabulary_size()
            })
    }
}

/// Keeps a pack with wild weights from passing infinities on to the reader model.
fn bounded(logit: f32) -> f32 {
    if logit.is_nan() {
        -30.0
    } else {
        logit.clamp(-30.0, 30.0)
    }
}
