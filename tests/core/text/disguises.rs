use softpedal::Text;
use softpedal::model::Lexicon;

fn plain(raw: &str) -> String {
    let terms = [
        "you", "a", "is", "as", "are", "pen", "idiot", "shit", "fuck", "ass", "penis", "tits",
    ];
    let lexicon = Lexicon::new(&terms, &terms[6..]);
    let text = Text::new(raw);
    let terms: Vec<_> = lexicon
        .undisguise(&text)
        .terms()
        .map(str::to_owned)
        .collect();
    terms.join(" ")
}

#[test]
fn disguised_words_read_plainly() {
    let cases = [
        ("you 1d10t", "you idiot"),
        ("$h!t", "shit"),
        ("idiooooot", "idiot"),
        ("asssss", "ass"),
        ("you i d i o t", "you idiot"),
        ("i.d.i.o.t", "idiot"),
        ("y o u i d i o t", "you idiot"),
        ("f**k you", "fuck you"),
        ("f*** you", "fuck you"),
        ("id.iot", "idiot"),
        ("idiöt", "idiot"),
    ];
    for (disguised, expected) in cases {
        assert_eq!(plain(disguised), expected);
    }
}

#[test]
fn numbers_models_and_code_stay_as_they_are() {
    for text in [
        "455, 7175",
        "the A55 road",
        "1.4.55",
        "a * b * c",
        "pen-is",
        "x = a[5] + 5",
    ] {
        let folded = Text::new(text).terms().collect::<Vec<_>>().join(" ");
        assert_eq!(plain(text), folded);
    }
}

#[test]
fn the_name_in_a_mention_is_dropped() {
    assert_eq!(plain("@village_idiot you are"), "@ you are");
}
