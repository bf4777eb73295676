//! The core and its bindings in real browsers, through `wasm-pack test`.
#![cfg(target_arch = "wasm32")]

use js_sys::Uint8Array;
use softpedal::wasm::{CoreFilter, fetch_pack, pack_body, read_table};
use softpedal::{Filter, Pack, Profile, Source};
use wasm_bindgen_futures::JsFuture;
use wasm_bindgen_test::{wasm_bindgen_test, wasm_bindgen_test_configure};

wasm_bindgen_test_configure!(run_in_browser);

const RUDE: &str = "Shut up, you stupid idiot.";
const KIND: &str = "Thanks, that helped.";

/// The test runner serves the repository's files.
async fn fetch(path: &str) -> Vec<u8> {
    let response = JsFuture::from(fetch_pack(path)).await.unwrap();
    let body = JsFuture::from(pack_body(&response.into()).unwrap()).await;
    Uint8Array::new(&body.unwrap()).to_vec()
}

async fn filter(paths: &[&str]) -> Filter {
    let mut filter = Filter::new();
    for path in paths {
        filter.add_pack(Pack::from_bytes(&fetch(path).await).unwrap());
    }
    filter
}

#[wasm_bindgen_test]
async fn fetched_packs_judge_both_languages() {
    let filter = filter(&["/models/en.pack", "/models/de.pack"]).await;
    for (text, language, hide) in [
        (RUDE, "en", true),
        (KIND, "en", false),
        ("Halt die Fresse, du dummer Idiot.", "de", true),
        ("Danke, das hat mir sehr geholfen.", "de", false),
    ] {
        let decision = filter.decide(text).unwrap();
        assert_eq!(
            (decision.language.as_deref(), decision.hide),
            (Some(language), hide),
            "{text}"
        );
    }
}

#[wasm_bindgen_test]
async fn opposite_answers_give_opposite_scores_and_survive_a_restart() {
    let unknown = filter(&["/models/en.pack"]).await;
    for hide in [true, false] {
        let mut reader = unknown.clone();
        while let Some(question) = reader.next_question("en", &[]).unwrap() {
            reader.label(&question.text, hide, Source::Deck).unwrap();
        }
        let decision = reader.decide("What a silly thing to say.").unwrap();
        assert_eq!(decision.score > decision.crowd, hide);

        let mut restarted = unknown.clone();
        let profile = Profile::from_bytes(reader.profile().to_json().as_bytes()).unwrap();
        restarted.restore(profile, &reader.export_cache());
        assert_eq!(
            restarted.decide("What a silly thing to say.").unwrap(),
            decision
        );
    }
}

#[wasm_bindgen_test]
async fn a_batch_stops_at_the_first_comment_that_needs_a_pack() {
    let mut core = CoreFilter::new(vec!["de".into(), "en".into()]);
    core.add_pack(&fetch("/models/en.pack").await[..].into(), None)
        .unwrap();
    let texts = [RUDE, KIND, "Das ist nicht das, was ich suche."];
    let ends: Vec<_> = (1..=texts.len())
        .flat_map(|count| [texts[..count].concat().len() as u32; 2])
        .collect();
    let rows = core
        .decide(texts.concat().as_bytes(), &ends, None, None)
        .unwrap();
    let are_hidden: Vec<_> = rows.chunks(11).map(|row| row[0] >= 0.0).collect();
    assert_eq!(are_hidden, [true, false]);
    assert_eq!(core.wanted_pack(), "de");
}

#[wasm_bindgen_test]
async fn failures_have_codes_and_change_nothing() {
    let missing = JsFuture::from(fetch_pack("/models/none.pack"))
        .await
        .unwrap();
    assert_eq!(pack_body(&missing.into()).unwrap_err().code, "load_failed");

    let mut core = CoreFilter::new(Vec::new());
    core.label(KIND, true, None, None, None).unwrap();
    let before = core.export_profile();
    let pack = fetch("/models/en.pack").await;
    let codes = [
        core.add_pack(&pack[..1000].into(), None).unwrap_err(),
        core.add_pack(&before.as_bytes().into(), None).unwrap_err(),
        core.import_profile(&pack[..1000], None).unwrap_err(),
        core.configure(r#"{"veil": "blur", "strictness": 2}"#)
            .unwrap_err(),
        read_table(b"PK\x03\x04\0\0", None, None).unwrap_err(),
    ];
    let expected = [
        "damaged_pack",
        "not_a_pack",
        "not_a_profile",
        "invalid_argument",
        "unreadable_table",
    ];
    assert_eq!(codes.map(|failure| failure.code), expected);
    assert_eq!(core.export_profile(), before);
    assert!(core.languages().is_empty());
}
