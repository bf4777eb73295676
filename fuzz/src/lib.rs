//! What the fuzz targets share.

use softpedal::{Comment, Filter, Pack};

/// A filter with the packs at these paths in the repository.
pub fn filter_with(packs: &[&str]) -> Filter {
    let mut filter = Filter::new();
    for path in packs {
        let file = std::fs::read(format!("{}/../{path}", env!("CARGO_MANIFEST_DIR"))).unwrap();
        filter.add_pack(Pack::from_bytes(&file).unwrap());
    }
    filter
}

/// Decides, and checks what holds for every decision.
pub fn decide<'a>(filter: &Filter, comment: impl Into<Comment<'a>>) -> bool {
    let decision = filter.decide(comment).unwrap();
    let mut chances = [decision.score, decision.crowd]
        .into_iter()
        .chain(decision.categories.values().copied());
    assert!(
        chances.all(|chance| (0.0..=1.0).contains(&chance)),
        "{decision:?}"
    );
    assert_eq!(decision.hide, decision.reason.is_some());
    decision.hide
}
