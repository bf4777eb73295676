//! Packs that arrive late or change, and the cache that spares a cold start all reading.

use base64::prelude::{BASE64_STANDARD, Engine};
use softpedal::{Error, Filter, Reason};

use super::{decide, english, filter, mark, reason, strict, toy};

fn restored(from: &Filter, cache: &str, shift: f32) -> Filter {
    let mut filter = Filter::lazy(["en", "de"]);
    filter.restore(from.profile(), cache);
    filter.add_pack(toy::shifted("en", shift));
    filter
}

#[test]
fn a_lazy_filter_names_the_pack_that_it_needs() {
    let mut filter = Filter::lazy(["en", "de"]);
    let error = filter.decide(english("idiot")).unwrap_err();
    assert!(matches!(error, Error::PackNeeded(language) if language == "en"));
    mark(&mut filter, "how odd", true);
    assert_eq!(filter.unread_languages(), ["en"]);
    filter.add_pack(toy::pack("en"));
    assert_eq!(reason(&filter, "how odd"), Some(Reason::Marked));
    assert!(!filter.read_answers(1));
    assert!(filter.unread_languages().is_empty());
}

#[test]
fn a_cold_start_with_a_cache_reads_nothing() {
    let warm = strict();
    let mut cold = restored(&warm, &warm.export_cache(), 0.0);
    assert!(!cold.read_answers(0));
    assert_eq!(decide(&cold, "silly"), decide(&warm, "silly"));
    assert_eq!(cold.export_cache(), warm.export_cache());
}

#[test]
fn a_cache_holds_no_text() {
    let mut filter = filter();
    mark(&mut filter, "confidential", true);
    let cache = filter.export_cache();
    let content = BASE64_STANDARD.decode(cache.lines().last().unwrap());
    assert!(!String::from_utf8_lossy(&content.unwrap()).contains("confidential"));
}

#[test]
fn a_cache_that_lags_behind_serves_for_the_answers_that_it_has() {
    let mut warm = strict();
    let cache = warm.export_cache();
    let first = warm.answers().next().unwrap().text.clone();
    mark(&mut warm, &first, false);
    let mut cold = restored(&warm, &cache, 0.0);
    assert!(cold.read_answers(0));
    assert!(!cold.read_answers(1));
    assert_eq!(decide(&cold, "silly"), decide(&warm, "silly"));
}

#[test]
fn a_damaged_cache_is_ignored() {
    let warm = strict();
    let cache = warm.export_cache();
    for damaged in [
        "",
        "{}",
        &cache[..cache.len() / 2],
        &cache.replacen('A', "B", 1),
    ] {
        let mut cold = restored(&warm, damaged, 0.0);
        assert_eq!(cold.unread_languages(), ["en"]);
        cold.read_answers(usize::MAX);
        assert_eq!(decide(&cold, "silly"), decide(&warm, "silly"));
    }
}

#[test]
fn with_a_new_pack_the_old_offset_serves_until_all_answers_are_read_again() {
    let mut warm = strict();
    let mut updated = restored(&warm, &warm.export_cache(), 0.3);
    assert!(updated.unread_languages().is_empty());
    assert!(updated.read_answers(2));
    assert!(decide(&updated, "silly").hide);

    let mut interrupted = restored(&updated, &updated.export_cache(), 0.3);
    assert!(decide(&interrupted, "silly").hide);

    warm.add_pack(toy::shifted("en", 0.3));
    for filter in [&mut updated, &mut interrupted] {
        assert!(!filter.read_answers(usize::MAX));
        assert_eq!(filter.profile(), warm.profile());
        assert_eq!(decide(filter, "silly"), decide(&warm, "silly"));
    }
}
