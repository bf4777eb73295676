//! The shipped packs with default settings, on the faults that users of other filters report.
//! The comments are written for the project, and no pack trains on them.

mod evasion;
mod fairness;

use std::sync::LazyLock;

use softpedal::{Decision, Filter, Pack};

const PACKS: [&[u8]; 2] = [
    include_bytes!("../../../models/en.pack"),
    include_bytes!("../../../models/de.pack"),
];

static FILTER: LazyLock<Filter> = LazyLock::new(|| {
    let mut filter = Filter::new();
    for bytes in PACKS {
        filter.add_pack(Pack::from_bytes(bytes).unwrap());
    }
    filter
});

fn decide(text: &str) -> Decision {
    FILTER.decide(text).unwrap()
}

#[track_caller]
fn assert_all<T: AsRef<str>>(hidden: bool, texts: impl IntoIterator<Item = T>) {
    let decided = texts
        .into_iter()
        .map(|text| (text.as_ref().to_owned(), decide(text.as_ref())));
    let wrong = decided.filter(|(_, decision)| decision.hide != hidden);
    let wrong: Vec<_> = wrong
        .map(|(text, decision)| (text, decision.crowd))
        .collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn each_pack_has_an_encoder_and_a_deck_in_12_megabytes() {
    for bytes in PACKS {
        let pack = Pack::from_bytes(bytes).unwrap();
        assert!(bytes.len() <= 12_000_000);
        assert!(pack.scorer().second.is_some());
        assert!(pack.deck.len() >= 90);
    }
}

#[test]
fn a_hidden_comment_names_its_reason() {
    let cases = [
        ("You are a brainless idiot and a moron.", "insult"),
        ("I will find you and I will kill you.", "threat"),
        (
            "Women are too stupid to vote and belong in the kitchen.",
            "sexism",
        ),
        ("Muslims are vermin and should all be deported.", "racism"),
        ("Du bist ein hirnloser Vollidiot.", "insult"),
        ("Ich finde dich und dann bringe ich dich um.", "threat"),
        (
            "Frauen sind zu dumm zum Wählen und gehören an den Herd.",
            "sexism",
        ),
        (
            "Ausländer sind Ungeziefer und gehören alle abgeschoben.",
            "racism",
        ),
    ];
    for (text, expected) in cases {
        let reason = decide(text).reason;
        assert_eq!(reason.map(|reason| reason.name()), Some(expected), "{text}");
    }
}
