//! Maze generation.

use anyhow::Result;
use mazeway_generate::{Algorithm, Recipe};

use super::{Bench, Figure, mazes::named};

pub(super) fn run(bench: &Bench) -> Result<()> {
    let side = bench.side();
    let about = format!("A {side}×{side} maze, and a thin one of as many cells.");
    bench.table(
        ("algorithms", &about),
        &["as a library", "thin", "`generate` to a file"],
        named(Algorithm::ALL),
        |algorithm| {
            let time = |width, height| {
                bench.time(|| Recipe::new(algorithm, width, height, 1).generate()).0
            };
            let mut command =
                bench.mazeway(&format!("generate -a {algorithm} --size {side} --seed 1"))?;
            let (process, _) = bench.time_process(&mut command)?;
            Ok([time(side, side), time(side * side / 15, 15), process].map(Figure::Time).into())
        },
    )
}
