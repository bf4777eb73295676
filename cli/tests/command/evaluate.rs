use serde_json::{Value, json};

use crate::support::{Folder, KIND, RUDE};

fn with_labels() -> Folder {
    let folder = Folder::new();
    folder.write(
        "labelled.tsv",
        format!("text\tlabel\n{RUDE}\t1\n{KIND}\t0\n"),
    );
    folder
}

#[test]
fn an_export_never_replaces_its_input() {
    let folder = with_labels();
    let before = folder.read("labelled.tsv");
    folder
        .run("evaluate labelled.tsv --export ./labelled.tsv")
        .failed_with("named twice");
    assert_eq!(folder.read("labelled.tsv"), before);
}

#[test]
fn a_peer_is_measured_on_the_exported_texts() {
    let folder = with_labels();
    folder
        .run("evaluate labelled.tsv --export texts.jsonl")
        .succeeded();
    let backwards = |line| {
        let text = &serde_json::from_str::<Value>(line).unwrap()["text"];
        json!({"text": text, "logits": [if text == KIND { 2 } else { -2 }]}).to_string()
    };
    let exported = folder.read("texts.jsonl");
    let scores: Vec<_> = exported.lines().map(backwards).collect();
    folder.write("peer.jsonl", scores.join("\n"));

    let outcome = folder
        .run("evaluate labelled.tsv --peer peer.jsonl")
        .succeeded();
    let (_, table) = outcome.stdout.split_once("Against the peer").unwrap();
    let row = table.lines().find(|line| line.contains("labelled.tsv"));
    let cells: Vec<_> = row.unwrap().split('|').map(str::trim).collect();
    assert_eq!(cells[2..5], ["2", "1.000", "0.000"]);
}
