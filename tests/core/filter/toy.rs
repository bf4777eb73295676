//! A pack in which a comment is exactly as bad as its worst word.

use softpedal::model::{DIMENSIONS, Embeddings, FastStage, Head, Layout, Lexicon, Scorer};
use softpedal::{Card, Category, Pack, PackInfo, Priors, VECTOR_SIZE, sigmoid};

/// The log-odds of a comment without any of the words below, and of a category that is absent.
const PLAIN: f32 = -5.0;

/// Each with its log-odds of being hidden, and its category.
const WORDS: [(&str, f32, Option<Category>); 11] = [
    ("odd", -2.5, None),
    ("silly", -1.5, None),
    ("nonsense", -0.6, None),
    ("pathetic", 0.6, None),
    ("damn", 1.0, Some(Category::Profanity)),
    ("idiot", 2.0, Some(Category::Insult)),
    ("kill", 3.0, Some(Category::Threat)),
    ("moderators", -3.5, Some(Category::Meta)),
    ("discount", -3.5, Some(Category::Advertisement)),
    ("casino", 0.5, Some(Category::Advertisement)),
    ("harpy", 1.5, Some(Category::Sexism)),
];

/// Offers every category but sexism.
pub fn pack(language: &str) -> Pack {
    shifted(language, 0.0)
}

/// Another pack for the same language, with all log-odds moved by `shift`.
pub fn shifted(language: &str, shift: f32) -> Pack {
    let info = PackInfo {
        language: language.into(),
        licence: "CC0-1.0".into(),
        credit: "Made up for tests".into(),
        categories: Category::ALL[1..].to_vec(),
        threshold: 0.5,
    };
    let deck = WORDS[..7].iter().flat_map(|&(word, logit, _)| {
        ["one", "two", "three"].map(|number| Card {
            text: format!("Card {number} of the {language} deck says {word}"),
            share: sigmoid(logit + shift),
        })
    });
    Pack::new(info, Priors::default(), deck.collect(), scorer(shift)).unwrap()
}

fn scorer(shift: f32) -> Scorer {
    let layout = Layout { grams: 1, pairs: 1 };
    let mut rows = vec![[0.0; DIMENSIONS]; layout.first_term_row()];
    rows.extend(WORDS.map(|(_, logit, category)| {
        let mut row = [0.0; DIMENSIONS];
        row[0] = logit - PLAIN;
        if let Some(category) = category {
            row[1 + category as usize] = 8.0;
        }
        row
    }));
    let mut head = Box::<Head>::default();
    head.bias.fill(PLAIN);
    for output in 0..=Category::ALL.len() {
        head.direct[DIMENSIONS + output][output] = 1.0;
    }
    let words = WORDS.map(|(word, ..)| word);
    Scorer {
        lexicon: Lexicon::new(&words, &words),
        fast: FastStage {
            layout,
            embeddings: Embeddings::quantise(&rows),
            head,
            centre: [0.0; VECTOR_SIZE],
        },
        second: None,
        scale: 1.0,
        shift,
    }
}
