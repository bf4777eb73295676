//! A table of figures, for a study's report and, as Markdown, for the terminal.

use std::fmt;

use serde::Serialize;

use crate::terminal;

/// The first column names the row.
#[derive(Clone, Serialize)]
pub struct Grid {
    caption: String,
    header: Vec<String>,
    rows: Vec<Vec<String>>,
}

impl Grid {
    pub fn new(caption: impl Into<String>, header: impl IntoIterator<Item: ToString>) -> Self {
        Self {
            caption: caption.into(),
            header: strings(header),
            rows: Vec::new(),
        }
    }

    pub fn row(&mut self, cells: impl IntoIterator<Item: ToString>) {
        self.rows.push(strings(cells));
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = |column: usize| {
            let rows = std::iter::once(&self.header).chain(&self.rows);
            let cells = rows.filter_map(|row| row.get(column));
            cells.map(|cell| cell.chars().count()).max().unwrap_or(0)
        };
        let widths: Vec<_> = (0..self.header.len()).map(width).collect();
        let rule: Vec<_> = widths.iter().map(|&width| "-".repeat(width)).collect();
        let mut table = format!("{}\n\n", self.caption);
        for row in [&self.header, &rule].into_iter().chain(&self.rows) {
            let cells = row.iter().zip(&widths);
            table.extend(cells.map(|(cell, &width)| format!("| {cell:width$} ")));
            table.push_str("|\n");
        }
        formatter.write_str(&terminal::harmless(&table))
    }
}

fn strings(cells: impl IntoIterator<Item: ToString>) -> Vec<String> {
    cells.into_iter().map(|cell| cell.to_string()).collect()
}

/// Three decimals, or a dash where the figure is undefined.
pub fn decimals(value: f64) -> String {
    if_defined(value, format!("{value:.3}"))
}

/// A share in per cent with one decimal, or a dash where it is undefined.
pub fn percent(share: f64) -> String {
    if_defined(share, format!("{:.1}%", 100.0 * share))
}

fn if_defined(value: f64, written: String) -> String {
    if value.is_finite() {
        written
    } else {
        "–".to_owned()
    }
}
