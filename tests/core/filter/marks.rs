//! Comments that the reader marked, and their near copies.

use softpedal::{Category, Error, Filter, Reason, Source, limits};

use super::{decide, filter, mark, reason, toy};

const CHAIN_LETTER: &str = "Copy this message to ten other videos or have bad luck";
const QUOTATION: &str = "The village idiot is my favourite character in the play";

#[test]
fn a_marked_comment_stays_as_marked_whatever_else_is_learnt() {
    let mut filter = filter();
    mark(&mut filter, CHAIN_LETTER, true);
    mark(&mut filter, QUOTATION, false);
    for number in 0..50 {
        mark(&mut filter, &format!("idiot {number}"), true);
        mark(&mut filter, &format!("message {number}"), false);
    }
    assert_eq!(
        reason(&filter, &CHAIN_LETTER.to_uppercase()),
        Some(Reason::Marked)
    );
    assert_eq!(reason(&filter, &format!("{QUOTATION}!")), None);
    assert_eq!(
        decide(&filter, QUOTATION).crowd,
        decide(&super::filter(), QUOTATION).crowd
    );
}

#[test]
fn near_copies_follow_both_ways() {
    let mut filter = filter();
    mark(&mut filter, CHAIN_LETTER, true);
    mark(&mut filter, QUOTATION, false);
    for copy in [
        "Copy this message to ten other videos or have bad luck lol 😂",
        "@sam copy this mesage to ten other videos or have bad luck",
        "Copy this message to five other videos or have bad luck",
    ] {
        assert_eq!(reason(&filter, copy), Some(Reason::Similar), "{copy}");
    }
    assert_eq!(
        reason(
            &filter,
            "The village 1d10t is my favorite character in the play"
        ),
        None
    );
    for other in [
        "Copy this message",
        "I have had bad luck with ten other videos",
    ] {
        assert_eq!(reason(&filter, other), None, "{other}");
    }
}

#[test]
fn a_copy_whose_meaning_changed_is_judged_afresh() {
    let mut filter = filter();
    mark(
        &mut filter,
        "I am going to visit you and your family tomorrow",
        false,
    );
    mark(
        &mut filter,
        "Whoever wrote this article is a complete idiot",
        true,
    );
    let threat = reason(&filter, "I am going to kill you and your family tomorrow");
    assert_eq!(threat, Some(Reason::Category(Category::Threat)));
    assert_eq!(
        reason(&filter, "Whoever wrote this article is a complete hero"),
        None
    );
}

#[test]
fn the_last_answer_stands() {
    let mut filter = filter();
    mark(&mut filter, "first", true);
    mark(&mut filter, "second", true);
    mark(&mut filter, "First!", false);
    let answers: Vec<_> = filter
        .answers()
        .map(|answer| (&*answer.text, answer.hide))
        .collect();
    assert_eq!(answers, [("second", true), ("First!", false)]);
    assert!(decide(&filter, "second").hide && !decide(&filter, "first").hide);
}

#[test]
fn undoing_an_answer_leaves_no_trace() {
    let mut filter = filter();
    mark(&mut filter, "how silly", true);
    let before = filter.clone();
    mark(&mut filter, CHAIN_LETTER, true);
    assert_ne!(decide(&filter, "odd"), decide(&before, "odd"));
    assert!(filter.unlabel(CHAIN_LETTER));
    assert!(!filter.unlabel(CHAIN_LETTER));
    assert_eq!(filter.profile(), before.profile());
    for text in ["odd", CHAIN_LETTER, &format!("{CHAIN_LETTER} lol")] {
        assert_eq!(decide(&filter, text), decide(&before, text));
    }
}

#[test]
fn a_mark_holds_without_a_pack_and_teaches_once_there_is_one() {
    let mut filter = Filter::new();
    filter
        .label("This is just silly and you know it", true, None)
        .unwrap();
    assert_eq!(
        reason(&filter, "this is just silly and you know it"),
        Some(Reason::Marked)
    );
    filter.add_pack(toy::pack("en"));
    let other = decide(&filter, "silly");
    assert!(other.score > other.crowd);
}

#[test]
fn a_full_profile_refuses_new_answers_but_takes_changed_ones() {
    let mut filter = Filter::lazy([]);
    let mut label = |text: &str| filter.label(text, true, Source::Correction);
    for number in 0..limits::ANSWERS {
        label(&number.to_string()).unwrap();
    }
    assert!(matches!(label("one more"), Err(Error::TooLarge { .. })));
    label("7").unwrap();
    assert_eq!(filter.answers().len(), limits::ANSWERS);
}
