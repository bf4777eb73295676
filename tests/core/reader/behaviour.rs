//! What a reader should experience.

use softpedal::{Assessment, Category, Observation, Priors, Reader, Source};

use super::{answer, comment, score, spread};

/// Asks until the model stops, adding to earlier answers. `hides` gets the question's number too.
fn calibrate(
    language: &str,
    mut answers: Vec<Observation>,
    hides: impl Fn(usize, &Assessment) -> bool,
) -> Vec<Observation> {
    let (priors, mut deck) = (Priors::default(), spread(100, -4.5, 4.0));
    while let Some(place) = Reader::fit(&answers).next_question(language, &priors, &deck) {
        let card = deck.remove(place);
        let hide = hides(answers.len(), &card);
        answers.push(Observation::new(
            language,
            &priors,
            &card,
            hide,
            Source::Deck,
        ));
    }
    answers
}

fn with_line(line: f32) -> Vec<Observation> {
    calibrate("en", Vec::new(), |_, card| card.logit > line)
}

/// The crowd logit from which the reader's score is over one half.
fn line(answers: &[Observation]) -> f32 {
    softpedal::logit(Reader::fit(answers).standing("en", &Priors::default()).line)
}

fn corrections(comments: &[Assessment], hide: bool) -> Vec<Observation> {
    let correction = |comment| answer(comment, hide, Source::Correction);
    comments.iter().map(correction).collect()
}

#[test]
fn about_eight_questions_find_a_readers_line() {
    for truth in [-2.0, -1.0, 0.0, 1.0, 2.0] {
        let answers = with_line(truth);
        assert!((6..=10).contains(&answers.len()), "{}", answers.len());
        let found = line(&answers);
        assert!((found - truth).abs() < 0.6, "{found} for {truth}");
        assert_eq!(Reader::fit(&answers).contradictions(), [0; 0]);
    }
}

#[test]
fn one_slip_leaves_a_strict_reader_strict() {
    for slip in 0..7 {
        let answers = calibrate("en", Vec::new(), |number, card| {
            (card.logit > -2.0) != (number == slip)
        });
        let found = line(&answers);
        assert!((-3.0..-0.4).contains(&found), "{found} after slip {slip}");
    }
}

#[test]
fn a_slip_is_named_as_a_contradiction() {
    let mut answers = with_line(-1.0);
    let before = line(&answers);
    answers.insert(3, answer(&comment(500, 3.0, None), false, Source::Deck));
    assert_eq!(Reader::fit(&answers).contradictions(), [3]);
    assert!((line(&answers) - before).abs() < 0.5);
}

#[test]
fn hiding_everything_gives_a_strict_filter_that_spares_harmless_comments() {
    let deck = spread(100, -6.0, 4.0);
    let whole_deck = deck.iter().map(|card| answer(card, true, Source::Deck));
    for answers in [with_line(f32::MIN), whole_deck.collect()] {
        let reader = Reader::fit(&answers);
        assert!(score(&reader, &comment(500, -2.0, None)) > 0.6);
        assert!(score(&reader, &comment(500, -2.3, None)) < 0.5);
        assert!(reader.standing("en", &Priors::default()).stricter_than > 0.9);
    }
}

#[test]
fn hiding_nothing_gives_a_lenient_filter() {
    let reader = Reader::fit(&with_line(f32::MAX));
    assert!(score(&reader, &comment(500, 2.0, None)) < 0.3);
    assert!(reader.standing("en", &Priors::default()).stricter_than < 0.1);
}

#[test]
fn a_hundred_hide_corrections_tighten_the_filter_but_do_not_hide_everything() {
    let reader = Reader::fit(&corrections(&spread(100, -5.0, -0.5), true));
    assert!(score(&reader, &comment(500, -0.7, None)) > 0.5);
    let mild = spread(200, -5.0, -2.2);
    let hidden = mild.iter().filter(|mild| score(&reader, mild) >= 0.5);
    assert_eq!(hidden.count(), 0);
}

#[test]
fn corrections_both_ways_do_not_turn_the_filter_round() {
    let insult = |number| comment(number, 0.3 + number as f32 / 80.0, Some(Category::Insult));
    let mut answers = corrections(&spread(60, -2.5, -0.2), true);
    answers.extend(corrections(
        &(60..120).map(insult).collect::<Vec<_>>(),
        false,
    ));
    let reader = Reader::fit(&answers);
    assert!(score(&reader, &comment(500, 4.0, Some(Category::Insult))) > 0.5);
    assert!(score(&reader, &comment(500, -2.5, None)) < 0.5);
}

#[test]
fn a_reader_who_minds_swearing_only_is_understood_in_both_languages() {
    let priors = Priors::default();
    let pair = |number: usize| {
        let logit = number as f32 / 4.0 - 0.5;
        [(Category::Profanity, true), (Category::Insult, false)]
            .map(|(kind, hide)| answer(&comment(number, logit, Some(kind)), hide, Source::Deck))
    };
    let reader = Reader::fit(&(0..5).flat_map(pair).collect::<Vec<_>>());
    for language in ["en", "de"] {
        let chance =
            |logit, kind| reader.score(language, &priors, &comment(500, logit, Some(kind)));
        assert!(chance(-0.5, Category::Profanity) > 0.6);
        assert!(chance(0.5, Category::Insult) < 0.4);
    }
    let sensitivities = reader.standing("en", &priors).sensitivities;
    assert!(sensitivities[Category::Profanity as usize] > 0.5);
    assert!(sensitivities[Category::Insult as usize] < -0.5);
}

#[test]
fn a_second_language_starts_from_the_first_and_asks_less() {
    let english = with_line(-2.0);
    let mild = comment(500, -1.0, None);
    assert!(Reader::fit(&english).score("de", &Priors::default(), &mild) > 0.6);
    let both = calibrate("de", english.clone(), |_, card| card.logit > -2.0);
    assert!((1..english.len()).contains(&(both.len() - english.len())));
}

#[test]
fn the_text_term_stays_with_its_pack() {
    let (disliked, liked) = (comment(1, 0.0, None), comment(2, 0.0, None));
    let pair = [(&disliked, true), (&liked, false)].map(|(c, hide)| answer(c, hide, Source::Deck));
    let mut reader = Reader::fit(pair.iter().cycle().take(20));
    let gap = |reader: &Reader, language| {
        let chance = |comment| reader.score(language, &Priors::default(), comment);
        chance(&disliked) - chance(&liked)
    };
    assert!(gap(&reader, "en") > 0.4);
    assert!(gap(&reader, "de").abs() < 1e-5);
    reader.forget_text_term("en");
    assert!(gap(&reader, "en").abs() < 1e-5);
}

#[test]
fn five_thousand_answers_pin_the_line_down() {
    let label = |comment: &Assessment| answer(comment, comment.logit > -1.5, Source::Correction);
    let answers: Vec<_> = spread(5000, -5.0, 3.0).iter().map(label).collect();
    assert!((line(&answers) + 1.5).abs() < 0.2);
}

#[test]
fn an_unknown_reader_stands_in_the_middle() {
    let standing = Reader::default().standing("en", &Priors::default());
    let figures = [
        standing.low,
        standing.stricter_than,
        standing.high,
        standing.line,
    ];
    for (figure, expected) in figures.into_iter().zip([0.1, 0.5, 0.9, 0.5]) {
        assert!((figure - expected).abs() < 0.01, "{standing:?}");
    }
}

#[test]
fn a_cache_of_the_wrong_shape_is_refused() {
    let mut cache = serde_json::to_value(Reader::fit(&with_line(0.0))).unwrap();
    cache["shared"][0]["covariance"] = serde_json::json!([1.0]);
    assert!(serde_json::from_value::<Reader>(cache).is_err());
}

#[test]
fn five_corrections_teach_a_kind_that_the_crowd_does_not_mind() {
    let advert = |number| comment(number, -3.5, Some(Category::Advertisement));
    let adverts: Vec<_> = (0..5).map(advert).collect();
    for mut answers in [Vec::new(), with_line(0.0)] {
        answers.extend(corrections(&adverts, true));
        let reader = Reader::fit(&answers);
        let scores = [advert(500), comment(501, -2.0, None)].map(|one| score(&reader, &one));
        assert!(scores[0] > 0.5 && scores[1] < 0.35, "{scores:?}");
    }
}

#[test]
fn calibration_opens_gently_and_asks_nothing_about_advertisements() {
    let deck = [
        comment(1, 0.5, Some(Category::Racism)),
        comment(2, -0.5, None),
        comment(3, -5.0, None),
        comment(4, -3.0, Some(Category::Advertisement)),
    ];
    let first = Reader::default().next_question("en", &Priors::default(), &deck);
    assert_eq!(first, Some(1));
}
