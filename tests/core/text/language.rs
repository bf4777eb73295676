use softpedal::{Text, choose_language};

fn language(text: &str, page: Option<&str>) -> Option<&'static str> {
    choose_language(&Text::new(text), &["en", "de"], page)
}

#[test]
fn three_words_get_their_language_on_any_page() {
    let english = [
        "go die already",
        "what a loser",
        "nice work mate",
        "you nasty hoe",
    ];
    let german = [
        "halt die Klappe",
        "so ein Depp",
        "echt schönes Bild",
        "dreckiger verlogener Schmarotzer",
    ];
    for page in [None, Some("en"), Some("de")] {
        for (texts, expected) in [(english, "en"), (german, "de")] {
            for text in texts {
                assert_eq!(language(text, page), Some(expected), "{text} on {page:?}");
            }
        }
    }
}

#[test]
fn other_languages_are_unsupported() {
    let texts = [
        "Je ne suis pas d'accord avec toi",
        "Muchas gracias por el vídeo",
        "Non ho capito niente di questo",
        "Ik vind dit echt een goed idee",
        "Det här är en bra idé",
        "To jest bardzo dobry pomysł",
        "Bu çok güzel bir fikir",
        "Tämä on todella hyvä ajatus",
        "Cảm ơn bạn rất nhiều",
        "Это очень хорошая идея",
        "これはいい考えですね",
    ];
    for text in texts {
        assert_eq!(language(text, Some("en")), None, "{text}");
    }
}

#[test]
fn the_page_settles_a_text_without_words() {
    assert_eq!(language("👍 +1", Some("de")), Some("de"));
}

#[test]
fn a_pack_for_a_new_language_gets_its_texts() {
    let chosen = |text| choose_language(&Text::new(text), &["en", "fr", "sw"], None);
    assert_eq!(chosen("Je ne suis pas d'accord avec toi"), Some("fr"));
    assert_eq!(
        chosen("Asante sana rafiki yangu kwa habari njema"),
        Some("sw")
    );
}
