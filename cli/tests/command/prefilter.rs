use crate::support::{Folder, KIND, RUDE};

/// Twenty rejected and sixty published comments.
fn with_decisions(column: &str, rejected: &str, published: &str) -> Folder {
    let pattern = format!(
        "\"{RUDE}\",{rejected}\n{}",
        format!("\"{KIND}\",{published}\n").repeat(3)
    );
    let folder = Folder::new();
    folder.write("past.csv", format!("text,{column}\n{}", pattern.repeat(20)));
    folder
}

#[test]
fn it_says_what_share_is_left_to_review() {
    let folder = with_decisions("Status", "removed", "approved");
    let report = folder
        .run("prefilter --decisions past.csv")
        .succeeded()
        .stdout;
    assert!(report.contains("80, with 20 rejected"), "{report}");
    assert!(report.contains("Left to review  25.0%"), "{report}");
}

#[test]
fn what_it_cannot_read_goes_to_review_and_no_row_is_lost() {
    let folder = with_decisions("rejected", "1", "0");
    let new = format!(
        "text,id\n\"{KIND}\",a\n\"{RUDE}\",b\nЭто очень хорошая статья,c\nToo,many,cells\n"
    );
    folder.write("new.csv", new);
    let split = "prefilter new.csv --decisions past.csv --publish yes.csv --review check.csv";
    assert_eq!(
        folder
            .run(split)
            .failed_with("1 to publish, 3 to review")
            .code,
        3
    );
    let (publish, review) = (folder.read("yes.csv"), folder.read("check.csv"));
    assert!(
        publish.contains(",a,publish,") && publish.lines().count() == 2,
        "{publish}"
    );
    assert_eq!(review.matches(",review,").count(), 3, "{review}");

    let rows = folder
        .run("prefilter new.csv --decisions past.csv -f jsonl")
        .json_lines();
    let actions: Vec<_> = rows.iter().map(|row| &row["action"]).collect();
    assert_eq!(actions, ["publish", "review", "review", "review"]);
}

#[test]
fn a_column_of_approvals_is_not_taken_for_rejections() {
    let folder = with_decisions("approved", "0", "1");
    let command = "prefilter --decisions past.csv";
    folder.run(command).failed_with("--label-column");
    folder
        .run(&format!("{command} --label-column approved"))
        .failed_with("--rejected 0");
    let outcome = folder.run(&format!(
        "{command} --label-column approved --rejected 0,spam"
    ));
    assert!(outcome.succeeded().stdout.contains("20 rejected"));
}

#[test]
fn grades_serve_as_decisions_and_a_missing_one_is_left_out() {
    let folder = with_decisions("label", "4", "2");
    folder.write(
        "past.csv",
        folder.read("past.csv") + "Nobody has read this one,n/a\n",
    );
    for option in ["--hide-from 3", "--rejected 4"] {
        let outcome = folder.run(&format!("prefilter --decisions past.csv {option}"));
        assert!(
            outcome.stderr.contains("1 row without a decision"),
            "{outcome:?}"
        );
        assert!(outcome.succeeded().stdout.contains("80, with 20 rejected"));
    }
}

#[test]
fn it_names_a_non_commercial_licence_only() {
    let folder = with_decisions("rejected", "1", "0");
    let mut pack = softpedal::Pack::from_bytes(include_bytes!("../../../models/en.pack")).unwrap();
    for (licence, is_named) in [("CC-BY-NC-SA-4.0", true), ("CC-BY-4.0", false)] {
        pack.info.licence = licence.into();
        folder.write("own.pack", pack.to_bytes());
        let outcome = folder
            .run("prefilter --decisions past.csv --pack own.pack")
            .succeeded();
        assert_eq!(outcome.stderr.contains("non-commercial"), is_named);
    }
}

#[test]
fn requests_that_cannot_be_met_are_refused() {
    let folder = with_decisions("rejected", "1", "0");
    let past = folder.read("past.csv");
    folder.write("new.txt", KIND);
    for (options, message) in [
        ("--recall 99%", "at least 99 rejected"),
        ("--recall 95", "such as 0.95"),
        ("--rejected spam", "0 of 80"),
        ("new.txt -o ./past.csv", "named twice"),
        (
            "new.txt --publish a.csv --review b.jsonl",
            "different formats",
        ),
        ("new.txt --publish a.csv --review a.csv", "named twice"),
        ("new.txt --publish new.txt --review a.csv", "named twice"),
    ] {
        folder
            .run(&format!("prefilter --decisions past.csv {options}"))
            .failed_with(message);
    }
    assert_eq!(folder.read("past.csv"), past);
    with_decisions("label", "bad", "0")
        .run("prefilter --decisions past.csv")
        .failed_with("line 2");
}
