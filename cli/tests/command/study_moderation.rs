use serde_json::{Value, json};

use crate::support::Folder;

const VOTES_HEADER: &str = "id,Text,Reject Newspaper,Reject Crowd,Rejection Count Crowd,\
    Sexism Count Crowd,Racism Count Crowd,Threat Count Crowd,Insult Count Crowd,\
    Profanity Count Crowd,Meta Count Crowd,Advertisement Count Crowd";

/// A distinct comment, in which one word gives the label away.
fn comment(number: usize, rejected: bool) -> String {
    format!(
        "{} Nummer {number}",
        if rejected { "Idiot" } else { "Danke" }
    )
}

/// Sixty comments, of which the last twelve are in the test folds.
fn folds(first: usize) -> String {
    let row = |at: usize| {
        format!(
            "{},{}.0,{}\n",
            comment(first + at, at % 2 == 1),
            at % 2,
            at / 6
        )
    };
    std::iter::once("text,label,ten_folds\n".to_owned())
        .chain((0..60).map(row))
        .collect()
}

fn findings(folder: &Folder, arguments: &str) -> Value {
    folder
        .run(&format!(
            "study moderation --budget 0 --json out.json {arguments}"
        ))
        .succeeded();
    serde_json::from_str(&folder.read("out.json")).unwrap()
}

fn each(list: &Value, pointer: &str) -> Value {
    let items = list.as_array().unwrap().iter();
    items
        .map(|item| item.pointer(pointer).unwrap().clone())
        .collect()
}

#[test]
fn every_baseline_learns_and_cells_with_seen_comments_are_marked() {
    let folder = Folder::new();
    let copy_of_a_test_comment = format!("{}!,1,0\n", comment(59, true));
    folder.write("a-folds.csv", folds(0) + copy_of_a_test_comment.as_str());
    // Two of its test comments are among the first set's training comments.
    let (seen, unseen) = ([(0, false), (1, true)], [(100, false), (101, true)]);
    let rows = seen
        .iter()
        .chain(&unseen)
        .map(|&(number, label)| format!("{},{label},9\n", comment(number, label)));
    folder.write(
        "<b>.csv",
        format!("text,label,ten_folds\n{}", rows.collect::<String>()),
    );

    let found = findings(&folder, "a-folds.csv <b>.csv");
    assert_eq!(each(&found["sets"], "/copies"), json!([1, 0]));
    let (baselines, packs) = found["models"].as_array().unwrap().split_at(8);
    for model in baselines {
        assert_eq!(
            each(&model["tests"], "/auroc"),
            json!([1.0, 1.0]),
            "{}",
            model["name"]
        );
        assert_eq!(each(&model["tests"], "/seen"), json!([0, 2]));
    }
    assert_eq!(each(&packs[0]["tests"], "/seen"), json!([null, null]));
    let report = folder.read("moderation-study.html");
    assert!(report.contains("1.000† (2; 1.000)") && report.contains('‡'));
    assert!(report.contains("Precision and recall on a, tf-idf") && !report.contains("<b>"));
}

#[test]
fn votes_give_balanced_sets_that_follow_the_seed() {
    let row = |at: usize| {
        let (moderator, votes) = match at % 10 {
            0 | 1 => (1, "1,3,0.0,0.0,0.0,3.0,0.0,0.0,0.0"),
            2 => (0, "1,3,1.0,0.0,0.0,1.0,0.0,1.0,0.0"),
            _ => (0, "0,0,,,,,,,"),
        };
        format!("{at},{},{moderator},{votes}\n", comment(at, moderator == 1))
    };
    let folder = Folder::new();
    folder.write(
        "full.csv",
        format!("{VOTES_HEADER}\n{}", (0..150).map(row).collect::<String>()),
    );
    let sizes = |found: &Value| -> Vec<_> {
        let size = |set: &Value| ["train", "test"].map(|part| set[part].as_array().unwrap().len());
        found["sets"]
            .as_array()
            .unwrap()
            .iter()
            .map(|set| size(set).iter().sum::<usize>())
            .collect()
    };

    let found = findings(&folder, "full.csv --votes 3");
    assert_eq!(each(&found["sets"], "/name"), json!(["Crowd-3", "Mod"]));
    assert_eq!(sizes(&found), [60, 60]);
    let agreement = &found["agreement"];
    assert_eq!(
        each(&agreement["by_rejections"], "/comments"),
        json!([105, 0, 0, 45, 0, 0])
    );
    assert_eq!(agreement["by_threshold"][2]["same_decision"], 0.9);
    assert_eq!(agreement["by_category"][3]["by_majority"]["comments"], 30);

    assert_eq!(findings(&folder, "full.csv --votes 3"), found);
    let other = findings(
        &folder,
        "full.csv --votes 3 --counting all --category insult --seed 2",
    );
    assert_eq!(sizes(&other), [90, 60, 60]);
    assert_ne!(other["sets"][2], found["sets"][1]);
}

#[test]
fn word_vectors_take_the_place_of_learnt_embeddings() {
    let folder = Folder::new();
    folder
        .write("a.csv", folds(0))
        .write("blind.vec", "1 2\nnummer 1 0\n");
    let found = findings(&folder, "a.csv --vectors blind.vec");
    let aurocs = each(&found["models"], "/tests/0/auroc");
    assert_eq!(
        aurocs.as_array().unwrap()[..8],
        [1.0, 1.0, 1.0, 1.0, 0.5, 0.5, 0.5, 0.5]
    );
}

#[test]
fn unusable_files_are_refused_with_the_cause() {
    let votes = format!("{VOTES_HEADER}\n1,Hallo,0,0,7,,,,,,,\n");
    for (file, cause) in [
        ("text,verdict\nHallo du,1\n", "--label-column"),
        (
            "text,label,ten_folds\n,1,9\n,0,9\n",
            "all comments are empty",
        ),
        ("text,label\nHallo du,\n", "line 2: the label is missing"),
        ("text,label,ten_folds\nHallo du,1,12\n", "from 0 to 9"),
        ("text,label\nHallo du,1\n", "both rejected and published"),
        (&votes, "7 is not a whole number from 0 to 5"),
    ] {
        let folder = Folder::new();
        folder
            .write("a.csv", file)
            .run("study moderation a.csv")
            .failed_with(cause);
        assert!(!folder.path("moderation-study.html").exists());
    }
}

#[test]
fn the_report_never_replaces_an_input() {
    let folder = Folder::new();
    folder
        .write("a.csv", folds(0))
        .run("study moderation a.csv -o a.csv")
        .failed_with("named twice");
    assert_eq!(folder.read("a.csv"), folds(0));
}
