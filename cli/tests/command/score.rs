use std::io::{BufRead, BufReader, Write};

use serde_json::json;

use crate::support::{Folder, KIND, RUDE};

#[test]
fn a_row_keeps_its_cells_and_gains_the_decision() {
    let folder = Folder::new();
    folder.write(
        "a.csv",
        format!("id,Comment\n007,\"{RUDE}\"\n8,\"{KIND}\"\n"),
    );
    let outcome = folder.run("score a.csv --format jsonl").succeeded();
    let rows = outcome.json_lines();
    let names: Vec<_> = rows[0].as_object().unwrap().keys().collect();
    assert_eq!(
        names,
        [
            "id",
            "Comment",
            "hide",
            "score",
            "crowd",
            "language",
            "categories",
            "reason"
        ]
    );
    assert_eq!(
        (&rows[0]["id"], &rows[0]["hide"]),
        (&json!("007"), &json!(true))
    );
    assert_eq!(
        (&rows[1]["hide"], &rows[1]["reason"]),
        (&json!(false), &json!(null))
    );
    assert_eq!(outcome.stderr, "2 comments, 1 to hide\n");
}

#[test]
fn each_comment_finds_its_language_unless_one_is_given() {
    let lines = format!(
        "{KIND}\nDas ist ein sehr schöner Artikel, vielen Dank dafür.\nЭто очень хорошая статья\n"
    );
    let languages = |options: &str| {
        let outcome = Folder::new()
            .pipe(&lines, &format!("score -f jsonl {options}"))
            .succeeded();
        json!(
            outcome
                .json_lines()
                .iter()
                .map(|row| &row["language"])
                .collect::<Vec<_>>()
        )
    };
    assert_eq!(languages(""), json!(["en", "de", null]));
    assert_eq!(languages("--language DE-at"), json!(["de", "de", "de"]));
    Folder::new()
        .run("score --language tlh")
        .failed_with("de, en");
}

#[test]
fn many_rows_come_out_in_order() {
    let lines: String = (0..20_000)
        .map(|number| format!("{number} хорошо\n"))
        .collect();
    let outcome = Folder::new().pipe(&lines, "score -f jsonl").succeeded();
    let rows = outcome.json_lines();
    assert!(rows.iter().map(|row| &row["text"]).eq(lines.lines()));
}

#[test]
fn a_slow_pipe_is_answered_before_it_ends() {
    let folder = Folder::new();
    let mut child = folder.command("score -f jsonl").spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for comment in [KIND, RUDE] {
        writeln!(stdin, "{comment}").unwrap();
        assert!(answers.next().unwrap().unwrap().contains(comment));
    }
    drop(stdin);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let folder = Folder::new();
    folder.write("a.txt", format!("{KIND}\n").repeat(100));
    for format in ["table", "csv", "jsonl"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = folder
            .command(&format!("score a.txt -f {format}"))
            .stdout(writer)
            .output()
            .unwrap();
        assert!(
            output.status.success() && output.stderr.is_empty(),
            "{output:?}"
        );
    }
}

#[test]
fn a_profiles_lists_decide() {
    let settings = json!({"words": {"hide": ["gardener"]}, "authors": {"show": ["sam"]}});
    let profile =
        json!({"format": "softpedal-profile", "version": 1, "settings": settings, "answers": []});
    let folder = Folder::new();
    folder.write("me.json", profile.to_string());
    let file = format!("author,text\nkim,It was the gardener\nSam,\"{RUDE}\"\n");
    let rows = folder
        .pipe(&file, "score -p me.json -f jsonl")
        .succeeded()
        .json_lines();
    assert_eq!(
        (&rows[0]["reason"], &rows[1]["hide"]),
        (&json!("word"), &json!(false))
    );
}

#[test]
fn a_named_pack_replaces_or_adds_a_language() {
    let english = include_bytes!("../../../models/en.pack");
    let mut pack = softpedal::Pack::from_bytes(english).unwrap();
    let folder = Folder::new();
    pack.info.threshold = f32::MIN_POSITIVE;
    folder.write("strict.pack", pack.to_bytes());
    pack.info.language = "eo".into();
    folder.write("eo.pack", pack.to_bytes());
    let first = |options: &str| {
        folder
            .pipe(KIND, &format!("score -f jsonl {options}"))
            .json_lines()
            .remove(0)
    };
    assert_eq!(first("--pack strict.pack")["hide"], true);
    assert_eq!(first("--pack eo.pack -l eo")["language"], "eo");
    folder
        .run("score --pack eo.pack --pack eo.pack")
        .failed_with("second pack");
}

#[test]
fn wrong_files_are_refused_by_name() {
    let folder = Folder::new();
    folder.write("a.csv", "left,right\nOne two three,Four five six\n");
    for (arguments, message) in [
        ("missing.csv", "cannot open missing.csv"),
        (".", "is a folder"),
        ("a.csv", "--text-column"),
        ("a.csv --text-column body", r#""left", "right""#),
        (
            "a.csv --profile a.csv",
            "a.csv: this is not a Softpedal profile",
        ),
        ("a.csv --pack a.csv", "a.csv: this is not a Softpedal pack"),
        ("--pack a.csv --output a.csv", "a.csv is named twice"),
        ("--profile a.csv --output a.csv", "a.csv is named twice"),
    ] {
        let outcome = folder
            .run(&format!("score {arguments}"))
            .failed_with(message);
        assert_eq!((outcome.code, &*outcome.stdout), (1, ""));
    }
}
