//! Showing how far long work has come.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

use crate::failure::note;

/// A bar on standard error, if that is a terminal, once the work has gone on for a while.
pub(crate) struct Progress {
    bar: ProgressBar,
    /// Until it is shown.
    due: Option<Instant>,
}

impl Progress {
    const STEPS: u64 = 1000;

    pub(crate) fn new(label: &'static str, is_wanted: bool) -> Self {
        let style = ProgressStyle::with_template("{prefix} {wide_bar} {percent:>3}%");
        let bar = ProgressBar::with_draw_target(Some(Self::STEPS), ProgressDrawTarget::hidden())
            .with_style(style.expect("the template is valid"))
            .with_prefix(label)
            .with_finish(ProgressFinish::AndClear);
        Self { bar, due: is_wanted.then(|| Instant::now() + Duration::from_millis(250)) }
    }

    pub(crate) fn show(&mut self, share: f64) {
        if self.due.take_if(|due| Instant::now() >= *due).is_some() {
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        self.bar.set_position((share * Self::STEPS as f64) as u64);
    }

    /// Writes a line to standard error without the bar running into it.
    pub(crate) fn note(&self, line: String) {
        self.bar.suspend(|| note(line));
    }
}
