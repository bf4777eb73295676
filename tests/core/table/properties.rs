use std::io::Read;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use softpedal::{Table, TableOptions};

use super::texts;

const COMMENT: &str = "[a-cä😀 ,;|\"\n{\\[]{0,20}";

/// Gives one byte at a time, so that every position is the edge of a buffer.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let room = buffer.len().min(1);
        self.0.read(&mut buffer[..room])
    }
}

fn outcome(input: impl Read) -> String {
    let rows = Table::open(input, &TableOptions::default()).map(Vec::from_iter);
    format!("{rows:?}")
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn quoted_comments_come_back_as_written(
        comments in vec(COMMENT, 1..8),
        delimiter in select(&[",", ";", "|"][..]),
    ) {
        let mut file = format!("text{delimiter}id\n");
        for (id, comment) in comments.iter().enumerate() {
            file.push_str(&format!("\"{}\"{delimiter}{id}\n", comment.replace('"', "\"\"")));
        }
        prop_assert_eq!(texts(file), comments);
    }

    #[test]
    fn json_comments_come_back_as_written(comments in vec(any::<String>(), 1..8)) {
        prop_assert_eq!(texts(serde_json::to_string_pretty(&comments).unwrap()), comments);
    }

    #[test]
    fn any_file_reads_the_same_in_any_pieces(file in "(text|[a,;\t\"\r\n{}\\[\\]:\\\\ ü]){0,40}") {
        prop_assert_eq!(outcome(Trickle(file.as_bytes())), outcome(file.as_bytes()));
    }
}
