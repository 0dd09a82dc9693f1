//! Parsing, searching and printing under criterion, which also reports changes since its last run.

use std::time::Duration;

use anyhow::Result;
use criterion::{Criterion, Throughput};
use mazeway_format::RowStyle;
use mazeway_grid::{Answer, Rules, Search};

use super::{
    Bench,
    mazes::{self, DIGITS, Family::*},
    printing::{Nowhere, print, templates},
    search::{BFS4, BFS8, DFS4},
};
use crate::workspace;

pub(super) fn run(bench: &Bench) -> Result<()> {
    const SIDE: u32 = 1023;

    let spaced = RowStyle { separator: " ", ..DIGITS };
    let size = format!("{SIDE} {SIDE}\n");
    for (name, header, style) in
        [("digits", "", DIGITS), ("spaced", "", spaced), ("header", &size, spaced)]
    {
        if bench.runs("parse", name) {
            let rows = mazes::text(&Random(25).square(SIDE).maze(), &style);
            let text = [header.as_bytes(), &rows].concat();
            let parse = || mazeway_parse::read(&text[..], &Default::default());
            parse()?;
            measure(bench, ("parse", name), Throughput::Bytes(text.len() as u64), parse);
        }
    }

    for sample in [Random(25), Kruskal].map(|family| family.square(SIDE)) {
        for method in [BFS4, BFS8, DFS4] {
            let name = format!("{sample} {method}");
            if bench.runs("search", &name) {
                let (maze, rules) = (sample.maze(), method.rules());
                let search = || mazeway_solve::path(&maze, &rules, method.search);
                measure(bench, ("search", &name), Throughput::Elements(sample.cells()), search);
            }
        }
    }

    for (name, template) in templates()? {
        if bench.runs("print", name) {
            let maze = Backtracker.square(SIDE).maze();
            let path =
                mazeway_solve::path(&maze, &Rules::FOUR, Search::Bfs).expect("it is solvable");
            let (cells, answer) = (Throughput::Elements(path.steps() + 1), Answer::Path(path));
            measure(bench, ("print", name), cells, || print(&template, &answer, Nowhere));
        }
    }
    Ok(())
}

fn measure<T>(bench: &Bench, (group, name): (&str, &str), size: Throughput, call: impl Fn() -> T) {
    let time = Duration::from_millis(bench.quick_or(150, 2000));
    let mut criterion = Criterion::default()
        .output_directory(&workspace::target().join("criterion"))
        .without_plots()
        .warm_up_time(time / 4)
        .measurement_time(time)
        .sample_size(bench.quick_or(10, 30))
        .nresamples(10_000);
    let mut group = criterion.benchmark_group(group);
    group.sampling_mode(criterion::SamplingMode::Flat).throughput(size);
    group.bench_function(name, |bencher| bencher.iter(&call));
}
