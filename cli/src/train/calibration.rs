//! Fits the last three numbers of a pack on held-out texts: the stages' blend, a scale and a shift.

use rayon::prelude::*;
use softpedal::model::Scorer;
use softpedal::{Stages, Text, sigmoid};

use crate::corpus::{Example, HIDE};

/// Pulls the blend to a half, the scale to 1 and the shift to 0 about as hard as ten texts do,
/// for small files.
const PULL: f32 = 2.0;
const BLENDS: usize = 20;

/// A held-out text with each stage's uncalibrated log-odds.
struct Judged<'a> {
    example: &'a Example,
    label: f32,
    fast: f32,
    encoder: f32,
}

#[derive(Clone, Copy)]
struct Fit {
    blend: f32,
    scale: f32,
    shift: f32,
}

pub fn calibrate(scorer: &mut Scorer, examples: &[Example]) {
    Fit::ENCODER_ALONE.apply(scorer);
    let held_out = examples.par_iter().filter(|example| example.held_out);
    let judged: Vec<_> = held_out.filter_map(|one| judge(scorer, one)).collect();
    let fits = (0..=BLENDS).map(|step| fit(&judged, step as f32 / BLENDS as f32));
    let fits = fits.map(|fit| (loss(&judged, fit), fit));
    if let Some((_, best)) = fits.min_by(|a, b| a.0.total_cmp(&b.0)) {
        best.apply(scorer);
    }
}

fn judge<'a>(scorer: &Scorer, example: &'a Example) -> Option<Judged<'a>> {
    let label = example.labels[HIDE].filter(|_| !example.is_guess())?;
    let text = Text::new(&example.text);
    Some(Judged {
        example,
        label,
        fast: scorer.assess(&text, Stages::Fast).logit,
        encoder: scorer.assess(&text, Stages::Both).logit,
    })
}

impl Fit {
    const ENCODER_ALONE: Self = Self {
        blend: 1.0,
        scale: 1.0,
        shift: 0.0,
    };

    fn apply(self, scorer: &mut Scorer) {
        (scorer.scale, scorer.shift) = (self.scale, self.shift);
        if let Some(second) = &mut scorer.second {
            second.weight = self.blend;
        }
    }

    fn blended(self, text: &Judged) -> f32 {
        text.fast + self.blend * (text.encoder - text.fast)
    }

    fn logit(self, text: &Judged) -> f32 {
        self.scale * self.blended(text) + self.shift + text.example.offset
    }
}

/// Logistic regression with one input, by Newton's method with steps of limited length.
fn fit(judged: &[Judged], blend: f32) -> Fit {
    let mut fit = Fit {
        blend,
        ..Fit::ENCODER_ALONE
    };
    for _ in 0..30 {
        let (mut by_scale, mut by_shift) = (10.0 * PULL * (fit.scale - 1.0), PULL * fit.shift);
        let (mut xx, mut x1, mut ones) = (10.0 * PULL, 0.0, PULL);
        for text in judged {
            let (x, share) = (fit.blended(text), sigmoid(fit.logit(text)));
            let error = text.example.weight * (share - text.label);
            let curve = text.example.weight * share * (1.0 - share);
            (by_scale, by_shift) = (by_scale + error * x, by_shift + error);
            (xx, x1, ones) = (xx + curve * x * x, x1 + curve * x, ones + curve);
        }
        let determinant = xx * ones - x1 * x1;
        fit.scale -= ((ones * by_scale - x1 * by_shift) / determinant).clamp(-0.2, 0.2);
        fit.shift -= ((xx * by_shift - x1 * by_scale) / determinant).clamp(-0.5, 0.5);
    }
    fit
}

fn loss(judged: &[Judged], fit: Fit) -> f32 {
    let each = judged.iter().map(|text| {
        let logit = fit.logit(text);
        let softplus = logit.max(0.0) + (-logit.abs()).exp().ln_1p();
        text.example.weight * (softplus - text.label * logit)
    });
    each.sum::<f32>() + 4.0 * PULL * (fit.blend - 0.5).powi(2)
}
