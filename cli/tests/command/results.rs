//! What `score` and `prefilter` write.

use std::io::{BufRead, BufReader, Write};

use serde_json::json;
use softpedal::limits;

use crate::support::{Folder, KIND};

fn records(csv: &str) -> Vec<Vec<String>> {
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .from_reader(csv.as_bytes());
    reader.deserialize().map(Result::unwrap).collect()
}

#[test]
fn csv_holds_no_formula_unless_asked() {
    let file = "=name,text,change\n@sam,\"=HYPERLINK(\"\"x\"\")\",-5\n";
    let safe = records(&Folder::new().pipe(file, "score").succeeded().stdout);
    assert_eq!(safe[0][0], "'=name");
    assert_eq!(safe[1][..3], ["'@sam", "'=HYPERLINK(\"x\")", "-5"]);
    let exact = records(&Folder::new().pipe(file, "score --verbatim").stdout);
    assert_eq!(exact[1][..3], records(file)[1]);
}

#[test]
fn no_format_passes_control_characters_to_a_terminal() {
    let hostile = "Look \u{1b}[2J \u{9b}31m \u{202e}here";
    let file = json!([{"text": hostile, "\u{1b}]0;x": 1}]).to_string();
    for format in ["table", "csv", "jsonl"] {
        let outcome = Folder::new()
            .pipe(&file, &format!("score -f {format}"))
            .succeeded();
        assert!(outcome.stdout.contains("Look"));
        assert!(
            !outcome.stdout.contains(['\u{1b}', '\u{9b}', '\u{202e}']),
            "{outcome:?}"
        );
    }
    assert_eq!(
        Folder::new().pipe(&file, "score").json_lines()[0]["text"],
        hostile
    );
    let refused = Folder::new()
        .pipe(&file, "score --text-column none")
        .failed_with("columns");
    assert!(!refused.stderr.contains('\u{1b}'));
}

#[test]
fn a_column_named_like_a_finding_is_kept_under_another_name() {
    let file = "text,score,input_score\nHello there,41,42\n";
    let outcome = Folder::new().pipe(file, "score -f jsonl").succeeded();
    let row = &outcome.json_lines()[0];
    assert_eq!(
        (&row["input_input_score"], &row["input_score"]),
        (&json!("41"), &json!("42"))
    );
    assert!(row["score"].is_number() && outcome.stderr.contains("input_input_score"));
}

#[test]
fn a_json_key_that_first_appears_late_reaches_csv() {
    let file = "{\"text\":\"a\"}\n".repeat(60) + r#"{"text":"b","late":[1]}"#;
    let rows = records(&Folder::new().pipe(&file, "score -f csv").succeeded().stdout);
    assert_eq!(
        [&rows[0][1], &rows[61][1]],
        ["other_fields", r#"{"late":[1]}"#]
    );
}

#[test]
fn rows_that_cannot_be_scored_stay_in_the_output() {
    let long = "a".repeat(limits::COMMENT_BYTES + 1);
    let file = format!("id,text,likes\n1,Too,many,cells\n2\n3,{long},0\n4,Fine by me,0\n");
    let outcome = Folder::new()
        .pipe(&file, "score -f jsonl")
        .failed_with("3 rows could not be scored");
    let rows = outcome.json_lines();
    let unscored: Vec<_> = rows.iter().map(|row| row["error"].is_string()).collect();
    assert_eq!((outcome.code, unscored), (3, vec![true, true, true, false]));
    assert_eq!(rows[0]["text"], "1,Too,many,cells");
    assert!(outcome.stderr.contains("line 2: 4 cells for 3 columns"));
}

#[test]
fn a_failed_run_leaves_the_old_output_and_nothing_else() {
    let folder = Folder::new();
    folder.write("out.csv", "old");
    folder.write(
        "a.txt",
        format!("{KIND}\n{}", "a".repeat(limits::ROW_BYTES + 1)),
    );
    folder.run("score a.txt -o out.csv").failed_with("line 2");
    assert_eq!(folder.read("out.csv"), "old");
    assert_eq!(folder.path("").read_dir().unwrap().count(), 2);
}

#[test]
fn an_interrupted_run_leaves_the_old_output_and_nothing_else() {
    let folder = Folder::new();
    folder.write("out.csv", "old");
    let mut child = folder.command("score -o out.csv").spawn().unwrap();
    let rows = "id,text,likes\n1,Fine by me,0\n2,Too,many,cells\n3,Fine too,0\n";
    let mut stdin = child.stdin.take().unwrap();
    stdin.write_all(rows.as_bytes()).unwrap();
    // The warning about the bad row shows that the output is being written.
    let mut said = BufReader::new(child.stderr.take().unwrap()).lines();
    assert!(said.any(|line| line.unwrap().contains("line 3")));
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(folder.read("out.csv"), "old");
    assert_eq!(folder.path("").read_dir().unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn a_replaced_file_keeps_its_permissions_and_its_links() {
    use std::fs::{Permissions, set_permissions};
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = Folder::new();
    let private = folder.write("private.csv", "old").path("private.csv");
    set_permissions(&private, Permissions::from_mode(0o600)).unwrap();
    symlink(&private, folder.path("link.csv")).unwrap();
    folder.pipe(KIND, "score -o link.csv").succeeded();
    assert!(folder.read("private.csv").contains(KIND));
    assert_eq!(
        private.metadata().unwrap().permissions().mode() & 0o777,
        0o600
    );
}

#[test]
fn an_output_that_would_drop_a_part_of_the_input_does_not_replace_it() {
    let folder = Folder::new();
    for (content, options) in [
        ("id,text\n1,Hello there\n", "-f table"),
        ("Export of May\n\nid,text\n1,Hello there\n", ""),
    ] {
        folder.write("a.csv", content);
        let outcome = folder.run(&format!("score a.csv -o a.csv {options}"));
        outcome.failed_with("would not hold all of a.csv");
        assert_eq!(folder.read("a.csv"), content);
    }
}

#[test]
fn the_outputs_name_sets_the_format_and_may_be_the_input() {
    let folder = Folder::new();
    folder.write("a.csv", "id,text\n1,Hello there\n");
    folder.run("score a.csv -o b.JSONL").succeeded();
    assert!(folder.read("b.JSONL").starts_with(r#"{"id":"1""#));
    folder.run("score a.csv -o b.xlsx").failed_with("--format");
    folder
        .run("score a.csv -o no/b.csv")
        .failed_with("there is no folder");
    folder.run("score a.csv -o a.csv --bom").succeeded();
    assert!(folder.read("a.csv").starts_with("\u{feff}id,text,hide,"));
}

#[test]
fn a_table_without_rows_gets_its_header() {
    let outcome = Folder::new().pipe("id,text\n", "score").succeeded();
    assert!(outcome.stdout.starts_with("id,text,hide,") && outcome.stdout.lines().count() == 1);
}

#[test]
fn empty_comments_are_kept_and_pointed_out() {
    let outcome = Folder::new()
        .pipe("id,text\n1,\n2,\" \"\n3,Hello\n", "score -f jsonl")
        .succeeded();
    assert_eq!(outcome.json_lines().len(), 3);
    assert!(
        outcome.stderr.contains(r#""text" is empty in 2 rows"#),
        "{outcome:?}"
    );
}
