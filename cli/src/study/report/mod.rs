//! A study's results as one HTML file that needs no network and runs no script.

mod chart;

use anyhow::Result;
use minijinja::Environment;
use minijinja::value::Serde;
use serde::Serialize;

use crate::grid::Grid;
pub use chart::{Chart, Series};

/// A page under construction. Every string given to it is shown as text, never as markup.
#[derive(Serialize)]
pub struct Report {
    title: String,
    blocks: Vec<Block>,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Block {
    Heading(String),
    Paragraph(String),
    Table(Grid),
    Figure(chart::Figure),
}

impl Report {
    pub fn new(title: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            blocks: Vec::new(),
        }
    }

    pub fn heading(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Heading(text.into()));
    }

    pub fn paragraph(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Paragraph(text.into()));
    }

    pub fn table(&mut self, grid: Grid) {
        self.blocks.push(Block::Table(grid));
    }

    /// Charts that follow each other stand side by side where there is room.
    pub fn chart(&mut self, chart: &Chart) -> Result<()> {
        self.blocks.push(Block::Figure(chart.draw()?));
        Ok(())
    }

    pub fn to_html(&self) -> Result<String> {
        // The name's ending turns escaping on.
        let template = include_str!("page.html.jinja");
        Ok(Environment::new().render_named_str("page.html", template, Serde(self))?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markup_in_any_string_stays_text() {
        let markup = "<script>alert(1)</script>";
        let mut report = Report::new(markup);
        report.heading(markup);
        report.paragraph(markup);
        let mut grid = Grid::new(markup, [markup]);
        grid.row([markup]);
        report.table(grid);
        let series = || Series::new(markup, [(0.0, 1.0), (1.0, f64::NAN)]);
        let lines = Chart::lines(markup, markup, markup);
        let bars = Chart::bars(markup, [markup], markup);
        for chart in [lines, bars] {
            report.chart(&chart.with(series())).unwrap();
        }
        let html = report.to_html().unwrap();
        assert!(!html.contains("<script"), "{html}");
        assert_eq!(html.matches("<svg").count(), 2);
    }

    #[test]
    fn a_chart_without_numbers_is_drawn_empty() {
        let nothing = Series::new("none", [(f64::NAN, f64::NAN)]);
        let chart = Chart::lines("empty", "x", "y").with(nothing);
        Report::new("report").chart(&chart).unwrap();
    }
}
