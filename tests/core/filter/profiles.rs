//! Profile files, sound and unsound.

use softpedal::{Error, Profile, limits};

use super::{decide, filter, mark};

fn sample() -> String {
    let mut filter = filter();
    mark(&mut filter, "Schöne Grüße 🙂", true);
    filter.profile().to_json()
}

fn open(file: impl AsRef<[u8]>) -> softpedal::Result<Profile> {
    Profile::from_bytes(file.as_ref())
}

#[test]
fn a_profile_opens_as_editors_save_it() {
    let json = sample();
    let utf16 = |bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{json}")
            .encode_utf16()
            .flat_map(bytes)
            .collect()
    };
    let saved: [Vec<u8>; 4] = [
        format!("\u{feff}{json}").into(),
        json.replace('\n', "\r\n").into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ];
    for file in saved {
        assert_eq!(open(file).unwrap().to_json(), json);
    }
}

#[test]
fn a_foreign_file_is_called_so() {
    let files: [&[u8]; 5] = [
        b"",
        b"[]",
        b"{\"format\":\"other\",\"version\":1}",
        b"a,b\n",
        b"\x89PNG",
    ];
    for file in files {
        assert!(matches!(open(file), Err(Error::NotAProfile)), "{file:?}");
    }
}

#[test]
fn a_newer_profile_is_called_so_whatever_it_holds() {
    let newer = open(r#"{"format":"softpedal-profile","version":2,"answers":7}"#);
    assert!(matches!(newer, Err(Error::NewerProfile { version: 2 })));
}

#[test]
fn a_damaged_profile_is_refused_with_the_cause() {
    let json = sample();
    let latin1 = json
        .chars()
        .map(|c| u8::try_from(c).unwrap_or(b'?'))
        .collect();
    let cases: [(Vec<u8>, &str); 6] = [
        (json.as_bytes()[..json.len() - 5].into(), "EOF"),
        (
            json.replace("\"hide\": true", "\"hide\": \"yes\"").into(),
            "line",
        ),
        (json.replace("strictness", "strictnes").into(), "strictnes"),
        (
            json.replace("\"strictness\": 0.0", "\"strictness\": 7")
                .into(),
            "from -1 to 1",
        ),
        (json.replace("\"version\": 1,", "").into(), "version"),
        (latin1, "UTF-8"),
    ];
    for (file, cause) in cases {
        let error = open(file).unwrap_err();
        assert!(
            matches!(&error, Error::DamagedProfile(why) if why.contains(cause)),
            "{error}"
        );
    }
}

#[test]
fn a_profile_past_the_limit_is_refused() {
    let huge = open(vec![b' '; limits::PROFILE_BYTES + 1]);
    assert!(matches!(huge, Err(Error::TooLarge { .. })));
}

#[test]
fn of_two_answers_to_one_text_in_a_file_the_last_stands() {
    let file = r#"{"format": "softpedal-profile", "version": 1, "settings": {}, "answers": [
        {"text": "hello", "hide": false, "language": "en", "source": "correction"},
        {"text": "Hello!", "hide": true, "language": "EN-us", "source": "correction"}]}"#;
    let mut filter = filter();
    filter.set_profile(open(file).unwrap());
    assert_eq!(filter.answers().len(), 1);
    assert!(decide(&filter, "hello").hide);
    assert_eq!(
        filter.profile().answers()[0].language.as_deref(),
        Some("en")
    );
}
