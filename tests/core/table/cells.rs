use softpedal::{Column, Row, Table, TableError};

use super::named;

fn cell(value: &str) -> (Row, Column) {
    let file = format!("text\tvalue\nHello\t{value}\n");
    let mut table = Table::open(file.as_bytes(), &named("a.tsv")).unwrap();
    let column = table.column("value").unwrap();
    (table.next().unwrap().unwrap(), column)
}

fn number(value: &str) -> Result<Option<f64>, TableError> {
    let (row, column) = cell(value);
    row.number(&column)
}

fn label(value: &str) -> Result<Option<bool>, TableError> {
    let (row, column) = cell(value);
    row.yes_no(&column)
}

#[test]
fn numbers_are_read_as_people_write_them() {
    for half in ["0.5", " 0,5 ", "0,500", "5e-1", "50%", "50 %", "０.５"] {
        assert_eq!(number(half).unwrap(), Some(0.5), "{half}");
    }
    for missing in ["", "n/a", "NaN", "NULL"] {
        assert_eq!(number(missing).unwrap(), None, "{missing}");
    }
}

#[test]
fn an_ambiguous_number_is_refused_with_its_place() {
    let message = number("1,234").unwrap_err().to_string();
    assert!(
        message.starts_with(r#"line 2, column "value": "1,234""#),
        "{message}"
    );
    assert!(number("inf").is_err());
}

#[test]
fn labels_are_read_as_people_write_them() {
    for yes in ["1", "1.0", "TRUE", "Ja", "removed", "gelöscht"] {
        assert_eq!(label(yes).unwrap(), Some(true), "{yes}");
    }
    for no in ["0", "0,0", "False", "nein", "Approved", "non-toxic"] {
        assert_eq!(label(no).unwrap(), Some(false), "{no}");
    }
    assert!(label("maybe").is_err() && label("2").is_err());
}
