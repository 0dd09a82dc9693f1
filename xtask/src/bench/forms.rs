//! Reading each format of text.

use anyhow::{Result, ensure};
use mazeway_format::{MazeFormat, MazeText, RowStyle};
use mazeway_grid::Maze;
use mazeway_parse::{Ends, Options, Others};
use rand_pcg::{Pcg64, rand_core::Rng};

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

type Spell = fn(u32) -> String;

/// The formats that `convert` does not write.
const STYLES: [(&str, RowStyle); 5] = [
    ("crlf", RowStyle { between: "\r\n", after: "\r\n", ..DIGITS }),
    ("spaces", RowStyle { wall: "#", open: " ", start: "S", goal: "G", ..DIGITS }),
    ("blocks", RowStyle { wall: "█", open: ".", start: "S", goal: "G", ..DIGITS }),
    ("booleans", RowStyle { wall: "True", open: "False", separator: ", ", ..DIGITS }),
    ("decimals", RowStyle { wall: "1.0", open: "0.0", separator: " ", ..DIGITS }),
];
/// Grids whose cells have values: a name, the separator, and a cell's text from a random number.
const VALUES: [(&str, &str, Spell); 7] = [
    ("packed costs", "", |n| if n % 10 == 0 { "#".into() } else { (n % 10).to_string() }),
    ("spaced costs", " ", |n| if n % 10 == 0 { "-1".into() } else { (n % 10).to_string() }),
    ("large costs", ",", |n| (1 + n % 50_000).to_string()),
    ("real costs", ",", |n| format!("{:.3}", f64::from(1 + n % 9999) / 1000.0)),
    ("numpy's costs", " ", |n| format!("{:.18e}", f64::from(1 + n % 9999) / 7.0)),
    ("packed symbols", "", |n| char::from(b'a' + (n % 26) as u8).into()),
    ("numbers as symbols", " ", |n| (n % 5000).to_string()),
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
    )?;
    bench.table(
        ("values", "A 1000×1000 grid, with each cell's cost or symbol kept."),
        &COLUMNS[..2],
        VALUES.map(|row| (row.0, row)),
        |(name, separator, cell)| time_values(bench, name.ends_with("costs"), separator, cell),
    )
}

fn time_values(bench: &Bench, costs: bool, separator: &str, cell: Spell) -> Result<Vec<Figure>> {
    let (side, mut random) = (bench.quick_or(100, 1000), Pcg64::new(1, 1));
    let row =
        |_| (0..side).map(|_| cell(random.next_u32())).collect::<Vec<_>>().join(separator) + "\n";
    let text: String = (0..side).map(row).collect();
    let others = (!costs).then_some(Others::Open);
    let options =
        Options { costs, keep_symbols: !costs, others, ends: Ends::Given, ..Options::default() };
    let (library, parsed) = bench.time(|| mazeway_parse::read(text.as_bytes(), &options));
    let maze = parsed?.maze;
    ensure!((maze.width(), maze.height()) == (side, side), "the size differs");
    Ok(vec![Figure::Time(library), Figure::rate(text.len() as u64, library)])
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
