//! A comment as the reader model sees it.

use ndarray::{ArrayView1, aview1};
use serde::{Deserialize, Serialize};

use super::Priors;
use crate::{Assessment, Category, VECTOR_SIZE};

pub(super) const OFFSET: usize = 0;
pub(super) const SLOPE: usize = 1;
pub(super) const FIRST_CATEGORY: usize = 2;
/// The weights before this place hold in every language; the rest belong to one pack.
pub(super) const SHARED: usize = FIRST_CATEGORY + Category::ALL.len();
pub(super) const SIZE: usize = SHARED + VECTOR_SIZE;

/// The crowd logit at which the slope has no effect: about where readers disagree most.
const PIVOT: f32 = -1.0;
/// Readers do not keep drifting apart on ever milder or ever stronger comments.
const SLOPE_REACH: f32 = 3.0;
/// These are no kinds of aggression, so how strict a reader is says little about them...
pub(super) const MATTERS_OF_TASTE: [Category; 2] = [Category::Meta, Category::Advertisement];
/// ...and on a clear case, readers differ by this many logits more.
const TASTE_SPREAD: f32 = 4.0;

/// The crowd's logit and the terms that a reader's weights multiply.
///
/// Each term is scaled by its prior spread, so that every weight is a standard normal before the
/// first answer and packs with different priors can share weights.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Features {
    pub logit: f32,
    pub shared: [f32; SHARED],
    pub vector: [f32; VECTOR_SIZE],
}

impl Features {
    pub fn new(priors: &Priors, assessment: &Assessment) -> Self {
        let mut features = Self::plain(priors, assessment.logit);
        features.shared[FIRST_CATEGORY..]
            .copy_from_slice(&assessment.categories.map(|chance| chance * priors.category));
        for category in MATTERS_OF_TASTE.map(|category| category as usize) {
            let clarity = assessment.categories[category].powi(4);
            features.shared[FIRST_CATEGORY + category] += TASTE_SPREAD * clarity;
        }
        features.vector = assessment.vector.map(|value| value * priors.vector);
        features
    }

    /// A comment of a given strength and of no particular kind.
    pub fn plain(priors: &Priors, logit: f32) -> Self {
        let mut shared = [0.0; SHARED];
        shared[OFFSET] = priors.offset;
        shared[SLOPE] = priors.slope * (logit - PIVOT).clamp(-SLOPE_REACH, SLOPE_REACH);
        Self {
            logit,
            shared,
            vector: [0.0; VECTOR_SIZE],
        }
    }

    /// The terms as they weigh for a reader of the given temper.
    pub fn terms(&self, temper: Temper) -> Terms {
        let mut terms = [0.0; SIZE];
        terms[..SHARED].copy_from_slice(&self.shared);
        terms[SHARED..].copy_from_slice(&self.vector);
        for (place, term) in terms.iter_mut().enumerate() {
            *term *= temper.scale(place);
        }
        // Averaging over readers flattens a logit. Sharpening it first by as much makes the
        // average reader's score the crowd's.
        let sharpening = flattening(aview1(&terms).dot(&aview1(&terms)));
        Terms {
            base: self.logit * sharpening,
            terms,
        }
    }
}

/// A reader's logit is `base` plus their weights times `terms`.
pub(super) struct Terms {
    pub base: f32,
    terms: [f32; SIZE],
}

impl Terms {
    pub fn view(&self) -> ArrayView1<'_, f32> {
        aview1(&self.terms)
    }
}

/// The factor by which a normal uncertainty of this variance flattens a logit (MacKay 1992).
pub(super) fn flattening(variance: f32) -> f32 {
    (1.0 + std::f32::consts::FRAC_PI_8 * variance).sqrt()
}

/// A sort of reader: how many times wider than the priors their departures from the crowd are.
///
/// Most raters stay near the crowd, but a filter's users include people with a firm line of their
/// own and people who mind one kind of comment only. The answers decide which sort this one is.
#[derive(Clone, Copy)]
pub(super) struct Temper {
    /// The share of readers who are of this sort.
    pub share: f32,
    level: f32,
    kind: f32,
}

impl Temper {
    pub const ALL: [Self; 3] = [
        Self::new(0.75, 1.0, 1.0),
        Self::new(0.18, 2.5, 1.0),
        Self::new(0.07, 2.0, 6.0),
    ];

    const fn new(share: f32, level: f32, kind: f32) -> Self {
        Self { share, level, kind }
    }

    pub fn scale(self, place: usize) -> f32 {
        if place < FIRST_CATEGORY {
            self.level
        } else {
            self.kind
        }
    }
}
