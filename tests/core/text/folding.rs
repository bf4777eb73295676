use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use softpedal::Text;
use softpedal::model::Lexicon;
use unicode_normalization::UnicodeNormalization;

fn terms(raw: &str) -> String {
    Text::new(raw).terms().collect::<Vec<_>>().join(" ")
}

#[test]
fn styled_letters_read_as_plain_ones() {
    let styles = [
        "𝖞𝖔𝖚 𝖒𝖔𝖗𝖔𝖓",
        "𝔂𝓸𝓾 𝓶𝓸𝓻𝓸𝓷",
        "ｙｏｕ ｍｏｒｏｎ",
        "ⓨⓞⓤ ⓜⓞⓡⓞⓝ",
        "🆈🅾🆄 🅼🅾🆁🅾🅽",
        "ʏᴏᴜ ᴍᴏʀᴏɴ",
        "y̶o̶u̶ m̶o̶r̶o̶n̶",
        "YÓÙ MØRÔN",
        "уоu mоrоn",
        "yοu мοrοn",
    ];
    for styled in styles {
        assert_eq!(terms(styled), "you moron", "{styled}");
    }
}

#[test]
fn real_russian_and_greek_stay_as_they_are() {
    for text in [
        "сосед купил новое авто",
        "ο καιροσ ειναι καλοσ",
        "я купил iphone вчера",
    ] {
        assert_eq!(terms(text), text);
    }
}

#[test]
fn umlauts_stay_however_they_are_encoded() {
    assert_eq!(terms("Grüße, A\u{308}rger"), "grüsse , ärger");
}

#[test]
fn an_address_is_one_term() {
    assert_eq!(terms("(see https://example.org/idiot?a=1)"), "( see url )");
}

#[test]
fn no_look_alike_becomes_a_capital() {
    assert_eq!(terms("ᕼello"), "hello");
    for letter in ('\u{80}'..='\u{ffff}').filter(|letter| letter.is_alphabetic()) {
        let read = terms(&format!("a{letter}z"));
        assert!(!read.contains(|c: char| c.is_ascii_uppercase()), "{letter}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn invisible_characters_change_nothing(
        letters in prop::collection::vec(
            ("[a-zA-Z0-9äöüß .,!*]", "[\u{ad}\u{200b}-\u{200f}\u{2060}\u{fe0f}\u{feff}\u{e0041}]{0,2}"),
            0..60,
        )
    ) {
        let plain: String = letters.iter().map(|(letter, _)| letter.as_str()).collect();
        let padded: String = letters.iter().map(|(letter, gap)| format!("{letter}{gap}")).collect();
        prop_assert_eq!(terms(&padded), terms(&plain));
    }

    #[test]
    fn case_and_unicode_form_change_nothing(text in "[a-zäöüéçñ .,]{0,60}") {
        let other: String = text.to_uppercase().nfd().collect();
        prop_assert_eq!(terms(&other), terms(&text));
    }

    #[test]
    fn no_text_gives_an_empty_or_spaced_term(text in "(\\PC|[a-c1*@$. ]){0,80}") {
        let (text, lexicon) = (Text::new(&text), Lexicon::new(&["a", "abc", "cab"], &["cab"]));
        for term in lexicon.undisguise(&text).terms() {
            prop_assert!(!term.is_empty() && !term.contains(char::is_whitespace));
        }
    }
}
