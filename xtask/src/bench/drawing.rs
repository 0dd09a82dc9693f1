//! Drawing solved mazes and running searches.

use std::fs;

use anyhow::Result;

use super::{
    Bench, Figure,
    mazes::{self, DIGITS, Family::*},
    search::vary,
};

/// A name, the file to draw in, and any other flags.
const DRAWINGS: [(&str, &str, &str); 6] = [
    ("png", "drawn.png", ""),
    ("svg", "drawn.svg", ""),
    ("shaded-png", "drawn.png", "--shade"),
    ("dfs-png", "drawn.png", "--search dfs"),
    ("gif", "drawn.gif", ""),
    ("dfs-gif", "drawn.gif", "--search dfs"),
];

pub(super) fn run(bench: &Bench) -> Result<()> {
    plain(bench)?;
    terrain(bench)
}

fn terrain(bench: &Bench) -> Result<()> {
    let generate = format!("generate -a hills --density 10 --seed 1 --size {} -o", bench.side());
    bench.table(
        ("terrain", "The same on generated hills, whose GIF shows Dijkstra's algorithm."),
        &["time"],
        mazes::named(["drawn.png", "drawn.svg", "drawn.gif"]),
        |file| {
            let (maze, drawing) = (bench.file("hills.txt", [])?, bench.file(file, [])?);
            anyhow::ensure!(bench.mazeway(&generate)?.arg(&maze).status()?.success());
            let mut command = bench.mazeway("solve --costs")?;
            let (time, _) = bench.time_process(command.arg(maze).arg("--draw").arg(drawing))?;
            Ok(vec![Figure::Time(time)])
        },
    )
}

fn plain(bench: &Bench) -> Result<()> {
    let samples = [Random(25), Kruskal, Backtracker].map(|family| family.square(bench.side()));
    bench.table(
        ("files", "`solve --draw`: the whole process, from the maze's file to the drawing's."),
        &["time", "megabytes"],
        vary(samples, &DRAWINGS, |sample, &(name, file, flags)| {
            (format!("{sample} {name}"), (sample, file, flags))
        }),
        |(sample, file, flags)| {
            let maze = bench.file("maze.txt", mazes::text(&sample.maze(), &DIGITS))?;
            let drawing = bench.file(file, [])?;
            let mut command = bench.mazeway(&format!("solve {flags}"))?;
            let (time, _) = bench.time_process(command.arg(maze).arg("--draw").arg(&drawing))?;
            Ok(vec![Figure::Time(time), Figure::Number(fs::metadata(drawing)?.len() as f64 / 1e6)])
        },
    )
}
