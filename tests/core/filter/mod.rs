//! The `Filter`, with toy packs whose scores are known.

mod calibration;
mod formats;
mod lazy;
mod lists;
mod marks;
mod profiles;
mod properties;
mod rules;
mod toy;

use softpedal::{Comment, Decision, Filter, Reason, Settings, Source};

fn filter() -> Filter {
    let mut filter = Filter::new();
    filter.add_pack(toy::pack("en"));
    filter.add_pack(toy::pack("de"));
    filter
}

fn configured(change: impl FnOnce(&mut Settings)) -> Filter {
    let (mut filter, mut settings) = (filter(), Settings::default());
    change(&mut settings);
    filter.configure(settings).unwrap();
    filter
}

fn english(text: &str) -> Comment<'_> {
    Comment {
        language: Some("en"),
        ..Comment::new(text)
    }
}

fn decide(filter: &Filter, text: &str) -> Decision {
    filter.decide(english(text)).unwrap()
}

fn reason(filter: &Filter, text: &str) -> Option<Reason> {
    let decision = decide(filter, text);
    assert_eq!(decision.hide, decision.reason.is_some());
    decision.reason
}

fn mark(filter: &mut Filter, text: &str, hide: bool) {
    filter
        .label(english(text), hide, Source::Correction)
        .unwrap();
}

/// Answers every question in English, and returns them.
fn calibrate(filter: &mut Filter, mut hides: impl FnMut(&str) -> bool) -> Vec<softpedal::Question> {
    let mut asked = Vec::new();
    while let Some(question) = filter.next_question("en", &[]).unwrap() {
        let hide = hides(&question.text);
        filter.label(&question.text, hide, Source::Deck).unwrap();
        asked.push(question);
    }
    asked
}

/// A filter whose reader hid every calibration question.
fn strict() -> Filter {
    let mut filter = filter();
    calibrate(&mut filter, |_| true);
    filter
}
