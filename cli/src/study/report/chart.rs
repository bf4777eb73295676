//! Line and bar charts as inline SVG.

use std::ops::Range;

use anyhow::Result;
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;
use serde::Serialize;

/// Okabe and Ito's colours, which people with colour blindness can tell apart.
const COLOURS: [RGBColor; 8] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
    RGBColor(34, 34, 34),
    RGBColor(140, 109, 49),
];
const GREY: RGBColor = RGBColor(120, 120, 120);
const SIZE: (u32, u32) = (520, 330);

type Plot<'a, 'b> = ChartContext<'a, SVGBackend<'b>, Cartesian2d<RangedCoordf64, RangedCoordf64>>;

pub struct Chart {
    title: String,
    x_label: String,
    y_label: String,
    /// The names under the groups of a bar chart; `None` for lines.
    groups: Option<Vec<String>>,
    series: Vec<Series>,
}

/// Named points. Those that are not finite are left out.
pub struct Series {
    name: String,
    points: Vec<(f64, f64)>,
    band: Vec<(f64, f64)>,
    is_reference: bool,
}

/// A chart as the page template takes it.
#[derive(Serialize)]
pub(super) struct Figure {
    title: String,
    svg: String,
    /// Names and CSS colours.
    legend: Vec<(String, String)>,
}

impl Series {
    pub fn new(name: impl Into<String>, points: impl IntoIterator<Item = (f64, f64)>) -> Self {
        Self {
            name: name.into(),
            points: finite(points),
            band: Vec::new(),
            is_reference: false,
        }
    }

    /// One value for each group of a bar chart.
    pub fn of_bars(name: impl Into<String>, values: impl IntoIterator<Item = f64>) -> Self {
        Self::new(name, (0..).map(f64::from).zip(values))
    }

    /// A line through (x, y, margin), shaded from y − margin to y + margin.
    pub fn with_margins(name: impl Into<String>, points: &[(f64, f64, f64)]) -> Self {
        let upper = points.iter().map(|&(x, y, margin)| (x, y + margin));
        let lower = points.iter().map(|&(x, y, margin)| (x, y - margin));
        Self {
            band: finite(upper.chain(lower.rev())),
            ..Self::new(name, points.iter().map(|&(x, y, _)| (x, y)))
        }
    }

    /// Draws it grey and dashed, as for a baseline or a diagonal.
    pub fn reference(self) -> Self {
        Self {
            is_reference: true,
            ..self
        }
    }
}

impl Chart {
    pub fn lines(title: impl Into<String>, x_label: &str, y_label: &str) -> Self {
        Self {
            title: title.into(),
            x_label: x_label.to_owned(),
            y_label: y_label.to_owned(),
            groups: None,
            series: Vec::new(),
        }
    }

    /// Bars from zero, side by side in each group.
    pub fn bars(
        title: impl Into<String>,
        groups: impl IntoIterator<Item: ToString>,
        y_label: &str,
    ) -> Self {
        Self {
            groups: Some(groups.into_iter().map(|name| name.to_string()).collect()),
            ..Self::lines(title, "", y_label)
        }
    }

    pub fn with(mut self, series: Series) -> Self {
        self.series.push(series);
        self
    }

    pub(super) fn draw(&self) -> Result<Figure> {
        let mut svg = String::new();
        self.plot(SVGBackend::with_string(&mut svg, SIZE))?;
        let entry = |(series, RGBColor(red, green, blue)): (&Series, _)| {
            (series.name.clone(), format!("rgb({red} {green} {blue})"))
        };
        Ok(Figure {
            title: self.title.clone(),
            svg,
            legend: self.coloured().map(entry).collect(),
        })
    }

    fn plot(&self, backend: SVGBackend) -> Result<()> {
        let area = backend.into_drawing_area();
        let (across, up) = self.ranges();
        let mut plot = ChartBuilder::on(&area)
            .margin(12)
            .x_label_area_size(40)
            .y_label_area_size(58)
            .build_cartesian_2d(across, up)?;
        let label_across = |x: &f64| self.label_across(*x);
        plot.configure_mesh()
            .disable_x_mesh()
            .max_light_lines(0)
            .bold_line_style(GREY.mix(0.2))
            .axis_style(GREY)
            .label_style(("sans-serif", 15))
            .x_labels(self.groups.as_ref().map_or(11, |groups| groups.len() + 1))
            .y_labels(8)
            .x_label_formatter(&label_across)
            .y_label_formatter(&|y| short(*y))
            .x_desc(&self.x_label)
            .y_desc(&self.y_label)
            .draw()?;
        for (place, (series, colour)) in self.coloured().enumerate() {
            if self.groups.is_some() {
                self.draw_bars(&mut plot, place, colour)?;
            } else {
                draw_line(&mut plot, series, colour)?;
            }
        }
        Ok(area.present()?)
    }

    fn draw_bars(&self, plot: &mut Plot, place: usize, colour: RGBColor) -> Result<()> {
        let width = 0.8 / self.series.len() as f64;
        let bar = |&(group, height): &(f64, f64)| {
            let left = group - 0.4 + width * place as f64;
            Rectangle::new([(left, 0.0), (left + width, height)], colour.filled())
        };
        plot.draw_series(self.series[place].points.iter().map(bar))?;
        Ok(())
    }

    fn coloured(&self) -> impl Iterator<Item = (&Series, RGBColor)> {
        let mut used = 0;
        self.series.iter().map(move |series| {
            if series.is_reference {
                return (series, GREY);
            }
            used += 1;
            (series, COLOURS[(used - 1) % COLOURS.len()])
        })
    }

    fn ranges(&self) -> (Range<f64>, Range<f64>) {
        let points = || (self.series.iter()).flat_map(|one| one.points.iter().chain(&one.band));
        let heights = points().map(|point| point.1);
        match &self.groups {
            Some(groups) => (-0.5..groups.len() as f64 - 0.5, span(heights.chain([0.0]))),
            None => (span(points().map(|point| point.0)), span(heights)),
        }
    }

    fn label_across(&self, x: f64) -> String {
        let Some(groups) = &self.groups else {
            return short(x);
        };
        let is_whole = (x - x.round()).abs() < 1e-9;
        let name = groups.get(x.round() as usize).filter(|_| is_whole);
        name.cloned().unwrap_or_default()
    }
}

fn draw_line(plot: &mut Plot, series: &Series, colour: RGBColor) -> Result<()> {
    let (points, style) = (series.points.iter().copied(), colour.stroke_width(2));
    plot.draw_series([Polygon::new(&series.band[..], colour.mix(0.12))])?;
    if series.is_reference {
        plot.draw_series(DashedLineSeries::new(points, 6, 4, style))?;
    } else {
        let radius = if series.points.len() <= 25 { 2 } else { 0 };
        plot.draw_series(LineSeries::new(points, style.filled()).point_size(radius))?;
    }
    Ok(())
}

fn finite(points: impl IntoIterator<Item = (f64, f64)>) -> Vec<(f64, f64)> {
    let is_finite = |(x, y): &(f64, f64)| x.is_finite() && y.is_finite();
    points.into_iter().filter(is_finite).collect()
}

/// A range around the values that is never empty. One that starts at zero keeps doing so.
fn span(values: impl Iterator<Item = f64>) -> Range<f64> {
    let widen = |(low, high): (f64, f64), (value, _)| (low.min(value), high.max(value));
    let ends = values.map(|value| (value, value)).reduce(widen);
    let (low, high) = ends.unwrap_or_default();
    let room = if high > low { (high - low) / 40.0 } else { 0.5 };
    (if low == 0.0 { 0.0 } else { low - room })..high + room
}

/// A tick's value without rounding noise.
fn short(value: f64) -> String {
    ((value * 1e6).round() / 1e6 + 0.0).to_string()
}
