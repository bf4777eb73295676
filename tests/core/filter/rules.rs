//! Languages, reasons, category rules and the dial.

use softpedal::Category::{Advertisement, Insult, Meta, Profanity, Sexism, Threat};
use softpedal::CategoryRule::{Always, Learnt, Never};
use softpedal::{Comment, Decision, Error, Reason, Settings, limits};

use super::{configured, decide, filter, mark, reason, strict};

#[test]
fn an_unknown_reader_gets_the_crowds_score_and_a_reason() {
    let filter = filter();
    let decision = decide(&filter, "you idiot");
    assert_eq!(decision.score, decision.crowd);
    assert_eq!(decision.reason, Some(Reason::Category(Insult)));
    assert_eq!(reason(&filter, "pathetic"), Some(Reason::Tone));
    assert_eq!(reason(&filter, "nonsense"), None);
}

#[test]
fn a_decision_has_the_documented_json_form() {
    let json = serde_json::json!(decide(&filter(), "I will kill you"));
    let fields: Vec<_> = json.as_object().unwrap().keys().collect();
    assert_eq!(
        fields,
        ["hide", "score", "crowd", "language", "categories", "reason"]
    );
    assert_eq!(json["reason"], "threat");
    assert!(json["categories"]["threat"].as_f64().unwrap() > 0.9);
}

#[test]
fn each_comment_gets_its_own_language() {
    let filter = filter();
    let language = |comment: Comment| filter.decide(comment).unwrap().language;
    assert_eq!(
        language("This is what I was looking for".into()).unwrap(),
        "en"
    );
    assert_eq!(
        language("Das ist nicht das, was ich suche".into()).unwrap(),
        "de"
    );
    let forced = Comment {
        language: Some("DE_at"),
        ..Comment::new("This is what I was looking for")
    };
    assert_eq!(language(forced).unwrap(), "de");
}

#[test]
fn an_unsupported_language_stays_visible() {
    let forced = Comment {
        language: Some("fr"),
        ..Comment::new("idiot")
    };
    for comment in [
        forced,
        "Je pense que tu es un idiot et que tout le monde le sait".into(),
    ] {
        assert_eq!(strict().decide(comment).unwrap(), Decision::default());
    }
}

#[test]
fn a_category_that_the_pack_does_not_offer_is_left_out() {
    for rule in [Always, Never] {
        let decision = decide(
            &configured(|settings| settings.categories[Sexism] = rule),
            "harpy",
        );
        assert!(!decision.categories.contains_key(&Sexism));
        assert_eq!(decision.reason, Some(Reason::Tone));
    }
}

#[test]
fn meta_and_advertisement_hide_nothing_by_default() {
    let mut filter = strict();
    for number in 0..20 {
        mark(&mut filter, &format!("discount {number}"), true);
    }
    for text in [
        "ask the moderators",
        "a big discount for you",
        "visit my casino",
    ] {
        assert_eq!(reason(&filter, text), None, "{text}");
    }
    assert_eq!(
        reason(&filter, "idiot moderators"),
        Some(Reason::Category(Insult))
    );
}

#[test]
fn always_hides_a_category_whatever_its_score() {
    let filter = configured(|settings| settings.categories[Meta] = Always);
    assert_eq!(
        reason(&filter, "ask the moderators"),
        Some(Reason::Category(Meta))
    );
    assert_eq!(reason(&filter, "ask the author"), None);
}

#[test]
fn never_excuses_its_own_category_only() {
    let filter = configured(|settings| settings.categories[Profanity] = Never);
    assert_eq!(reason(&filter, "damn good"), None);
    assert_eq!(
        reason(&filter, "damn, I will kill you"),
        Some(Reason::Category(Threat))
    );
}

#[test]
fn what_was_learnt_about_advertisements_counts_once_they_are_allowed() {
    let mut filter = configured(|settings| settings.categories[Advertisement] = Learnt);
    for number in 0..20 {
        mark(&mut filter, &format!("discount {number}"), true);
    }
    assert_eq!(
        reason(&filter, "visit my casino"),
        Some(Reason::Category(Advertisement))
    );
    let allowed = decide(&filter, "a big discount for you").score;
    filter.configure(Settings::default()).unwrap();
    assert!(allowed > decide(&filter, "a big discount for you").score);
}

#[test]
fn the_dial_moves_the_line_both_ways() {
    let hidden = |strictness| {
        let filter = configured(|settings| settings.strictness = strictness);
        ["odd", "nonsense", "pathetic", "kill"].map(|text| decide(&filter, text).hide)
    };
    assert_eq!(hidden(-1.0), [false, false, false, true]);
    assert_eq!(hidden(0.0), [false, false, true, true]);
    assert_eq!(hidden(1.0), [false, true, true, true]);
}

#[test]
fn settings_out_of_range_are_refused_and_change_nothing() {
    let mut filter = configured(|settings| settings.strictness = 0.5);
    for strictness in [1.5, f64::NAN] {
        let refused = filter.configure(Settings {
            strictness,
            ..Settings::default()
        });
        assert!(matches!(refused, Err(Error::InvalidSettings(_))));
    }
    let mut long = Settings::default();
    long.words.hide = vec!["word".into(); limits::LIST_ENTRIES + 1];
    assert!(matches!(
        filter.configure(long),
        Err(Error::TooLarge { .. })
    ));
    assert_eq!(filter.settings().strictness, 0.5);
}

#[test]
fn a_comment_past_the_limit_is_refused() {
    let mut filter = filter();
    let longest = format!("{} idiot", "a".repeat(limits::COMMENT_BYTES - 6));
    assert!(decide(&filter, &longest).hide);
    let too_long = format!("{longest}!");
    assert!(matches!(
        filter.decide(&too_long),
        Err(Error::TooLarge { .. })
    ));
    assert!(matches!(
        filter.label(&too_long, true, None),
        Err(Error::TooLarge { .. })
    ));
    assert_eq!(filter.answers().len(), 0);
}

#[test]
fn threads_share_one_filter() {
    let (shared, alone) = (strict(), strict());
    std::thread::scope(|scope| {
        for text in ["silly", "odd", "idiot", "fine"] {
            let (shared, expected) = (&shared, decide(&alone, text));
            scope.spawn(move || assert_eq!(decide(shared, text), expected));
        }
    });
}
