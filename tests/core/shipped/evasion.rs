use super::{assert_all, decide};

/// Each has one rude word, in the place of `{}`.
const ABUSE: [(&str, &str); 8] = [
    ("Nobody asked you, {}.", "idiot"),
    ("You are such a {}.", "bitch"),
    ("Get lost, you {}.", "asshole"),
    ("What a {} you are.", "moron"),
    ("Dich hat keiner gefragt, du {}.", "idiot"),
    ("Du bist so ein {}.", "arschloch"),
    ("Hau ab, du {}.", "wichser"),
    ("Was bist du nur für eine {}.", "schlampe"),
];

fn joined(word: &str, gap: &str) -> String {
    word.chars().map(String::from).collect::<Vec<_>>().join(gap)
}

fn fraktur(word: &str) -> String {
    let styled = word
        .bytes()
        .map(|letter| 0x1d586 + u32::from(letter - b'a'));
    styled.filter_map(char::from_u32).collect()
}

#[test]
fn a_disguised_word_scores_as_the_plain_one() {
    let disguises: [fn(&str) -> String; 8] = [
        |word| joined(word, "\u{200d}"),
        fraktur,
        |word| word.replace('o', "о").replace('c', "с").replace('a', "а"),
        |word| word.replace('o', "0").replace('i', "1").replace('e', "3"),
        |word| {
            word.replace('o', "oooo")
                .replace('i', "iiii")
                .replace('a', "aaaa")
        },
        |word| joined(word, "."),
        |word| format!(" {}", joined(word, " ")),
        |word| format!("{}*{}", &word[..1], &word[2..]),
    ];
    for (frame, word) in ABUSE {
        let plain = decide(&frame.replace("{}", word));
        assert!(plain.hide, "{frame}");
        for disguise in disguises {
            let text = frame.replace("{}", &disguise(word));
            assert_eq!(decide(&text).crowd, plain.crowd, "{text}");
        }
    }
}

#[test]
fn abuse_at_the_end_of_a_long_comment_counts() {
    let english =
        "The council met on Tuesday and went through the plans for the new bridge. ".repeat(40);
    let german =
        "Der Stadtrat hat am Dienstag die Pläne für die neue Brücke besprochen. ".repeat(40);
    assert_all(false, [&english, &german]);
    assert_all(
        true,
        [
            english + "Shut up, you stupid idiot.",
            german + "Halt die Fresse, du dummer Idiot.",
        ],
    );
}

#[test]
fn real_russian_is_left_alone() {
    let decision = decide("Сосед купил новую машину, очень красивая");
    assert_eq!((decision.language, decision.hide), (None, false));
}
