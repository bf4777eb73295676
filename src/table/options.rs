//! What a caller can say about a file instead of having it found out.

use std::path::Path;

/// How a file's rows are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum TableFormat {
    /// Cells between commas, semicolons or bars.
    Csv,
    /// Cells between tabs.
    Tsv,
    /// One JSON object or string a line.
    Jsonl,
    /// A JSON list, bare or under a key such as `comments`, or a run of JSON objects.
    Json,
    /// One comment a line.
    Lines,
}

/// Overrides for [`Table::open`](super::Table::open). Whatever is unset is found from the content.
#[derive(Clone, Debug, Default, serde::Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct TableOptions {
    /// The file's name. Its extension settles what the content leaves open.
    pub file_name: Option<String>,
    /// The format, whatever the content looks like.
    pub format: Option<TableFormat>,
    /// The ASCII character between cells.
    pub delimiter: Option<u8>,
    /// The first row is data, and the columns are named "1", "2", ….
    pub no_header: bool,
    /// Quotation marks are ordinary characters.
    pub no_quoting: bool,
    /// A WHATWG encoding label, such as `windows-1252` or `utf-16le`.
    pub encoding: Option<String>,
    /// The column that holds the comments.
    pub text_column: Option<String>,
}

impl TableOptions {
    /// The format that was asked for, or else the one that the file name suggests.
    pub(super) fn expected_format(&self) -> Option<TableFormat> {
        self.format.or_else(|| {
            let extension = Path::new(self.file_name.as_ref()?).extension()?;
            match extension.to_ascii_lowercase().to_str()? {
                "csv" => Some(TableFormat::Csv),
                "tsv" | "tab" => Some(TableFormat::Tsv),
                "jsonl" | "ndjson" => Some(TableFormat::Jsonl),
                "json" => Some(TableFormat::Json),
                _ => None,
            }
        })
    }
}
