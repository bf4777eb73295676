//! Any profile that opens survives a round trip and can be used. Any other input is taken for a
//! cache of the version 1 profile, with its first line mended so that the checksum is correct.
#![no_main]

use std::sync::LazyLock;

use softpedal::{Filter, Profile};
use softpedal_fuzz::{decide, filter_with};
use xxhash_rust::xxh3::xxh3_64;

static EMPTY: LazyLock<Filter> = LazyLock::new(|| filter_with(&["tests/formats/v1.pack"]));

const PROFILE: &[u8] = include_bytes!("../../tests/formats/v1.profile.json");

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    if let Ok(profile) = Profile::from_bytes(input) {
        let again = Profile::from_bytes(profile.to_json().as_bytes());
        assert_eq!(again.unwrap(), profile);
        restore_and_use(profile, "");
    } else if let Some((_, body)) = String::from_utf8_lossy(input).split_once('\n') {
        let version = if body.starts_with('{') { 1 } else { 2 };
        let checksum = xxh3_64(body.as_bytes());
        let cache = format!("softpedal-cache {version} {checksum:016x}\n{body}");
        restore_and_use(Profile::from_bytes(PROFILE).unwrap(), &cache);
    }
});

fn restore_and_use(profile: Profile, cache: &str) {
    let last = profile.answers().last().cloned();
    let mut filter = EMPTY.clone();
    filter.restore(profile, cache);
    if let Some(answer) = last {
        assert_eq!(decide(&filter, &answer.text), answer.hide);
    }
    filter.decide("this is a spoiler, you idiot").unwrap();
    filter.next_question("en", &[]).unwrap();
    filter.standing("en").unwrap();
    filter.export_cache();
}
