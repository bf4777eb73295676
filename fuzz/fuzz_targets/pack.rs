//! Any pack that opens can be used, also one that was altered behind a correct checksum.
#![no_main]

use softpedal::{Comment, Filter, Pack};
use softpedal_fuzz::decide;
use xxhash_rust::xxh3::xxh3_64;

const CHECKSUM: std::ops::Range<usize> = 12..20;

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let mut file = file.to_vec();
    if let Some(body) = file.get(CHECKSUM.end..) {
        let checksum = xxh3_64(body).to_le_bytes();
        file[CHECKSUM].copy_from_slice(&checksum);
    }
    let Ok(pack) = Pack::from_bytes(&file) else {
        return;
    };
    let language = pack.info.language.clone();
    let mut filter = Filter::new();
    filter.add_pack(pack);
    if let Some(question) = filter.next_question(&language, &[]).unwrap() {
        filter.label(&question.text, true, None).unwrap();
    }
    for text in ["", "how pathetic", "you 1d10t, d*mn s i l l y 🤡"] {
        let language = Some(language.as_str());
        decide(
            &filter,
            Comment {
                language,
                ..Comment::new(text)
            },
        );
    }
    assert!((0.0..=1.0).contains(&filter.standing(&language).unwrap().stricter_than));
});
