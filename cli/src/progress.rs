//! Progress bars. They are drawn on standard error when it is a terminal, and leave no trace.

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

/// A bar for `count` steps of work.
pub fn of_steps(label: &str, count: usize) -> ProgressBar {
    let bar = hidden(
        Some(count as u64),
        "{msg} {wide_bar} {pos}/{len}, {eta} left",
    );
    show(&bar, label);
    bar
}

/// A bar for reading a file, hidden until it is passed to [`show`].
pub fn of_bytes(length: Option<u64>) -> ProgressBar {
    match length {
        Some(_) => hidden(length, "{msg} {wide_bar} {bytes}/{total_bytes}, {eta} left"),
        None => hidden(None, "{spinner} {msg} {bytes}"),
    }
}

pub fn show(bar: &ProgressBar, label: &str) {
    bar.set_message(label.to_owned());
    bar.set_draw_target(ProgressDrawTarget::stderr());
}

fn hidden(length: Option<u64>, template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("the templates above are valid");
    ProgressBar::with_draw_target(length, ProgressDrawTarget::hidden())
        .with_style(style)
        .with_finish(ProgressFinish::AndClear)
}
