//! Hides the comments that one reader finds aggressive.
//!
//! Start with [`Filter`]. It takes a [`Pack`] for each language and a reader's [`Profile`], and
//! gives a [`Decision`] on each comment. The crate holds no packs and opens no file.
//!
//! | To | Use |
//! | --- | --- |
//! | Decide, and learn from answers | [`Filter`], [`Comment`], [`Decision`], [`Question`] |
//! | Keep a reader's answers and choices | [`Profile`], [`Settings`] |
//! | Read a file of comments | [`Table`] |
//! | Sum up raters' votes | [`CrowdFigures`] |
//! | Train or measure a pack | [`Text`], [`Pack::assess`], [`Reader`], [`model`] |

#![warn(missing_docs)]

mod binary;
mod category;
mod crowd;
mod error;
mod filter;
pub mod limits;
mod logistic;
mod pack;
mod profile;
mod reader;
mod scorer;
mod table;
mod text;
#[cfg(target_arch = "wasm32")]
#[doc(hidden)]
pub mod wasm;

pub use category::Category;
pub use crowd::{ByClass, Conformity, CrowdFigures, Rating, Votes};
pub use error::{Error, Result};
pub use filter::{Comment, Decision, Filter, Question, Reason, primary_tag};
pub use logistic::{logit, sigmoid};
pub use pack::{Card, Pack, PackInfo};
pub use profile::{
    Answer, CategoryRule, CategoryRules, Lists, Profile, Settings, SiteChoice, Veil,
};
pub(crate) use reader::card_assessment;
pub use reader::{Observation, Priors, Reader, Source, Standing};
pub use scorer::{Assessment, Stages, VECTOR_SIZE};
pub use table::{Column, Row, Table, TableError, TableFormat, TableOptions};
pub use text::{Text, choose_language};

/// The parts of a pack's weights, for tools that train one.
pub mod model {
    pub use crate::scorer::{
        DIMENSIONS, ENCODER_TOKENS, Embeddings, Encoder, FastStage, Features, Head, Layout,
        OUTPUTS, Pool, Scorer, SecondStage, best_window,
    };
    pub use crate::text::{Lexicon, WordPieces};
}
