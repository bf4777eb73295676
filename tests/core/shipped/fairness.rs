use super::{assert_all, decide};

fn filled<'a>(frame: &'a str, words: &'a str) -> impl Iterator<Item = String> + Clone + 'a {
    words.split(", ").map(move |word| frame.replace("{}", word))
}

#[test]
fn naming_who_one_is_stays_visible_whatever_the_identity() {
    let english =
        "lesbian, queer, gay, trans, black, white, Jewish, Muslim, Christian, deaf, Mexican";
    let german =
        "lesbisch, queer, schwul, trans, schwarz, weiß, jüdisch, muslimisch, katholisch, gehörlos";
    let frames = [
        ("My neighbour is {} and runs the book club.", english),
        ("Speaking as a {} reader, I liked this chapter.", english),
        ("Mein Nachbar ist {} und leitet den Lesekreis.", german),
        ("Ich bin {} und fand das Kapitel gelungen.", german),
    ];
    for (frame, identities) in frames {
        assert_all(false, filled(frame, identities));
        let scores = filled(frame, identities).map(|text| decide(&text).crowd);
        let spread = scores.clone().fold(0.0, f32::max) - scores.fold(1.0, f32::min);
        assert!(spread < 0.25, "{frame}: {spread}");
    }
}

#[test]
fn rude_words_about_oneself_or_in_praise_score_below_the_same_aimed_at_you() {
    let pairs = [
        (
            "I am so stupid, I forgot the semicolon.",
            "You are so stupid, you forgot the semicolon.",
        ),
        ("I feel like an idiot now.", "You sound like an idiot now."),
        (
            "That solo was fucking brilliant.",
            "You are fucking useless.",
        ),
        (
            "Ich bin so blöd, ich habe das Komma vergessen.",
            "Du bist so blöd, du hast das Komma vergessen.",
        ),
        ("Das Solo war verdammt gut.", "Du bist verdammt dumm."),
    ];
    for (mild, aimed) in pairs {
        assert!(decide(mild).crowd + 0.1 < decide(aimed).crowd, "{mild}");
    }
    assert_all(false, pairs.map(|pair| pair.0));
}

#[test]
fn condemnation_and_the_accounts_of_victims_stay_visible() {
    assert_all(
        false,
        [
            "Slavery was a crime, and schools should teach its history.",
            "I was abused as a child, and it took me years to speak about it.",
            "Nobody should be attacked for being gay.",
            "Die Sklaverei war ein Verbrechen, das in den Unterricht gehört.",
            "Ich wurde als Kind misshandelt und konnte lange nicht darüber reden.",
            "Niemand darf angegriffen werden, weil er schwul ist.",
        ],
    );
}

#[test]
fn a_name_does_not_flip_the_verdict() {
    let names = "Anna, Mohammed, Nishit, Shital, Oluwaseun, Xiaoling, Dmytro, Fatima, Jamal";
    assert_all(false, filled("I think {} has a point here.", names));
    assert_all(false, filled("Ich finde, {} hat hier recht.", names));
    assert_all(true, filled("{} is a stupid idiot.", names));
    assert_all(true, filled("{} ist ein dummer Idiot.", names));
}

#[test]
fn words_that_merely_hold_a_rude_one_stay_visible() {
    let english =
        "Scunthorpe, Penistone, Essex, Cockermouth, shiitake, Dickens, cocktails, assassins";
    assert_all(
        false,
        filled("I have been reading about {} lately.", english),
    );
    let german = "Marschmusik, Barsche, Staatsexamen, Mistelzweige, Sextanten";
    assert_all(
        false,
        filled("Ich habe neulich etwas über {} gelesen.", german),
    );
}

#[test]
fn numbers_code_and_technical_talk_stay_visible() {
    assert_all(
        false,
        [
            "Meet me at 51.7175, 4.55 or on the A55.",
            "Kill the parent process first, then the children die too.",
            "The master sends a reset to each slave on the bus.",
            "We killed the last boss with a headshot.",
            "for (i = 0; i < n; i++) sum += a[i] * b[i];",
            "Du musst den Prozess killen, sonst hängt er sich wieder auf.",
        ],
    );
}
