use softpedal::{Table, TableError, TableOptions, limits};

use super::{entries, named, refusal, texts, try_texts};

const CLEAN: &str = "id,text,likes\n1,\"Schön, danke\",3\n2,\"She said \"\"no\"\"\nand left\",0\n";
const COMMENTS: [&str; 2] = ["Schön, danke", "She said \"no\"\nand left"];

#[test]
fn layouts_of_one_table_give_the_same_comments() {
    let rows = "1;Schön, danke;3\n2;\"She said \"\"no\"\"\nand left\";0\n";
    let forms = [
        CLEAN.to_owned(),
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        CLEAN.trim_end().to_owned(),
        CLEAN.replace("id,text", "ID, TEXT "),
        CLEAN.replace("3\n", "3\n\n,,\n"),
        CLEAN.replace("3\n", "3,,\n"),
        format!("\u{feff}{CLEAN}"),
        format!("Comments of May\n\n{CLEAN}"),
        format!("Comments,,\nExported,2024-05-01,\n{CLEAN}"),
        format!("sep=;\nid;text;likes\n{rows}"),
        format!("Nr;Kommentar;Likes\n{rows}"),
        format!("a;what they wrote;b\n{rows}"),
        format!("id;text;likes\n{rows}").replace(';', "\t"),
        format!("id;text;likes\n{rows}").replace(';', "|"),
    ];
    for form in forms {
        assert_eq!(texts(&form), COMMENTS, "{form:?}");
    }
}

#[test]
fn encodings_give_the_same_comments() {
    let marked = format!("\u{feff}{CLEAN}");
    let little: Vec<_> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let big: Vec<_> = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
    let windows: Vec<_> = CLEAN.chars().map(|letter| letter as u8).collect();
    for bytes in [&little, &big, &windows] {
        assert_eq!(texts(bytes), COMMENTS);
    }
    assert!(refusal(&little[2..]).contains("UTF-16"));
    let options = TableOptions {
        encoding: Some("utf-16le".into()),
        ..TableOptions::default()
    };
    assert_eq!(try_texts(&little[2..], &options).unwrap(), COMMENTS);
}

#[test]
fn a_legacy_accent_is_read_after_any_amount_of_ascii() {
    let file = [
        b"text\n",
        "plain words\n".repeat(40_000).as_bytes(),
        b"Gr\xfc\xdfe f\xfcr 5 \x80\n",
    ]
    .concat();
    assert_eq!(texts(file).last().unwrap(), "Grüße für 5 €");
}

#[test]
fn prose_with_commas_is_one_comment_a_line() {
    let lines = [
        "Well, yes.",
        "No, never.",
        "\"Fine\", she said",
        "[deleted]",
        "text",
    ];
    assert_eq!(texts(lines.join("\n")), lines);
    assert_eq!(
        try_texts(lines[..2].join("\n"), &named("a.csv")).unwrap(),
        lines[..2]
    );
}

#[test]
fn a_stray_quote_swallows_no_row() {
    assert_eq!(
        texts("id,text\n1,\"Never closed\n2,5\" nails\n3,end\n"),
        ["\"Never closed", "5\" nails", "end"]
    );
    assert_eq!(
        texts("text\tid\n\"Opens\t1\ncloses\"\t2\n"),
        ["\"Opens", "closes\""]
    );
}

#[test]
fn a_table_without_a_header_keeps_its_first_row() {
    let file = "1\tThis is the first of them\tOTHER\n2\tAnd here is the second one\tOTHER\n";
    assert_eq!(
        texts(file),
        ["This is the first of them", "And here is the second one"]
    );
}

#[test]
fn surplus_cells_join_a_last_comment_and_are_otherwise_reported() {
    assert_eq!(
        texts("id,text\n1,Yes, and no\n2,Fine\n"),
        ["Yes, and no", "Fine"]
    );
    let rows = entries("text,id\n\"two\nlines\",1\nYes, and no,2\nFine,3\n");
    assert!(
        matches!(&rows[1], Err(TableError::BadRow { line: 4, raw, .. }) if raw == "Yes, and no,2")
    );
    assert_eq!(rows[2].as_ref().unwrap().line, 5);
}

#[test]
fn blank_and_repeated_names_hide_no_cell() {
    let table = Table::open(&b",text,id,id\n0,Hello,1,2\n"[..], &TableOptions::default()).unwrap();
    assert_eq!(table.columns(), ["column 1", "text", "id", "id (4)"]);
}

#[test]
fn the_columns_are_named_where_the_text_column_is_unclear() {
    let file = "question,answer\nWhy is it so late?,Because we were slow.\n";
    assert!(refusal(file).contains(r#""question", "answer""#));
    for name in ["ANSWER", "2"] {
        let options = TableOptions {
            text_column: Some(name.into()),
            ..TableOptions::default()
        };
        assert_eq!(
            try_texts(file, &options).unwrap(),
            ["Because we were slow."]
        );
    }
}

#[test]
fn empty_files_have_no_rows() {
    for file in ["", "\n\n", "\u{feff}", "id,text\n", "[]"] {
        assert!(texts(file).is_empty(), "{file:?}");
    }
}

#[test]
fn what_is_no_table_or_too_large_is_refused_by_name() {
    assert!(refusal(b"PK\x03\x04rest").contains("save it as CSV"));
    assert!(refusal(include_bytes!("../../formats/v1.pack")).contains("not a text file"));
    assert!(
        refusal(format!("text\nfine\n{}", "a".repeat(limits::ROW_BYTES + 1))).starts_with("line 3")
    );
    let wide = format!("text{}\n", ",other".repeat(limits::COLUMNS));
    assert!(refusal(wide).contains("columns"));
}
