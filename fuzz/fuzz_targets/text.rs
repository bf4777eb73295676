//! Any text can be judged, marked and put on a list. The first line serves as the list's entry.
#![no_main]

use std::sync::LazyLock;

use softpedal::{Comment, Filter, Settings};
use softpedal_fuzz::{decide, filter_with};

static SHIPPED: LazyLock<Filter> =
    LazyLock::new(|| filter_with(&["models/en.pack", "models/de.pack"]));

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (entry, rest) = text.split_once('\n').unwrap_or((text, ""));
    let mut filter = SHIPPED.clone();
    let mut settings = Settings::default();
    settings.words.hide.push(entry.into());
    settings.authors.show.push(rest.into());
    // An entry that is too long is refused, and the rest is still worth running.
    filter.configure(settings).ok();

    let unsupported = Comment {
        language: Some("zz"),
        ..Comment::new(rest)
    };
    filter.label(unsupported, true, None).unwrap();
    assert!(decide(&filter, unsupported));
    decide(
        &filter,
        Comment {
            author: Some(entry),
            page_language: Some(entry),
            ..Comment::new(text)
        },
    );
});
