//! Any profile that opens survives a round trip and can be used. What follows a zero byte is taken
//! for its cache, behind a correct checksum.
#![no_main]

use std::sync::LazyLock;

use softpedal::{Filter, Profile};
use softpedal_fuzz::{decide, filter_with};
use xxhash_rust::xxh3::xxh3_64;

static EMPTY: LazyLock<Filter> = LazyLock::new(|| filter_with(&["tests/formats/v1.pack"]));

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let mut parts = input.splitn(2, |&byte| byte == 0);
    let (file, cache) = (parts.next().unwrap(), parts.next().unwrap_or_default());
    let Ok(profile) = Profile::from_bytes(input).or_else(|_| Profile::from_bytes(file)) else {
        return;
    };
    assert_eq!(
        Profile::from_bytes(profile.to_json().as_bytes()).unwrap(),
        profile
    );

    let last = profile.answers().last().cloned();
    let header = format!("softpedal-cache 1 {:016x}", xxh3_64(cache));
    let mut filter = EMPTY.clone();
    filter.restore(
        profile,
        &format!("{header}\n{}", String::from_utf8_lossy(cache)),
    );
    if let Some(answer) = last {
        assert_eq!(decide(&filter, &answer.text), answer.hide);
    }
    filter.decide("this is a spoiler, you idiot").unwrap();
    filter.next_question("en", &[]).unwrap();
    filter.standing("en").unwrap();
    filter.export_cache();
});
