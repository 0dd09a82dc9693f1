//! Markdown tables of figures, printed a row at a time.

use std::{fmt, time::Duration};

/// One entry of a table.
pub(super) enum Figure {
    Time(Duration),
    /// How many times faster Mazeway is. A column of these ends with its mean and its worst.
    Speedup(f64),
    /// A number in the unit that its column names.
    Number(f64),
    Text(String),
}

impl Figure {
    pub(super) fn speedup(ours: Duration, theirs: Duration) -> Self {
        Self::Speedup(theirs.div_duration_f64(ours))
    }

    /// Three columns: Mazeway's time, another's, and the speedup.
    pub(super) fn race(ours: Duration, theirs: Duration) -> Vec<Self> {
        vec![Self::Time(ours), Self::Time(theirs), Self::speedup(ours, theirs)]
    }

    /// Millions of things a second.
    pub(super) fn rate(things: u64, time: Duration) -> Self {
        Self::Number(things as f64 / time.as_secs_f64() / 1e6)
    }
}

impl fmt::Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let three_digits = |number: f64| {
            let decimals = [10.0, 100.0].iter().filter(|&&bound| number < bound).count();
            format!("{number:.decimals$}")
        };
        f.pad(&match self {
            Self::Time(time) => match time.as_secs_f64() {
                seconds @ ..1e-3 => three_digits(seconds * 1e6) + " µs",
                seconds @ ..1.0 => three_digits(seconds * 1e3) + " ms",
                seconds => three_digits(seconds) + " s",
            },
            Self::Speedup(ratio) => three_digits(*ratio) + "×",
            Self::Number(number) => three_digits(*number),
            Self::Text(text) => text.clone(),
        })
    }
}

pub(super) struct Table {
    label_width: usize,
    columns: Vec<Column>,
}

struct Column {
    width: usize,
    speedups: Vec<f64>,
}

impl Table {
    pub(super) fn begin(label_width: usize, headings: &[&str]) -> Self {
        let column = |text: &&str| Column { width: text.chars().count().max(8), speedups: vec![] };
        let columns = headings.iter().map(column).collect();
        let table = Self { label_width: label_width.max(MEAN.len()), columns };
        table.print("", headings);
        let rules = table.columns.iter().map(|column| format!("{:->1$}", ":", column.width));
        table.print(&"-".repeat(table.label_width), rules);
        table
    }

    pub(super) fn row(&mut self, label: &str, figures: Vec<Figure>) {
        assert_eq!(figures.len(), self.columns.len(), "a row has a figure for each column");
        self.print(label, &figures);
        for (column, figure) in self.columns.iter_mut().zip(figures) {
            if let Figure::Speedup(ratio) = figure {
                column.speedups.push(ratio);
            }
        }
    }

    pub(super) fn end(self) {
        let summary = |label, of: fn(&[f64]) -> f64| {
            let figures = self.columns.iter().map(|column| match &column.speedups[..] {
                [] => Figure::Text(String::new()),
                speedups => Figure::Speedup(of(speedups)),
            });
            self.print(label, figures);
        };
        if self.columns.iter().any(|column| column.speedups.len() > 1) {
            summary(MEAN, |all| (all.iter().map(|r| r.ln()).sum::<f64>() / all.len() as f64).exp());
            summary("worst", |all| all.iter().copied().fold(f64::INFINITY, f64::min));
        }
    }

    fn print(&self, label: &str, entries: impl IntoIterator<Item: fmt::Display>) {
        print!("| {label:0$} |", self.label_width);
        for (entry, column) in entries.into_iter().zip(&self.columns) {
            print!(" {entry:>0$} |", column.width);
        }
        println!();
    }
}

const MEAN: &str = "geometric mean";
