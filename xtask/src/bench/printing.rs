//! Printing paths of millions of cells.

use std::{fs::File, io};

use anyhow::Result;
use mazeway_format::{Context, Printer, Style, Template};
use mazeway_grid::{Answer, Rules, Search};

use super::{
    Bench, Figure,
    mazes::Family::{Diagonal, Serpentine},
    search::vary,
};

pub(super) fn run(bench: &Bench) -> Result<()> {
    // One path runs straight, and the other turns at every step.
    let samples = [Serpentine, Diagonal].map(|family| family.square(bench.side()));
    let templates = templates()?;
    bench.table(
        ("templates", "Millions of cells a second, as a library call."),
        &["to nowhere", "to a file", "the write alone", "bytes a cell"],
        vary(samples, &templates, |sample, (name, how)| {
            (format!("{sample} {name}"), (sample, how))
        }),
        |(sample, template)| {
            let path = mazeway_solve::path(&sample.maze(), &Rules::FOUR, Search::Bfs);
            let path = path.expect("the corridor joins the ends");
            let (cells, answer) = (path.steps() + 1, Answer::Path(path));
            let text = print(template, &answer, Vec::new())?;
            let (to_nowhere, _) = bench.time(|| print(template, &answer, Nowhere));
            let to_file = |file: &mut File| print(template, &answer, file).map(drop);
            let (to_file, printed) = bench.time_with(|| bench.output_file(), to_file);
            printed?;
            let write = bench.time_write(&text)?;
            let rates = [to_nowhere, to_file, write].map(|time| Figure::rate(cells, time));
            Ok(rates
                .into_iter()
                .chain([Figure::Number(text.len() as f64 / cells as f64)])
                .collect())
        },
    )
}

/// A name and a template for each way in which paths are commonly printed.
pub(super) fn templates() -> Result<[(&'static str, Template); 5]> {
    let path = |cell: &str, separator: &str, reverse| -> Result<Template> {
        let (cell, cell_separator) = (cell.parse()?, separator.into());
        let style = Style { cell, cell_separator, reverse, ..Style::default() };
        Ok(Template::new("{path}", &style)?)
    };
    let spaced = Style { move_separator: Some(" ".into()), ..Style::default() };
    Ok([
        ("moves", Template::new("{moves}", &Style::default())?),
        ("spaced-moves", Template::new("{moves}", &spaced)?),
        ("path", path("{col} {row}", "\n", false)?),
        ("arrows", path("({row},{col})", "->", false)?),
        ("wide-reversed", path("（{row},{col}）", "", true)?),
    ])
}

pub(super) fn print<W: io::Write>(template: &Template, answer: &Answer, out: W) -> io::Result<W> {
    let mut printer = Printer::new(out);
    template.write(answer, Context::default(), &mut printer)?;
    printer.finish()
}

/// Like [`io::Sink`], but the compiler cannot see that the text is unused.
pub(super) struct Nowhere;

impl io::Write for Nowhere {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        Ok(std::hint::black_box(bytes).len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
