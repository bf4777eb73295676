//! What holds after any history of answers.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use softpedal::{Filter, Pack, Profile, Source, Text};

use super::{configured, decide, filter, toy};

/// A text with an answer to record, or none to take its answer back.
type Step = (String, Option<(bool, Source)>);

fn any_text() -> impl Strategy<Value = String> {
    prop_oneof![
        3 => "((odd|silly|idiot|damn|the|und|you|comment|something) ){1,6}",
        1 => "(?s).{0,20}",
    ]
}

fn any_history() -> impl Strategy<Value = Vec<Step>> {
    let source = prop::sample::select(vec![Source::Deck, Source::Correction]);
    prop::collection::vec(
        (
            any_text(),
            prop::option::weighted(0.8, (any::<bool>(), source)),
        ),
        0..16,
    )
}

fn after(mut filter: Filter, history: &[Step]) -> Filter {
    for (text, answer) in history {
        match *answer {
            Some((hide, source)) => filter.label(text, hide, source).unwrap(),
            None => _ = filter.unlabel(text),
        }
    }
    filter
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48,
        rng_seed: RngSeed::Fixed(2),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_stored_profile_gives_the_same_decisions(
        history in any_history(),
        strictness in -1.0..=1.0,
        words in prop::collection::vec(".{0,8}", 0..3),
        text in any_text(),
    ) {
        let start = configured(|settings| (settings.strictness, settings.words.show) = (strictness, words));
        let original = after(start, &history);
        let stored = Profile::from_bytes(original.profile().to_json().as_bytes()).unwrap();
        prop_assert_eq!(&stored, &original.profile());
        for cache in [String::new(), original.export_cache()] {
            let mut copy = filter();
            copy.restore(stored.clone(), &cache);
            prop_assert_eq!(copy.decide(&text).unwrap(), original.decide(&text).unwrap());
        }
    }

    #[test]
    fn every_text_is_decided_as_it_was_last_marked(history in any_history()) {
        let filter = after(filter(), &history);
        for (text, _) in &history {
            let is_same = |(other, _): &&Step| Text::new(other).key() == Text::new(text).key();
            if let Some((_, Some((hide, _)))) = history.iter().rfind(is_same) {
                prop_assert_eq!(filter.decide(text).unwrap().hide, *hide);
            }
        }
    }

    #[test]
    fn a_stricter_dial_never_shows_more(
        history in any_history(),
        dial in prop::array::uniform2(-1.0..=1f64),
        text in any_text(),
    ) {
        let hides = |strictness| {
            let filter = configured(|settings| settings.strictness = strictness);
            decide(&after(filter, &history), &text).hide
        };
        prop_assert!(hides(dial[0].min(dial[1])) <= hides(dial[0].max(dial[1])));
    }

    #[test]
    fn a_pack_with_any_byte_changed_or_cut_short_is_refused(at in any::<prop::sample::Index>(), flip in 1..=255u8) {
        let mut file = toy::pack("en").to_bytes();
        let at = at.index(file.len());
        prop_assert!(Pack::from_bytes(&file[..at]).is_err());
        file[at] ^= flip;
        prop_assert!(Pack::from_bytes(&file).is_err());
    }
}
