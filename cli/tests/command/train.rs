use sha2::{Digest, Sha256};
use softpedal::{Pack, Priors, Text};

use crate::support::{Folder, KIND, RUDE};

const SUBJECTS: [&str; 8] = [
    "pizza", "garden", "train", "camera", "bridge", "novel", "choir", "lake",
];
const REMARKS: [&str; 5] = [
    "I saw the",
    "We talked about the",
    "Here is the",
    "Look at the",
    "About that",
];

/// Harmless comments. This site rejects those that name a pineapple.
fn comments() -> Vec<(String, bool)> {
    let mut comments = Vec::new();
    for (remark, subject) in REMARKS
        .iter()
        .flat_map(|remark| SUBJECTS.map(|subject| (remark, subject)))
    {
        for (word, rejected) in [("pineapple", true), ("teapot", false), ("window", false)] {
            comments.push((format!("{remark} {subject} with the {word}"), rejected));
            comments.push((format!("{remark} {word} near the {subject}"), rejected));
        }
    }
    comments
}

fn table(header: &str, row: impl Fn(usize, &str, bool) -> String) -> String {
    let rows = comments().into_iter().enumerate();
    let rows: Vec<_> = rows
        .map(|(at, (text, rejected))| row(at, &text, rejected))
        .collect();
    format!("{header}\n{}\n", rows.join("\n"))
}

fn labelled() -> String {
    table("text,label", |_, text, rejected| {
        format!("{text},{}", u8::from(rejected))
    })
}

fn pack(folder: &Folder, name: &str) -> Pack {
    Pack::from_bytes(&std::fs::read(folder.path(name)).unwrap()).unwrap()
}

fn hides(pack: &Pack, text: &str) -> bool {
    pack.assess(&Text::new(text)).crowd() >= pack.info.threshold
}

#[test]
fn a_file_teaches_the_shipped_pack_a_new_rule_and_it_keeps_the_old_ones() {
    let folder = Folder::new();
    folder
        .write("site.csv", labelled())
        .run("train site.csv")
        .succeeded();
    let pack = pack(&folder, "site.pack");
    assert_eq!(pack.info.language, "en");
    assert!(hides(&pack, "Is there a pineapple on it?") && hides(&pack, RUDE));
    assert!(!hides(&pack, "Is there a teapot on it?") && !hides(&pack, KIND));
    let figures = folder
        .run("evaluate site.csv --pack site.pack")
        .succeeded()
        .stdout;
    assert!(
        figures.contains("| site.csv") && figures.contains("| 33.3%    | 1.000"),
        "{figures}"
    );
}

#[test]
fn a_new_language_starts_from_nothing_and_a_spreadsheet_s_form_gives_the_same_pack() {
    let folder = Folder::new();
    let saved = table("\u{feff}Kommentar;Abgelehnt\r", |_, text, rejected| {
        format!("{text};{}\r", if rejected { "ja" } else { "nein" })
    });
    folder
        .write("plain.csv", labelled())
        .write("saved.csv", saved);
    for name in ["plain", "saved"] {
        folder
            .run(&format!("train {name}.csv --language eo"))
            .succeeded();
    }
    let plain = pack(&folder, "plain.pack");
    assert_eq!(plain.hash(), pack(&folder, "saved.pack").hash());
    assert!(plain.scorer().second.is_none() && !plain.deck.is_empty());
    assert!(hides(&plain, "Look at my pineapple") && !hides(&plain, "Look at my teapot"));
}

#[test]
fn vote_counts_put_the_most_controversial_texts_first_in_the_deck() {
    let folder = Folder::new();
    let votes = table("text,hide_votes,total_votes", |at, text, rejected| {
        let votes = if at == 7 {
            5
        } else if rejected {
            9
        } else {
            0
        };
        format!("{text},{votes},10")
    });
    folder
        .write("votes.csv", votes)
        .run("train votes.csv -l eo")
        .succeeded();
    let deck = pack(&folder, "votes.pack").deck;
    assert_eq!((&deck[0].text, deck[0].share), (&comments()[7].0, 0.5));
    assert!(deck[1..].iter().all(|card| card.share == 0.9));
}

#[test]
fn raters_who_differ_widen_the_priors() {
    let folder = Folder::new();
    let ratings = table("text,rater,label", |_, text, rejected| {
        let label = |rater: u8| u8::from([true, false, rejected][usize::from(rater % 3)]);
        let rows = (0..12).map(|rater| format!("{text},r{rater},{}", label(rater)));
        rows.collect::<Vec<_>>().join("\n")
    });
    folder
        .write("ratings.csv", ratings)
        .run("train ratings.csv -l eo")
        .succeeded();
    assert!(pack(&folder, "ratings.pack").priors.offset > 1.3 * Priors::default().offset);
}

#[test]
fn bad_input_is_named_and_no_file_is_lost() {
    let folder = Folder::new();
    folder.write("few.csv", "text,label\nHello there,0\nGo away you,1\n");
    folder
        .run("train few.csv")
        .failed_with("1 of 2 are labelled as unwanted");
    assert!(!folder.path("few.pack").exists());
    folder
        .run("train few.csv -o few.csv")
        .failed_with("is named twice");
    folder
        .write("few.pack", "mine")
        .run("train few.csv")
        .failed_with("few.pack exists");
    assert_eq!(folder.read("few.pack"), "mine");
    folder.write("grades.csv", "text,label\nHello there,4\n");
    folder.run("train grades.csv").failed_with("--hide-from");
    folder.write("bare.csv", "text,stars\nHello there,4\n");
    folder.run("train bare.csv").failed_with("--label-column");
    folder.write(
        "french.csv",
        "text,label\nJe ne suis pas d'accord avec toi,1\n",
    );
    folder.run("train french.csv").failed_with("--language");
}

fn corpus(name: &str, content: &str) -> String {
    let sha256 = Sha256::digest(content);
    format!(
        "[[corpus]]\nname = '{name}'\nlicence = 'CC0-1.0'\ncredit = 'written for the project'\n\
         [[corpus.file]]\npath = '{name}.csv'\nurl = 'https://example.org/{name}.csv'\nsha256 = '{sha256:x}'\n\
         [[corpus.reading]]\ntext = 'text'\nhide = 'label == 1'\n"
    )
}

#[test]
fn a_recipe_checks_its_files_and_never_trains_on_test_texts() {
    let leaked = ["one", "two", "three", "four", "five"]
        .map(|word| format!("zeppelin {word},1\n"))
        .concat();
    let train = labelled() + &leaked;
    let test = format!(
        "text,label\n{}a pineapple,1\na teapot,0\n",
        leaked.to_uppercase()
    );
    let folder = Folder::new();
    folder
        .write("data/train.csv", &train)
        .write("data/test.csv", &test);
    folder
        .write("train.toml", corpus("train", &train))
        .write("test.toml", corpus("test", &test));
    folder.write("deck.txt", "What a pineapple\n").write(
        "recipe.toml",
        "language = 'eo'\nlicence = 'CC0-1.0'\ncorpora = ['train.toml']\ntests = ['test.toml']\n\
         deck = 'deck.txt'\ncategories = []\nthreshold = 0.5\nband = [-2, 2]\n",
    );
    folder.run("train recipe.toml --data data").succeeded();
    let pack = pack(&folder, "recipe.pack");
    let lexicon = &pack.scorer().lexicon;
    assert!(lexicon.rank("pineapple").is_some() && lexicon.rank("zeppelin").is_none());
    assert!(pack.info.credit.contains("written for the project") && pack.deck[0].share > 0.5);
    let figures = folder.run("evaluate recipe.toml --data data --pack recipe.pack");
    assert!(figures.succeeded().stdout.contains("| test | 7 "));

    folder.write("data/train.csv", labelled());
    let changed = folder.run("train recipe.toml --data data -o again.pack");
    changed.failed_with("https://example.org/train.csv");
}

#[test]
fn an_export_mixes_in_model_labels_and_gives_frequent_words_a_piece() {
    let text = "I saw the pizza with the pineapple";
    let key = Text::new(text).key();
    let folder = Folder::new();
    folder
        .write("data/train.csv", labelled())
        .write("train.toml", corpus("train", &labelled()))
        .write(
            "labels.tsv",
            format!("hide\tcategories\tkey\n0.5\tmeta\t{key:x}\n"),
        )
        .write("out/vocab.txt", "[UNK]\n[CLS]\n[SEP]\npine\n##apple\n")
        .write("deck.txt", "What a pineapple\n")
        .write(
            "recipe.toml",
            "language = 'eo'\nlicence = 'CC0-1.0'\ncorpora = ['train.toml']\ndeck = 'deck.txt'\n\
             model_labels = 'labels.tsv'\ncategories = []\nthreshold = 0.5\nband = [-2, 2]\n",
        );
    folder
        .run("train recipe.toml --data data --export out")
        .succeeded();

    let json = |text: &str| serde_json::from_str::<serde_json::Value>(text).unwrap();
    let examples = folder.read("out/examples.jsonl");
    let example = examples
        .lines()
        .map(json)
        .find(|row| row["text"] == text)
        .unwrap();
    assert_eq!(example["labels"][0], 0.75);
    assert_eq!(example["source"], "train, model-labelled");
    let pieces = folder.read("out/pieces.txt");
    let id = pieces
        .lines()
        .position(|piece| piece == "pineapple")
        .unwrap();
    assert!(example["ids"].as_array().unwrap().contains(&id.into()));
    assert_eq!(json(&folder.read("out/starts.json"))[id], json("[3, 4]"));
    let spliced = json(folder.read("out/spliced.jsonl").lines().next().unwrap());
    assert!(spliced["labels"][0].is_null() && spliced["ids"].is_array());

    folder.write("labels.tsv", "hide\tcategories\tkey\n0.5\t\tpineapple\n");
    folder
        .run("train recipe.toml --data data -o again.pack")
        .failed_with("a key in");
}
