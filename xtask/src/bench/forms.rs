//! Reading each format of text.

use anyhow::{Result, ensure};
use mazeway_format::{MazeFormat, MazeText, RowStyle};
use mazeway_grid::Maze;
use mazeway_parse::{Ends, Options};

use super::{
    Bench, Figure,
    mazes::{self, DIGITS, Family::*, Sample},
    search::vary,
};

#[derive(Clone, Copy)]
enum Text {
    Format(MazeFormat),
    Rows(RowStyle<'static>),
}

/// The formats that `convert` does not write.
const STYLES: [(&str, RowStyle); 5] = [
    ("crlf", RowStyle { between: "\r\n", after: "\r\n", ..DIGITS }),
    ("spaces", RowStyle { wall: "#", open: " ", start: "S", goal: "G", ..DIGITS }),
    ("blocks", RowStyle { wall: "█", open: ".", start: "S", goal: "G", ..DIGITS }),
    ("booleans", RowStyle { wall: "True", open: "False", separator: ", ", ..DIGITS }),
    ("decimals", RowStyle { wall: "1.0", open: "0.0", separator: " ", ..DIGITS }),
];
const COLUMNS: [&str; 4] = ["library", "million bytes a second", "process", "process, piped"];

pub(super) fn run(bench: &Bench) -> Result<()> {
    let formats = MazeFormat::ALL.map(|format| (format.name(), Text::Format(format)));
    let texts = formats.into_iter().chain(STYLES.map(|(name, style)| (name, Text::Rows(style))));
    let samples = [21, bench.side()].map(|side| Sample { border: true, ..Kruskal.square(side) });
    bench.table(
        ("reading", "Text to a maze: from memory, and by a process that has nothing to search."),
        &COLUMNS,
        vary(texts, samples, |(name, text), at| (format!("{name} {}", at.width), (text, at))),
        |(text, sample)| time(bench, &sample.maze(), text),
    )?;
    let cells = bench.side().pow(2);
    let shapes = [(cells, 1), (1, cells), (3, cells / 3), (100, cells / 100)];
    bench.table(
        ("shapes", "Raw digits in rows of other lengths."),
        &COLUMNS,
        shapes.map(|(width, height)| (format!("{width}×{height}"), (width, height))),
        |(width, height)| {
            let sample = Sample { width, height, ..Random(25).square(1) };
            time(bench, &sample.maze(), Text::Rows(DIGITS))
        },
    )
}

fn time(bench: &Bench, maze: &Maze, text: Text) -> Result<Vec<Figure>> {
    let mut bytes = Vec::new();
    match text {
        Text::Format(format) => MazeText::new(maze, format)?.write(&mut bytes)?,
        Text::Rows(style) => bytes = mazes::text(maze, &style),
    }
    let options = Options { ends: Ends::Given, ..Options::default() };
    let (library, parsed) = bench.time(|| mazeway_parse::read(&bytes[..], &options));
    let read = parsed?.maze;
    ensure!(read.grid == maze.grid, "the grids differ");

    let cell = read.frame.to_cell(maze.starts[0]);
    let solve =
        || bench.mazeway(&format!("solve --moves 4 --print steps --from {cell} --to {cell}"));
    let file = bench.file("maze.txt", &bytes)?;
    let (by_file, _) = bench.time_process(solve()?.arg(&file))?;
    let (by_pipe, _) = bench.time_pipe(&file, &mut solve()?)?;
    let rate = Figure::rate(bytes.len() as u64, library);
    Ok(vec![Figure::Time(library), rate, Figure::Time(by_file), Figure::Time(by_pipe)])
}
