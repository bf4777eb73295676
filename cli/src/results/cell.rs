//! Strangers' text, made safe for spreadsheets and terminals.

use std::borrow::Cow;
use std::fmt::Write;

use serde_json::Value;

use crate::terminal;

/// Spreadsheets take a cell that starts so for a formula, some also in full width.
const FORMULA_STARTS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

/// A value as one cell shows it.
pub fn text_of(value: Option<&Value>) -> Cow<'_, str> {
    match value {
        None | Some(Value::Null) => "".into(),
        Some(Value::String(text)) => text.into(),
        Some(other) => other.to_string().into(),
    }
}

/// Puts an apostrophe before what would be run as a formula, and spells out control characters.
pub fn defused(text: &str) -> Cow<'_, str> {
    let shown = terminal::harmless(text);
    let is_number = || text.replace(',', ".").parse().is_ok_and(f64::is_finite);
    if shown.trim_start().starts_with(FORMULA_STARTS) && !is_number() {
        return format!("'{shown}").into();
    }
    shown
}

/// JSON in which all that a terminal would obey is an escape. It parses to the same value.
pub fn escaped_json(value: &Value) -> String {
    let json = value.to_string();
    if !json.contains(terminal::is_obeyed) {
        return json;
    }
    let mut escaped = String::new();
    for character in json.chars() {
        if terminal::is_obeyed(character) {
            write!(escaped, "\\u{:04x}", u32::from(character)).expect("a string takes any text");
        } else {
            escaped.push(character);
        }
    }
    escaped
}

/// The text on one line.
pub fn flattened(text: &str) -> String {
    let words: Vec<_> = text.split_whitespace().collect();
    terminal::harmless(&words.join(" ")).into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formulas_get_an_apostrophe_and_numbers_do_not() {
        for formula in [
            "=1+1",
            " =A1",
            "\t@SUM(A1)",
            "\n+cmd",
            "-2+3",
            "＝1",
            "-inf",
        ] {
            assert_eq!(defused(formula), format!("'{formula}"));
        }
        for plain in ["-5", "+3.5", "-0,25", "a = b", ""] {
            assert_eq!(defused(plain), plain);
        }
    }

    #[test]
    fn escaped_json_keeps_the_value() {
        let value = Value::from("a\u{1b}[2J\u{9b}\u{7f}\u{202e}ü");
        let json = escaped_json(&value);
        assert_eq!(json, r#""a\u001b[2J\u009b\u007f\u202eü""#);
        assert_eq!(serde_json::from_str::<Value>(&json).unwrap(), value);
    }
}
