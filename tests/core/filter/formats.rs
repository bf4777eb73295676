//! Files written by release 0.1, which every later release must open. Never write them again.

use softpedal::{Category, CategoryRule, Filter, Pack, Profile, Reason, SiteChoice, Source, Veil};

use super::{decide, reason};

const PACK: &[u8] = include_bytes!("../../formats/v1.pack");
const PROFILE: &[u8] = include_bytes!("../../formats/v1.profile.json");
const CACHES: [&str; 2] = [
    include_str!("../../formats/v1.cache"),
    include_str!("../../formats/v2.cache"),
];

#[test]
fn a_version_1_pack_scores_as_it_did() {
    let mut filter = Filter::new();
    filter.add_pack(Pack::from_bytes(PACK).unwrap());
    assert_eq!(
        reason(&filter, "you 1d10t"),
        Some(Reason::Category(Category::Insult))
    );
    // The encoder reads only the last of these.
    for (text, crowd) in [
        ("hello", 0.0067),
        ("you idiot", 0.8800),
        ("what nonsense", 0.3755),
    ] {
        let found = decide(&filter, text).crowd;
        assert!((found - crowd).abs() < 1e-3, "{text}: {found}");
    }
    assert!(filter.next_question("en", &[]).unwrap().is_some());
}

#[test]
fn a_version_1_profile_keeps_its_answers_and_settings() {
    let profile = Profile::from_bytes(PROFILE).unwrap();
    let settings = profile.settings();
    assert_eq!((settings.strictness, settings.veil), (0.25, Veil::Blur));
    assert_eq!(settings.categories[Category::Threat], CategoryRule::Always);
    assert_eq!(
        [&settings.words.hide, &settings.authors.show],
        [&["spoiler"], &["u/friend"]]
    );
    assert_eq!(settings.sites["forum.example"], SiteChoice::Paused);
    assert_eq!(settings.taught["blog.example"], [".reply > .body"]);

    let answers = profile.answers().iter();
    let answers: Vec<_> = answers
        .map(|answer| (answer.hide, answer.language.as_deref(), answer.source))
        .collect();
    let expected = [
        (true, Some("en"), Source::Deck),
        (false, Some("en"), Source::Correction),
        (true, Some("de"), Source::Correction),
        (true, None, Source::Correction),
    ];
    assert_eq!(answers, expected);
    assert_eq!(profile.answers()[2].text, "Schöne Grüße,\n\"Erster!\" 🙂");
}

#[test]
fn a_cache_of_either_version_serves_before_any_answer_is_read() {
    for cache in CACHES {
        let mut filter = Filter::lazy(["en"]);
        filter.restore(Profile::from_bytes(PROFILE).unwrap(), cache);
        filter.add_pack(Pack::from_bytes(PACK).unwrap());
        assert!(filter.unread_languages().is_empty());
        let decision = decide(&filter, "silly");
        assert!(decision.score > decision.crowd);
    }
}
