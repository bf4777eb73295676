use softpedal::TableError;

use super::{entries, refusal, texts};

#[test]
fn shapes_of_json_give_the_same_comments() {
    let forms = [
        "{\"text\":\"One ]\"}\n{\"Text\":\"Two \\\"\"}\n",
        "{\"body\":\"One ]\"},\r\n\r\n{\"body\":\"Two \\\"\"}",
        r#"[{"id":1,"text":"One ]"}, {"id":2,"text":"Two \""}]"#,
        r#"["One ]", "Two \""]"#,
        "{\n \"text\": \"One ]\"\n}\n{\n \"text\": \"Two \\\"\"\n}\n",
        r#"{"kind":"x","items":[{"snippet":{"textOriginal":"One ]"}},{"snippet":{"textOriginal":"Two \""}}],"next":null}"#,
    ];
    for form in forms {
        assert_eq!(texts(form), ["One ]", "Two \""], "{form}");
    }
}

#[test]
fn half_an_emoji_does_not_cost_the_row() {
    assert_eq!(
        texts(r#"["cut \ud83d", "whole \ud83d\ude00"]"#),
        ["cut \u{fffd}", "whole 😀"]
    );
}

#[test]
fn a_bad_line_is_reported_and_the_rest_follows() {
    let rows = entries("{\"text\":\"a\"}\n{\"text\":\n{\"text\":\"c\"}\n");
    assert!(matches!(
        rows[..],
        [Ok(_), Err(TableError::BadRow { line: 2, .. }), Ok(_)]
    ));
}

#[test]
fn a_list_that_was_cut_off_is_an_error() {
    for file in [r#"[{"text":"a"},{"text":"b"#, r#"[{"text":"a"}"#] {
        assert!(refusal(file).contains("ends in the middle"), "{file}");
    }
}
