//! Folds the many ways to write a letter into one. German umlauts stay, and `ß` becomes `ss`.

use unicode_normalization::char::{decompose_compatible, is_combining_mark};

/// Cyrillic and Greek letters that pass for Latin ones even in a word made of nothing else.
const PERFECT_LOOK_ALIKES: &str = "аеорсухіјѕԁһԛԝӏοι";

/// For each of `a` to `z`, the small capital and the foreign letters that people write for it
/// although Unicode does not count them as look-alikes.
const NEAR_LETTERS: [&str; 26] = [
    "ᴀд", "ʙвβ", "ᴄ", "ᴅ", "ᴇεє", "ꜰ", "ɢ", "ʜн", "ɪ", "ᴊ", "ᴋкκ", "ʟ", "ᴍм", "ɴиηп", "ᴏ", "ᴘ",
    "ꞯ", "ʀя", "ꜱ", "ᴛтτ", "ᴜμц", "ᴠ", "ᴡωш", "χ", "ʏ", "ᴢ",
];

/// The folded text, and how many accents it lost.
pub fn fold(raw: &str) -> (String, usize) {
    if raw.is_ascii() {
        let mut folded = raw.to_ascii_lowercase();
        if raw
            .bytes()
            .fold(false, |found, byte| found | is_invisible(byte.into()))
        {
            folded.retain(|c| !is_invisible(c));
        }
        return (folded, 0);
    }
    let mut folder = Folder {
        text: String::with_capacity(raw.len()),
        ..Folder::default()
    };
    let mut rest = raw;
    while !rest.is_empty() {
        let printable = rest
            .bytes()
            .take_while(|byte| matches!(byte, b' '..=b'~'))
            .count();
        let mut chars = rest[printable..].chars();
        folder.text.push_str(&rest[..printable]);
        if let Some(c) = chars.next() {
            folder.push(c);
        }
        rest = chars.as_str();
    }
    folder.text.make_ascii_lowercase();
    if folder.has_other_script {
        folder.text = replace_look_alikes(&folder.text);
    }
    (folder.text, folder.accents)
}

pub fn is_latin(c: char) -> bool {
    c.is_ascii_alphabetic() || matches!(c, 'ä' | 'ö' | 'ü')
}

#[derive(Default)]
struct Folder {
    text: String,
    accents: usize,
    has_other_script: bool,
}

impl Folder {
    fn push(&mut self, c: char) {
        match c {
            'ä' | 'ö' | 'ü' => self.text.push(c),
            '‘' | '’' | '‚' | '´' | 'ʼ' => self.text.push('\''),
            '“' | '”' | '„' | '«' | '»' => self.text.push('"'),
            '\u{2010}'..='\u{2015}' => self.text.push('-'),
            '™' => self.text.push(c),
            _ if is_invisible(c) => {}
            _ => decompose_compatible(c, |part| self.push_part(part)),
        }
    }

    fn push_part(&mut self, c: char) {
        if c.is_ascii() {
            self.text.push(c);
        } else if is_combining_mark(c) {
            self.push_mark(c);
        } else if matches!(c, 'ß' | 'ẞ') {
            self.text.push_str("ss");
        } else if is_latin_variant(c) {
            self.accents += usize::from(c < '\u{250}');
            push_latin_reading(&mut self.text, c);
        } else {
            self.has_other_script |= c.is_alphabetic();
            self.text.extend(c.to_lowercase());
        }
    }

    fn push_mark(&mut self, mark: char) {
        let base = self
            .text
            .chars()
            .next_back()
            .unwrap_or(' ')
            .to_ascii_lowercase();
        let umlaut = match (base, mark) {
            ('a', '\u{308}') => 'ä',
            ('o', '\u{308}') => 'ö',
            ('u', '\u{308}') => 'ü',
            // Indic and Thai vowels are marks too, but lie above the accents' block.
            _ if mark > '\u{36f}' && !is_latin(base) && base.is_alphabetic() => {
                return self.text.push(mark);
            }
            _ => return self.accents += usize::from(is_latin(base) && mark <= '\u{328}'),
        };
        self.text.pop();
        self.text.push(umlaut);
    }
}

/// Controls, Unicode's default-ignorable code points, the blank Braille cell and skin tones.
fn is_invisible(c: char) -> bool {
    matches!(c,
        '\0'..='\x08' | '\x0e'..='\x1f' | '\x7f'..='\u{84}' | '\u{86}'..='\u{9f}' | '\u{ad}'
        | '\u{34f}' | '\u{61c}' | '\u{115f}'..='\u{1160}' | '\u{17b4}'..='\u{17b5}'
        | '\u{180b}'..='\u{180f}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}'
        | '\u{2060}'..='\u{206f}' | '\u{2800}' | '\u{3164}' | '\u{fe00}'..='\u{fe0f}'
        | '\u{feff}' | '\u{ffa0}' | '\u{fff0}'..='\u{fffb}' | '\u{1bca0}'..='\u{1bca3}'
        | '\u{1d173}'..='\u{1d17a}' | '\u{1f3fb}'..='\u{1f3ff}' | '\u{e0000}'..='\u{e0fff}')
}

/// Latin letters that have no decomposition: stroked ones, small capitals, letters in boxes.
fn is_latin_variant(c: char) -> bool {
    let in_latin_block = matches!(c,
        '\u{c0}'..='\u{2af}' | '\u{1d00}'..='\u{1dbf}' | '\u{2c60}'..='\u{2c7f}'
        | '\u{a720}'..='\u{a7ff}' | '\u{ab30}'..='\u{ab6f}' | '\u{1f150}'..='\u{1f189}');
    in_latin_block && c.is_alphabetic()
}

/// Unicode's look-alike for `c`, without its strokes and hooks.
fn push_latin_reading(text: &mut String, c: char) {
    let skeleton: String = unicode_security::skeleton(c.encode_utf8(&mut [0; 4])).collect();
    let parts = skeleton.chars().filter(|&part| !is_combining_mark(part));
    let reading: String = parts
        .map(|part| plain_letter(part).unwrap_or(part))
        .collect();
    match plain_letter(c) {
        Some(letter) => text.push(letter),
        // Unicode spells an `m` so.
        None if reading == "rn" => text.push('m'),
        None if reading.is_ascii() => text.push_str(&reading.to_ascii_lowercase()),
        None => text.extend(c.to_lowercase()),
    }
}

fn plain_letter(c: char) -> Option<char> {
    let place = match c {
        // Black circles, then black squares, with 32 places each.
        '\u{1f150}'..='\u{1f189}' => Some((c as usize - 0x1f150) % 32),
        _ => NEAR_LETTERS.iter().position(|shapes| shapes.contains(c)),
    };
    ('a'..='z').nth(place?)
}

/// Reads letters of other scripts as Latin where they sit in a Latin word, and leaves real
/// Russian or Greek alone.
fn replace_look_alikes(text: &str) -> String {
    // Scripts without spaces hold Latin words all the time.
    let may_pass_for_latin = |c: char| c.is_alphabetic() && c < '\u{2e80}' && !is_thai(c);
    let is_native = |c: char| c.is_alphabetic() && !is_latin(c) && !PERFECT_LOOK_ALIKES.contains(c);
    let latin = text.chars().filter(|&c| is_latin(c)).count();
    let mostly_latin = latin > 2 * text.chars().filter(|&c| is_native(c)).count();

    let mut plain = String::with_capacity(text.len());
    for word in text.split_inclusive(|c: char| !may_pass_for_latin(c)) {
        let disguised = word.chars().any(is_latin) || mostly_latin && !word.chars().any(is_native);
        for c in word.chars() {
            if disguised && may_pass_for_latin(c) && !is_latin(c) {
                push_latin_reading(&mut plain, c);
            } else {
                plain.push(c);
            }
        }
    }
    plain
}

fn is_thai(c: char) -> bool {
    matches!(c, '\u{e00}'..='\u{e7f}')
}
