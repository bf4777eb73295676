//! From scores to a reason for hiding, by the reader's dial and category rules.

use super::{Decision, Reason};
use crate::{Assessment, Category, CategoryRule, Pack, Settings, logit, sigmoid};

/// How far either end of the dial moves the threshold, in logits.
const DIAL_REACH: f32 = 1.5;
/// A comment is of a category from this chance up...
const LIKELY: f32 = 0.5;
/// ...and one that is hidden anyway is named after it from this chance up.
const NOTABLE: f32 = 0.25;

/// What was learnt about a category must not count once the reader has set it to "never".
pub(super) fn without_waived_categories(
    assessment: &Assessment,
    settings: &Settings,
) -> Assessment {
    let mut minded = *assessment;
    for category in Category::ALL {
        if settings.categories[category] == CategoryRule::Never {
            minded.categories[category as usize] = 0.0;
        }
    }
    minded
}

pub(super) fn reason_to_hide(
    scores: &Decision,
    pack: &Pack,
    settings: &Settings,
) -> Option<Reason> {
    let with_rule = |wanted: fn(CategoryRule) -> bool| {
        let chances = scores
            .categories
            .iter()
            .map(|(&category, &chance)| (category, chance));
        chances.filter(move |&(category, _)| wanted(settings.categories[category]))
    };
    let likeliest = |wanted, least| {
        let candidates = with_rule(wanted).filter(|&(_, chance)| chance >= least);
        candidates.max_by(|a, b| a.1.total_cmp(&b.1))
    };
    if let Some((category, _)) = likeliest(|rule| rule == CategoryRule::Always, LIKELY) {
        return Some(Reason::Category(category));
    }
    if scores.score < threshold(pack, scores.crowd, settings) {
        return None;
    }
    let ground = likeliest(|rule| rule != CategoryRule::Never, NOTABLE);
    let is_excused = with_rule(|rule| rule == CategoryRule::Never)
        .any(|(waived, chance)| excuses(waived, chance, ground.map(|(_, chance)| chance)));
    (!is_excused).then(|| ground.map_or(Reason::Tone, |(category, _)| Reason::Category(category)))
}

/// The pack's threshold, moved by the dial. A stricter dial does not reach harmless comments.
fn threshold(pack: &Pack, crowd: f32, settings: &Settings) -> f32 {
    let (threshold, strictness) = (pack.info.threshold, settings.strictness as f32);
    if strictness == 0.0 || strictness > 0.0 && crowd < pack.priors.harmless {
        return threshold;
    }
    sigmoid(logit(threshold) - DIAL_REACH * strictness)
}

/// Whether a category that is never hidden explains a high score better than the best other ground.
fn excuses(waived: Category, chance: f32, ground: Option<f32>) -> bool {
    match (waived, ground) {
        // These are no kinds of aggression, so they cannot explain any.
        (Category::Meta | Category::Advertisement, _) => chance >= LIKELY && ground.is_none(),
        (_, Some(ground)) => ground < chance.min(LIKELY),
        (_, None) => chance >= NOTABLE,
    }
}
