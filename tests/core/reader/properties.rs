//! What holds for any answers.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use softpedal::{Assessment, Category, Observation, Priors, Reader, Source};

use super::{answer, comment, score};

fn any_comment(reach: f32) -> impl Strategy<Value = Assessment> {
    let kind = prop::option::of(prop::sample::select(Category::ALL.to_vec()));
    (0..1000usize, -reach..reach, kind)
        .prop_map(|(number, logit, kind)| comment(number, logit, kind))
}

fn any_priors() -> impl Strategy<Value = Priors> {
    let spread = prop_oneof![Just(0.0), Just(Priors::WIDEST), 0.0..3f32];
    prop::array::uniform4(spread).prop_map(|[offset, slope, category, vector]| Priors {
        offset,
        slope,
        category,
        vector,
        ..Priors::default()
    })
}

fn any_answers(priors: impl Strategy<Value = Priors>) -> impl Strategy<Value = Vec<Observation>> {
    let source = prop::sample::select(vec![Source::Deck, Source::Correction]);
    let language = prop::sample::select(vec!["en", "de"]);
    let one = (language, priors, any_comment(30.0), any::<bool>(), source).prop_map(
        |(language, priors, comment, hide, source)| {
            Observation::new(language, &priors, &comment, hide, source)
        },
    );
    prop::collection::vec(one, 0..30)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn without_answers_the_score_is_the_crowds(priors in any_priors(), comment in any_comment(30.0)) {
        prop_assert_eq!(Reader::fit(&[]).score("en", &priors, &comment), comment.crowd());
    }

    #[test]
    fn every_figure_is_a_probability(
        answers in any_answers(any_priors()),
        priors in any_priors(),
        comment in any_comment(30.0),
    ) {
        let reader = Reader::fit(&answers);
        let standing = reader.standing("en", &priors);
        prop_assert!(standing.low <= standing.stricter_than && standing.stricter_than <= standing.high);
        for figure in [reader.score("en", &priors, &comment), standing.low, standing.high, standing.line] {
            prop_assert!((0.0..=1.0).contains(&figure), "{}", figure);
        }
    }

    #[test]
    fn the_order_of_answers_does_not_matter(
        answers in any_answers(Just(Priors::default())),
        comment in any_comment(4.0),
    ) {
        let (forwards, backwards) = (Reader::fit(&answers), Reader::fit(answers.iter().rev()));
        prop_assert_eq!(score(&forwards, &comment), score(&backwards, &comment));
    }

    #[test]
    fn a_first_answer_moves_other_comments_its_way(
        answered in any_comment(3.0),
        other in any_comment(3.0),
        hide in any::<bool>(),
    ) {
        let reader = Reader::fit(&[answer(&answered, hide, Source::Deck)]);
        prop_assert_eq!(score(&reader, &other) > other.crowd(), hide);
    }

    #[test]
    fn hiding_a_comment_scores_it_higher_than_showing_it(
        answers in any_answers(Just(Priors::default())),
        comment in any_comment(2.0),
    ) {
        let after = |hide| {
            let last = answer(&comment, hide, Source::Deck);
            score(&Reader::fit(answers.iter().chain([&last])), &comment)
        };
        prop_assert!(after(true) > after(false));
    }

    #[test]
    fn a_reader_survives_the_cache(answers in any_answers(any_priors())) {
        let reader = Reader::fit(&answers);
        let cache = serde_json::to_string(&reader).unwrap();
        prop_assert_eq!(serde_json::from_str::<Reader>(&cache).unwrap(), reader);
    }
}
