//! A bar on standard error for long work. It shows only on a terminal, and goes when it is dropped.

use indicatif::{ProgressBar, ProgressStyle};

pub(crate) fn bar(stage: &'static str, steps: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} [{bar:40}] {percent:>3}%");
    let style = style.map_or_else(|_| ProgressStyle::default_bar(), |it| it.progress_chars("# "));
    let bar = ProgressBar::new(steps).with_style(style);
    bar.set_message(stage);
    bar
}
