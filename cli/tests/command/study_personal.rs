//! `softpedal study personal`, on simulated raters who each draw a line of their own.

use std::fmt::Write;

use crate::support::Folder;

const RATERS: usize = 12;
const TEXTS: usize = 32;
const ENDINGS: [&str; 4] = [
    "thanks, that helped a lot",
    "that is a rather silly idea",
    "this is damn nonsense <script>alert(1)</script>",
    "you are a stupid fucking idiot",
];
const QUICKLY: &str = "--folds 3 --answers 4 --language en";

fn text(number: usize) -> String {
    format!("About item {number}: {}", ENDINGS[number % 4])
}

fn hides(rater: usize, text: usize) -> bool {
    text % 4 > rater % 4
}

/// A table with a line for each rating.
fn table(header: &str, line: impl Fn(usize, usize) -> String) -> String {
    let mut table = format!("{header}\n");
    for rater in 0..RATERS {
        for text in 0..TEXTS {
            writeln!(table, "{}", line(rater, text)).unwrap();
        }
    }
    table
}

fn split(text: usize) -> &'static str {
    ["train", "dev", "dev", "test"][text / 4 % 4]
}

fn plain_table() -> String {
    table("text\trater\tlabel\tsplit", |rater, number| {
        let label = u8::from(hides(rater, number));
        format!("{}\tr{rater}\t{label}\t{}", text(number), split(number))
    })
}

fn study(folder: &Folder, arguments: &str) -> String {
    let outcome = folder.run(&format!("study personal {arguments} {QUICKLY}"));
    outcome.succeeded().stdout
}

/// The AUROC in the table of all measures, where it follows the number of answers.
fn auroc(summary: &str, method: &str) -> f64 {
    let (_, measures) = summary.split_once("All measures").unwrap();
    let (_, row) = measures.split_once(method).unwrap();
    let cell = row.split('|').nth(2).unwrap();
    cell.split_whitespace().next().unwrap().parse().unwrap()
}

#[test]
fn answers_help_and_the_report_stands_alone() {
    let folder = Folder::new();
    let unsplit = table("Comment;Annotator;Grade", |rater, number| {
        let grade = if hides(rater, number) { 4 } else { 1 };
        format!("{};{rater};{grade}", text(number))
    });
    folder.write("ratings.csv", unsplit);
    let summary = study(&folder, "ratings.csv --label-column grade --hide-from 3");
    assert!(summary.starts_with("384 ratings of 32 texts by 12 raters; 384 tested"));
    let gain = auroc(&summary, "with votes") - auroc(&summary, "Unpersonalised");
    assert!(gain > 0.05, "{summary}");

    let report = folder.read("personal-study.html");
    assert_eq!(report.matches("<svg").count(), 17);
    assert!(report.contains("&lt;script&gt;"));
    for outside in ["<script", "src=", "href=", "url("] {
        assert!(!report.contains(outside), "{outside}");
    }
}

#[test]
fn wikipedias_files_and_lists_of_raters_give_what_a_plain_table_gives() {
    let folder = Folder::new();
    let mut comments = "rev_id\tcomment\tyear\tlogged_in\tns\tsample\tsplit\n".to_owned();
    let mut lists = Vec::new();
    for number in 0..TEXTS {
        let (text, split) = (text(number), split(number));
        let spelt = text.replace(": ", ":NEWLINE_TOKEN");
        writeln!(
            comments,
            "{number}\t{spelt}\t2002\tTrue\tuser\trandom\t{split}"
        )
        .unwrap();
        let (yes, no): (Vec<_>, Vec<_>) = (0..RATERS).partition(|&rater| hides(rater, number));
        lists.push(serde_json::json!({ "text": text, "split": split, "yes": yes, "no": no }));
    }
    let annotations = table(
        "rev_id\tworker_id\taggression\taggression_score",
        |rater, text| {
            let label = u8::from(hides(rater, text));
            format!("{text}\t{rater}\t{label}.0\t0.0")
        },
    );
    folder.write("plain.tsv", plain_table());
    folder
        .write("comments.tsv", comments)
        .write("annotations.tsv", annotations);
    folder.write("lists.json", serde_json::json!(lists).to_string());

    let plain = study(&folder, "plain.tsv");
    let no_filter = "--min-train 0 --min-dev 1 --min-test 0 --min-dev-aggressive 0";
    assert_eq!(
        study(
            &folder,
            &format!("annotations.tsv comments.tsv {no_filter}")
        ),
        plain
    );
    assert_eq!(
        study(&folder, "lists.json --hide-raters yes --show-raters no"),
        plain
    );
    (folder.run("study personal comments.tsv annotations.tsv"))
        .failed_with("0 of 12 raters pass the filter");
    (folder.run("study personal annotations.tsv")).failed_with("file of annotated comments");
}

#[test]
fn the_labels_of_test_texts_reach_no_model() {
    let folder = Folder::new();
    let flipped = plain_table()
        .replace("0\ttest", "yes\ttest")
        .replace("1\ttest", "no\ttest");
    folder
        .write("plain.tsv", plain_table())
        .write("flipped.tsv", flipped);
    let (plain, flipped) = (study(&folder, "plain.tsv"), study(&folder, "flipped.tsv"));
    for method in ["Unpersonalised", "with votes", "without votes"] {
        let sum = auroc(&plain, method) + auroc(&flipped, method);
        assert!((sum - 1.0).abs() < 0.002, "{method}: {sum}");
    }
}

#[test]
fn word_vectors_replace_the_packs_and_the_filter_drops_raters() {
    let folder = Folder::new();
    folder.write("plain.tsv", plain_table());
    folder.write("words.vec", "1 2\nitem 1 0\n");
    let summary = study(
        &folder,
        "plain.tsv --vectors words.vec --min-dev-aggressive 1",
    );
    assert!(summary.contains("72 tested"), "{summary}");
    assert!(auroc(&summary, "Unpersonalised") <= 0.5, "{summary}");
}

#[test]
fn repeated_and_incomplete_ratings_are_left_out_with_a_note() {
    let folder = Folder::new();
    let first = format!("{} ", text(0).replace(' ', "\u{a0}"));
    let extra = format!("{first}\tr0\t0\ttrain\n{first}\tr1\t1\ttrain\n{first}\tr2\t\ttrain\n");
    folder.write("ratings.tsv", plain_table() + extra.as_str());
    let outcome = folder
        .run(&format!("study personal ratings.tsv {QUICKLY}"))
        .succeeded();
    assert!(outcome.stdout.starts_with("383 ratings"));
    assert!(
        outcome
            .stderr
            .contains("1 row without a text, rater or label")
    );
    assert!(
        outcome
            .stderr
            .contains("1 rating that the rater gave both ways")
    );
}

#[test]
fn unusable_ratings_are_refused_with_the_cause_and_no_report() {
    let folder = Folder::new();
    let one_class = plain_table().replace("\t1\t", "\t0\t");
    for (content, cause) in [
        ("text,who,label\nHello,a,1\n", "--rater-column"),
        ("text,rater,label\nHello,a,4\n", "--hide-from"),
        ("text,rater,label\n", "no ratings"),
        ("text,rater,label,split\nHello,a,1,later\n", "line 2"),
        (&one_class, "need a rating of \"aggressive\""),
    ] {
        folder.write("ratings.txt", content);
        folder.run("study personal ratings.txt").failed_with(cause);
        assert!(!folder.path("personal-study.html").exists());
    }
}

#[test]
fn the_report_never_replaces_the_ratings() {
    let folder = Folder::new();
    folder.write("plain.tsv", plain_table());
    (folder.run("study personal plain.tsv --output plain.tsv")).failed_with("plain.tsv");
    assert_eq!(folder.read("plain.tsv"), plain_table());
}
