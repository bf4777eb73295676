//! Text for people. Comments, column names and packs come from strangers, so a terminal must show
//! their control characters and not obey them.

use std::borrow::Cow;
use std::fmt::Display;
use std::io::{self, Write};

/// Writes a line to standard error, where it stays out of the results.
pub fn tell(message: impl Display) {
    // Nobody is left to tell when standard error itself fails.
    let _ = writeln!(io::stderr(), "{}", harmless(&message.to_string()));
}

/// Whether a terminal would act on this character. Line feeds and tabs only move on.
pub fn is_obeyed(character: char) -> bool {
    let reorders_text = matches!(character, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    reorders_text || character.is_control() && character != '\n' && character != '\t'
}

/// The text with what a terminal would obey spelled out, as in `\u{1b}`.
pub fn harmless(text: &str) -> Cow<'_, str> {
    if !text.contains(is_obeyed) {
        return text.into();
    }
    let mut shown = String::new();
    for character in text.replace("\r\n", "\n").chars() {
        if is_obeyed(character) {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown.into()
}

/// "1 row", "2 rows".
pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
