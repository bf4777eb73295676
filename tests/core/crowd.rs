//! The paper's formulas, on a table small enough to work out on paper.

use softpedal::{ByClass, Conformity, CrowdFigures, Rating, Votes};

/// A row a text, a column a rater: `x` is "aggressive", `o` is not, `.` is no rating.
const TABLE: [&str; 4] = ["xxxo", "xxoo", "oooo", "xoo."];

fn figures() -> CrowdFigures {
    let mut ratings = Vec::new();
    for (text, row) in TABLE.iter().enumerate() {
        for (rater, mark) in row.chars().enumerate().filter(|(_, mark)| *mark != '.') {
            let hide = mark == 'x';
            ratings.push(Rating { text, rater, hide });
        }
    }
    CrowdFigures::from_ratings(&ratings)
}

#[track_caller]
fn assert_close(actual: ByClass, expected: [f64; 3]) {
    let actual = [actual.show, actual.hide, actual.all].map(Option::unwrap);
    for (actual, expected) in actual.into_iter().zip(expected) {
        assert!((actual - expected).abs() < 1e-12, "{actual} != {expected}");
    }
}

#[test]
fn controversy_is_the_entropy_of_the_votes() {
    let three_to_one = 2.0 - 0.75 * 3f64.log2();
    let one_to_two = 3f64.log2() - 2.0 / 3.0;
    let expected = [three_to_one, 1.0, 0.0, one_to_two];
    for (votes, expected) in figures().texts.into_iter().zip(expected) {
        assert!((votes.controversy() - expected).abs() < 1e-12);
    }
}

#[test]
fn general_conformity_counts_a_tie_as_aggressive() {
    let raters = figures().raters;
    assert_close(raters[0].general, [1.0 / 2.0, 1.0, 3.0 / 4.0]);
    assert_close(raters[2].general, [1.0, 1.0 / 2.0, 3.0 / 4.0]);
    assert_close(raters[3].general, [1.0, 0.0, 1.0 / 3.0]);
}

#[test]
fn weighted_conformity_is_the_mean_share_of_the_raters_side() {
    let raters = figures().raters;
    let hidden = 3.0 / 4.0 + 1.0 / 2.0 + 1.0 / 3.0;
    assert_close(
        raters[0].weighted,
        [1.0, hidden / 3.0, (hidden + 1.0) / 4.0],
    );
    let shown = 1.0 / 2.0 + 1.0 + 2.0 / 3.0;
    assert_close(
        raters[2].weighted,
        [shown / 3.0, 0.75, (shown + 0.75) / 4.0],
    );
}

#[test]
fn a_class_without_texts_has_no_figure() {
    assert_eq!(figures().raters[3].weighted.hide, None);
    assert_eq!(Conformity::of([(Votes::default(), true)]).general.all, None);
    assert!(CrowdFigures::from_ratings(&[]).texts.is_empty());
}

#[test]
fn leaving_out_a_vote_can_turn_the_majority() {
    let tie = figures().texts[1];
    assert!(tie.majority());
    assert_eq!(tie.without(true), Votes { hide: 1, show: 2 });
    assert!(!tie.without(true).majority());
}
