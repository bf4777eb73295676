//! A table of results, for the report and for the terminal.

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
}

impl fmt::Display for Grid {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows = || std::iter::once(&self.header).chain(&self.rows);
        let width = |column: usize| {
            let cells = rows().filter_map(|row| row.get(column));
            cells.map(|cell| cell.chars().count()).max().unwrap_or(0)
        };
        writeln!(formatter, "{}", terminal::harmless(&self.caption))?;
        for row in rows() {
            let padded = (row.iter().enumerate())
                .map(|(column, cell)| format!("  {cell:0$}", width(column)));
            let line: String = padded.collect();
            writeln!(formatter, "{}", terminal::harmless(line.trim_end()))?;
        }
        Ok(())
    }
}

fn strings(cells: impl IntoIterator<Item: ToString>) -> Vec<String> {
    cells.into_iter().map(|cell| cell.to_string()).collect()
}

/// Three decimals, or a dash where the figure is undefined.
pub fn decimals(value: f64) -> String {
    if value.is_finite() {
        format!("{value:.3}")
    } else {
        "–".to_owned()
    }
}
