//! How far crowd workers agree with each other and with the moderators.

use serde::Serialize;
use softpedal::Category;

use super::data::{RATERS, Voted};
use crate::metrics::share;

#[derive(Serialize)]
pub struct Agreement {
    /// For 1 to 5 votes.
    pub by_threshold: Vec<AtThreshold>,
    /// For 0 to 5 rejections.
    pub by_rejections: Vec<Group>,
    pub by_category: Vec<InCategory>,
}

#[derive(Serialize)]
pub struct AtThreshold {
    pub votes: u8,
    /// Over the comments with at least so many rejections or with none.
    pub alpha: f64,
    /// The comments with at least so many rejections.
    pub rejected: Group,
    /// The share of all comments on which this threshold and the moderators decide alike.
    pub same_decision: f64,
    pub kappa: f64,
}

#[derive(Serialize)]
pub struct InCategory {
    pub category: Category,
    pub alpha: f64,
    /// The comments that most raters put into the category.
    pub by_majority: Group,
}

#[derive(Serialize)]
pub struct Group {
    pub comments: usize,
    /// The share of them that the moderators rejected.
    pub moderators_rejected: f64,
}

impl Agreement {
    pub fn of(voted: &[Voted]) -> Self {
        let group = |is_in: &dyn Fn(&Voted) -> bool| {
            let members = voted.iter().filter(|comment| is_in(comment));
            Group {
                comments: members.clone().count(),
                moderators_rejected: share(members.map(|comment| comment.moderator_rejected)),
            }
        };
        let at_threshold = |votes| {
            let counts = voted.iter().map(|comment| comment.rejections);
            let pairs = voted
                .iter()
                .map(|one| (one.rejections >= votes, one.moderator_rejected));
            AtThreshold {
                votes,
                alpha: alpha(counts.filter(|&count| count == 0 || count >= votes)),
                rejected: group(&|comment| comment.rejections >= votes),
                same_decision: share(pairs.clone().map(|(crowd, moderator)| crowd == moderator)),
                kappa: kappa(pairs),
            }
        };
        let in_category = |category| InCategory {
            category,
            alpha: alpha(
                voted
                    .iter()
                    .map(|comment| comment.categories[category as usize]),
            ),
            by_majority: group(&|comment| comment.categories[category as usize] > RATERS / 2),
        };
        Self {
            by_threshold: (1..=RATERS).map(at_threshold).collect(),
            by_rejections: (0..=RATERS)
                .map(|count| group(&|one| one.rejections == count))
                .collect(),
            by_category: Category::ALL.map(in_category).into(),
        }
    }
}

/// Krippendorff's alpha for yes-or-no votes, from each comment's number of yes votes.
fn alpha(yes_votes: impl Iterator<Item = u8>) -> f64 {
    let raters = f64::from(RATERS);
    let (mut all_yes, mut all_no, mut disagreements) = (0.0, 0.0, 0.0);
    for yes in yes_votes.map(f64::from) {
        all_yes += yes;
        all_no += raters - yes;
        disagreements += yes * (raters - yes) / (raters - 1.0);
    }
    1.0 - (all_yes + all_no - 1.0) * disagreements / (all_yes * all_no)
}

/// Cohen's kappa for two judges' yes-or-no decisions.
fn kappa(pairs: impl Iterator<Item = (bool, bool)> + Clone) -> f64 {
    let first = share(pairs.clone().map(|pair| pair.0));
    let second = share(pairs.clone().map(|pair| pair.1));
    let by_chance = first * second + (1.0 - first) * (1.0 - second);
    (share(pairs.map(|pair| pair.0 == pair.1)) - by_chance) / (1.0 - by_chance)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn alpha_is_that_of_the_krippendorff_package() {
        assert!((alpha([0, 0, 1, 2, 4, 5].into_iter()) - 0.5300925926).abs() < 1e-9);
        assert_eq!(alpha([0, 5, 5].into_iter()), 1.0);
    }

    #[test]
    fn kappa_discounts_agreement_by_chance() {
        let cells = [
            ((true, true), 20),
            ((true, false), 5),
            ((false, true), 10),
            ((false, false), 15),
        ];
        let pairs = cells
            .into_iter()
            .flat_map(|(pair, count)| std::iter::repeat_n(pair, count));
        assert!((kappa(pairs) - 0.4).abs() < 1e-12);
    }
}
