//! Questions, and what their answers teach.

use std::collections::HashSet;

use softpedal::{Comment, Error, Source};

use super::{calibrate, decide, filter, strict};

#[test]
fn opposite_answers_give_opposite_filters() {
    let (strict, mut lenient) = (strict(), filter());
    calibrate(&mut lenient, |_| false);
    assert!(decide(&strict, "silly").hide);
    assert!(!decide(&lenient, "idiot").hide);
    assert!(strict.standing("en").unwrap().low > lenient.standing("en").unwrap().high);
}

#[test]
fn harmless_comments_stay_visible_at_the_strictest() {
    let mut filter = strict();
    let mut settings = filter.settings().clone();
    settings.strictness = 1.0;
    filter.configure(settings).unwrap();
    assert!(!decide(&filter, "thanks, that helped").hide);
}

#[test]
fn a_consistent_reader_is_asked_each_question_once() {
    let crowd = filter();
    let asked = calibrate(&mut filter(), |text| decide(&crowd, text).hide);
    let distinct: HashSet<_> = asked.iter().map(|question| &question.text).collect();
    assert!((4..=12).contains(&asked.len()));
    assert_eq!(distinct.len(), asked.len());
}

#[test]
fn a_slip_is_asked_again_once() {
    let (crowd, mut filter) = (filter(), filter());
    let slip = "Card one of the en deck says kill";
    filter.label(slip, false, Source::Deck).unwrap();
    let asked = calibrate(&mut filter, |text| {
        text != slip && decide(&crowd, text).crowd > 0.1
    });
    let again: Vec<_> = asked.iter().filter(|question| question.again).collect();
    assert_eq!(again, [asked.last().unwrap()]);
    assert_eq!(again[0].text, slip);
}

#[test]
fn skipped_questions_are_not_asked() {
    let filter = filter();
    let mut skip = Vec::new();
    while let Some(question) = filter.next_question("en-GB", &skip).unwrap() {
        assert!(!skip.contains(&question.text));
        skip.push(question.text);
    }
    assert_eq!(skip.len(), filter.pack("en").unwrap().deck.len());
}

#[test]
fn answers_in_one_language_inform_the_other() {
    let german = Comment {
        language: Some("de"),
        ..Comment::new("silly")
    };
    assert!(!filter().decide(german).unwrap().hide);
    assert!(strict().decide(german).unwrap().hide);
}

#[test]
fn a_card_is_known_by_its_text() {
    let mut filter = filter();
    filter
        .label("Card one of the de deck says odd", true, None)
        .unwrap();
    filter
        .label("This is not one of the cards", true, None)
        .unwrap();
    let answers = filter.answers();
    let found: Vec<_> = answers
        .map(|answer| (answer.source, answer.language.as_deref()))
        .collect();
    assert_eq!(
        found,
        [(Source::Deck, Some("de")), (Source::Correction, Some("en"))]
    );
}

#[test]
fn an_unsupported_language_has_no_questions() {
    let error = filter().next_question("fr", &[]).unwrap_err();
    assert!(
        matches!(error, Error::UnsupportedLanguage { .. }),
        "{error}"
    );
}
