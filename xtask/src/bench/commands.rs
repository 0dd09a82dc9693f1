//! What only the command line has: pipes, profiles, start-up, batches and its use of memory.

use std::{fs::File, path::PathBuf, process::Command};

use anyhow::{Result, ensure};
use mazeway_format::{RowStyle, write_rows};

use super::{
    Bench, Figure,
    mazes::{self, DIGITS, Family::*, Sample, named},
    search::{BFS4, BFS8, DFS4, vary},
};

pub(super) fn run(bench: &Bench) -> Result<()> {
    pipes(bench)?;
    profiles(bench)?;
    outputs(bench)?;
    start_up(bench)?;
    if cfg!(target_os = "linux") {
        batch(bench)?;
    }
    memory(bench)?;
    largest(bench)
}

/// The reference profiles, and the flags that ask the same of the same file.
const PROFILES: [(&str, &str); 4] = [
    ("dfs-reachable", "--print steps --search dfs --order D,U,R,L"),
    ("bfs-steps", "--print steps --order D,U,R,L"),
    ("dfs-path", "--print path --header width-height --search dfs --order D,L,U,R"),
    ("bfs-path8", "--print path --header rows-cols --moves 8 --order D,R,U,L,DR,DL,UR,UL"),
];

fn pipes(bench: &Bench) -> Result<()> {
    bench.table(
        ("pipes", "`solve --print moves`, from a file and from `cat`, beside `cat | wc -c`."),
        &["file", "pipe", "the pipe alone"],
        named([Open, Random(25), Kruskal].map(|family| family.square(bench.side()))),
        |sample| {
            let file = digits(bench, sample)?;
            let solve = || bench.mazeway("solve --print moves");
            let (by_file, wanted) = bench.time_process(solve()?.arg(&file))?;
            let (by_pipe, printed) = bench.time_pipe(&file, &mut solve()?)?;
            ensure!(printed == wanted, "the answers differ");
            let (copying, _) = bench.time_pipe(&file, Command::new("wc").arg("-c"))?;
            Ok([by_file, by_pipe, copying].map(Figure::Time).into())
        },
    )
}

fn profiles(bench: &Bench) -> Result<()> {
    let samples = [Random(25), Kruskal].map(|family| family.square(bench.side()));
    bench.table(
        ("profiles", "Each reference profile, beside the same search by flags."),
        &["profile", "flags", "speedup"],
        vary(PROFILES, samples, |how, sample| (format!("{} {sample}", how.0), (how, sample))),
        |((profile, flags), sample)| {
            let file = input_for(bench, profile, sample)?;
            let time = |flags| bench.time_process(bench.mazeway("solve")?.arg(&file).args(flags));
            let by_profile = time(vec!["--profile", profile])?.0;
            Ok(Figure::race(by_profile, time(flags.split(' ').collect())?.0))
        },
    )
}

fn outputs(bench: &Bench) -> Result<()> {
    let samples = [Serpentine, Diagonal].map(|family| family.square(bench.side()));
    bench.table(
        ("outputs", "A long path, to a file. The rate leaves out the time of `--print steps`."),
        &["process", "steps alone", "the write alone", "million cells a second"],
        vary(samples, ["moves", "path", "json"], |at, form| (format!("{at} {form}"), (at, form))),
        |(sample, form)| {
            let file = digits(bench, sample)?;
            let time =
                |form| bench.time_process(bench.mazeway("solve --print")?.arg(form).arg(&file));
            let ((whole, text), (searching, steps)) = (time(form)?, time("steps")?);
            let steps = String::from_utf8(steps)?.trim().parse()?;
            let writing = bench.time_write(&text)?;
            let rate = Figure::rate(steps, whole.saturating_sub(searching));
            Ok([whole, searching, writing].map(Figure::Time).into_iter().chain([rate]).collect())
        },
    )
}

fn start_up(bench: &Bench) -> Result<()> {
    let by_profile = PROFILES.map(|(profile, _)| (profile, format!("solve --profile {profile}")));
    let rows = [("flags", "solve".into())].into_iter().chain(by_profile);
    bench.table(
        ("start-up", "A 5×5 maze, beside a Rust program that does nothing."),
        &["Mazeway", "empty", "difference"],
        rows.map(|row| (row.0, row)),
        |(name, words)| {
            let file = input_for(bench, name, Kruskal.square(5))?;
            let (ours, _) = bench.time_process(bench.mazeway(&words)?.arg(file))?;
            let (empty, _) = bench.time_process(&mut bench.program("xtask", "empty")?)?;
            Ok([ours, empty, ours.saturating_sub(empty)].map(Figure::Time).into())
        },
    )
}

fn batch(bench: &Bench) -> Result<()> {
    bench.table(
        ("batch", "A thousand small files in one call."),
        &["all cores", "one core", "speedup"],
        named([Kruskal.square(21), Kruskal.square(101)]),
        |sample| {
            let mut solve = bench.mazeway("solve --print moves")?;
            for seed in 0..1000 {
                let text = mazes::text(&Sample { seed, ..sample }.maze(), &DIGITS);
                solve.arg(bench.file(&format!("{seed}.txt"), text)?);
            }
            let (all, printed) = bench.time_process(&mut solve)?;
            let mut pinned = Command::new("taskset");
            pinned.args(["--cpu-list", "0"]).arg(solve.get_program()).args(solve.get_args());
            let (one, wanted) = bench.time_process(&mut pinned)?;
            ensure!(printed == wanted, "the answers differ");
            Ok(Figure::race(all, one))
        },
    )
}

fn memory(bench: &Bench) -> Result<()> {
    let families = [Open, Random(25), Backtracker, Serpentine];
    bench.table(
        ("memory", "The peak of `solve --print moves`, in bytes a cell."),
        &["bfs4", "bfs8", "dfs4", "flat bfs4"],
        named(families.map(|family| family.square(bench.quick_or(2047, 16383)))),
        |sample| {
            let (maze, file) = (sample.maze(), digits(bench, sample)?);
            let solve = || bench.mazeway("solve --print moves");
            let flat = bench.program("xtask", "flat");
            let runs = [(solve(), BFS4), (solve(), BFS8), (solve(), DFS4), (flat, BFS4)];
            let figures = runs.into_iter().map(|(command, method)| {
                let peak = bench.peak_memory(command?.arg(&file).args(method.flags(&maze)))?;
                Ok(Figure::Number(peak as f64 / sample.cells() as f64))
            });
            figures.collect()
        },
    )
}

fn largest(bench: &Bench) -> Result<()> {
    bench.table(
        ("largest", "`solve --print steps` on the largest square there can be, a 4 GiB file."),
        &["process", "bytes a cell", "moves"],
        named(bench.quick_or(&[][..], &[Open, Switchback]).iter().map(|kind| kind.square(65535))),
        |sample| {
            let mut solve = bench.mazeway("solve --print steps")?;
            let (time, steps) = bench.time_process(solve.arg(digits(bench, sample)?))?;
            let peak = Figure::Number(bench.peak_memory(&solve)? as f64 / sample.cells() as f64);
            Ok(vec![Figure::Time(time), peak, Figure::Text(str::from_utf8(&steps)?.trim().into())])
        },
    )
}

fn digits(bench: &Bench, sample: Sample) -> Result<PathBuf> {
    let path = bench.file("maze.txt", [])?;
    write_rows(&mut File::create(&path)?, &sample.maze(), &DIGITS)?;
    Ok(path)
}

/// A square maze, in the form that a reference profile reads.
fn input_for(bench: &Bench, profile: &str, sample: Sample) -> Result<PathBuf> {
    let style = match profile {
        "dfs-path" => RowStyle { separator: " ", ..RowStyle::DIGITS },
        "bfs-path8" => RowStyle { separator: " ", ..DIGITS },
        _ => return digits(bench, sample),
    };
    let header = format!("{} {}\n", sample.width, sample.height).into_bytes();
    bench.file("maze.txt", [header, mazes::text(&sample.maze(), &style)].concat())
}
