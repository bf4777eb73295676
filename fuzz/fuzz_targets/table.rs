//! Any file is read to its end or refused. The first byte picks the file's name and the options.
#![no_main]

use softpedal::{Table, TableOptions};

const NAMES: [&str; 5] = ["a", "a.csv", "a.tsv", "a.json", "a.jsonl"];

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((&choice, file)) = input.split_first() else {
        return;
    };
    let options = TableOptions {
        file_name: Some(NAMES[usize::from(choice) % NAMES.len()].into()),
        no_header: choice & 0x80 != 0,
        no_quoting: choice & 0x40 != 0,
        ..TableOptions::default()
    };
    let Ok(table) = Table::open(file, &options) else {
        return;
    };
    let columns = [table.text_column().ok(), table.column("1").ok()];
    for (count, row) in table.enumerate() {
        assert!(count <= file.len(), "more rows than bytes");
        for (row, column) in row
            .iter()
            .flat_map(|row| columns.iter().flatten().map(move |column| (row, column)))
        {
            let _ = (row.text(column), row.number(column), row.yes_no(column));
        }
    }
});
