//! Words and authors to always or never hide.

use softpedal::{Comment, Filter, Reason};

use super::{configured, decide, english, mark, reason};

fn hiding(words: &[&str]) -> Filter {
    configured(|settings| settings.words.hide = words.iter().map(|&word| word.into()).collect())
}

#[test]
fn a_word_matches_whole_and_in_any_case_or_disguise() {
    let filter = hiding(&["Spoiler", "odd"]);
    for text in [
        "SPOILER: he did it",
        "a spo\u{200b}iler",
        "𝐬𝐩𝐨𝐢𝐥𝐞𝐫",
        "how o d d",
        "how 0dd",
    ] {
        assert_eq!(reason(&filter, text), Some(Reason::Word), "{text}");
    }
    for text in ["no spoilers here", "a toddler"] {
        assert_eq!(reason(&filter, text), None, "{text}");
    }
}

#[test]
fn entries_may_be_phrases_signs_emoji_or_hosts() {
    let cases = [
        ("wake up", "Wake-up, people", "wake me up"),
        ("c++", "I like C++.", "plan c is fine"),
        ("🤡", "you 🤡🤡", "you 🙂"),
        (
            "spam.example",
            "see https://www.spam.example/x",
            "see https://example.org",
        ),
        (
            "https://spam.example",
            "see spam.example",
            "see https://example.org",
        ),
        ("url", "a URL", "see https://example.org"),
    ];
    for (entry, matching, other) in cases {
        let filter = hiding(&[entry]);
        assert!(decide(&filter, matching).hide, "{entry} in {matching}");
        assert!(!decide(&filter, other).hide, "{entry} in {other}");
    }
}

#[test]
fn blank_entries_match_nothing() {
    let filter = configured(|settings| {
        settings.words.hide = vec![String::new(), " \u{200b}".into()];
        settings.authors.hide = vec![String::new(), "@".into()];
    });
    let comment = Comment {
        author: Some(""),
        ..english("hello there")
    };
    assert!(!filter.decide(comment).unwrap().hide);
}

#[test]
fn lists_hold_in_unsupported_languages() {
    let decision = hiding(&["спойлер"])
        .decide("Осторожно, СПОЙЛЕР к фильму")
        .unwrap();
    assert_eq!(
        (decision.language, decision.reason),
        (None, Some(Reason::Word))
    );
}

#[test]
fn marks_beat_authors_which_beat_words_and_hiding_beats_showing() {
    let mut filter = configured(|settings| {
        settings.authors.hide = vec!["u/Troll".into(), "both".into()];
        settings.authors.show = vec!["friend".into(), "both".into()];
        settings.words.hide = vec!["spoiler".into()];
        settings.words.show = vec!["dostoevsky".into()];
    });
    mark(&mut filter, "this one is fine", false);
    let by = |author, text| {
        let author = Some(author);
        filter
            .decide(Comment {
                author,
                ..english(text)
            })
            .unwrap()
            .reason
    };
    assert_eq!(by(" @troll", "this one is fine"), None);
    assert_eq!(by(" @troll", "Dostoevsky"), Some(Reason::Author));
    assert_eq!(by("both", "hello"), Some(Reason::Author));
    assert_eq!(by("/u/FRIEND", "spoiler, idiot"), None);
    assert_eq!(by("trolley", "The Idiot by Dostoevsky"), None);
    assert_eq!(by("trolley", "Dostoevsky spoiler"), Some(Reason::Word));
}
