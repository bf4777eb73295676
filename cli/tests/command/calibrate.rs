use softpedal::Profile;

use crate::support::Folder;

fn answers(folder: &Folder, name: &str) -> Vec<bool> {
    let profile = Profile::from_bytes(folder.read(name).as_bytes()).unwrap();
    profile.answers().iter().map(|answer| answer.hide).collect()
}

#[test]
fn opposite_answers_give_different_scores() {
    let folder = Folder::new();
    let [strict, lenient] = ["h", "s"].map(|reply| {
        let replies = format!("{reply}\n").repeat(8);
        folder
            .pipe(&replies, &format!("calibrate -p {reply}.json"))
            .succeeded();
        let scored = folder.pipe(
            "That is a rather silly thing to say",
            &format!("score -f jsonl -p {reply}.json"),
        );
        scored.json_lines()[0]["score"].as_f64().unwrap()
    });
    assert!(strict > 2.0 * lenient, "{strict} {lenient}");
}

#[test]
fn skips_undone_answers_and_typos_are_not_saved() {
    let folder = Folder::new();
    folder
        .pipe("u\nh\nk\nwhat\nh\nu\n S \r\nq\nh\n", "calibrate -p me.json")
        .succeeded();
    assert_eq!(answers(&folder, "me.json"), [true, false]);
}

#[test]
fn a_second_run_adds_to_the_profile() {
    let folder = Folder::new();
    folder
        .pipe("h\nh\n", "calibrate -p me.json -n 1")
        .succeeded();
    folder.pipe("s\n", "calibrate -p me.json -l de").succeeded();
    assert_eq!(answers(&folder, "me.json"), [true, false]);
}

#[test]
fn a_file_that_is_no_profile_or_cannot_be_written_stops_it_before_any_question() {
    let folder = Folder::new();
    folder.write("notes.json", "{\"mine\": true}");
    for (file, message) in [
        ("notes.json", "not a Softpedal profile"),
        ("no/me.json", "cannot write"),
    ] {
        let outcome = folder.pipe("h\n", &format!("calibrate -p {file}"));
        assert_eq!(outcome.failed_with(message).stdout, "");
    }
    assert_eq!(folder.read("notes.json"), "{\"mine\": true}");
}
