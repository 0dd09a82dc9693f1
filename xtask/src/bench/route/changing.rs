//! Queries on a map that is being edited, and queries that come one at a time.

use std::{
    collections::HashSet,
    io::{BufRead, BufReader, Write},
    process::Stdio,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use mazeway_grid::{Maze, Point, Rules};
use mazeway_solve::route::Router;
use mazeway_testkit::Dice;

use super::{Batch, Bench, Figure, Map, each, mazes};

type Edit = (Point, bool);

pub(super) fn run(bench: &Bench, maps: &[Map], count: usize) -> Result<()> {
    let rows = || maps.iter().map(|map| (map.name(), map));
    bench.table(
        (
            "edits",
            "An octile query with no index, and the same after an edit each. A door closes a \
             random cell and opens it next time. Scattered edits flip random cells for good, which changes \
             the kind of map: `halfway` is that map after half of them, with no more edits.",
        ),
        &["no edits", "doors", "rate", "scattered", "rate", "halfway"],
        rows(),
        |map| {
            let batch @ (maze, queries) = &map.load(count)?;
            let unedited = |maze: &Maze| {
                let router = Router::new(maze, &Rules::OCTILE);
                each(bench, queries, || router.searcher(), |it, from, to| it.cost(from, to)).0
            };
            let (doors, scattered, mut halfway) = (edits(batch, true), edits(batch, false), maze.clone());
            scattered.iter().take(count / 2).for_each(|&(cell, open)| halfway.grid.set_open(cell, open));
            let plain = unedited(maze);
            let times = [&doors, &scattered].map(|edits| with_edits(bench, batch, edits));
            let figures = times.map(|time| [Figure::Time(time), Figure::speedup(time, plain)]);
            let [first, last] = [plain, unedited(&halfway)].map(|time| vec![Figure::Time(time)]);
            Ok(first.into_iter().chain(figures.into_iter().flatten()).chain(last).collect())
        },
    )?;
    bench.table(
        ("stream", "From writing an octile query to `route --stream` until its reply is read."),
        &["median", "mean", "99th centile"],
        rows(),
        |map| ping_pong(bench, &map.load(count)?),
    )
}

/// An edit for each query, which is never of a query's end.
fn edits((maze, queries): &Batch, doors: bool) -> Vec<Edit> {
    let ends: HashSet<_> = queries.iter().flat_map(|&(from, to)| [from, to]).collect();
    let mut dice = Dice::new(1);
    let any = || Point::new(dice.below(maze.width()), dice.below(maze.height()));
    let cells = std::iter::repeat_with(any).take(1000 * queries.len());
    let cells = cells.filter(|cell| !ends.contains(cell));
    if doors {
        let open = cells.filter(|&cell| maze.is_open(cell));
        open.flat_map(|cell| [(cell, false), (cell, true)]).take(queries.len()).collect()
    } else {
        cells.map(|cell| (cell, !maze.is_open(cell))).take(queries.len()).collect()
    }
}

/// The mean time of an edit and a query.
fn with_edits(bench: &Bench, (maze, queries): &Batch, edits: &[Edit]) -> Duration {
    let fresh = |maze: &Maze| {
        let router = Router::new(maze, &Rules::OCTILE);
        (vec![router.searcher()], router)
    };
    let (time, _) = bench.time_with(
        || fresh(maze),
        |(searchers, router)| {
            let costs = queries.iter().zip(edits).map(|(&(from, to), &(cell, open))| {
                router.set_open(cell, open, searchers);
                searchers[0].cost(from, to)
            });
            costs.collect::<Vec<_>>()
        },
    );
    time / edits.len().max(1) as u32
}

fn ping_pong(bench: &Bench, (maze, queries): &Batch) -> Result<Vec<Figure>> {
    let map = bench.file("map", mazes::text(maze, &mazes::DIGITS))?;
    let mut route = bench.mazeway("route --moves octile --stream")?;
    let mut child = route.arg(map).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let mut input = child.stdin.take().context("it has no input pipe")?;
    let mut replies = BufReader::new(child.stdout.take().context("it has no output pipe")?).lines();
    let mut ask = |&(from, to): &(Point, Point)| -> Result<Duration> {
        let (line, began) = (format!("{from} {to}\n"), Instant::now());
        input.write_all(line.as_bytes())?;
        replies.next().context("it gave no reply")??;
        Ok(began.elapsed())
    };
    // The first reply waits for the map to be read.
    ask(&queries[0])?;
    let mut times = queries.iter().map(ask).collect::<Result<Vec<_>>>()?;
    drop(input);
    ensure!(child.wait()?.success(), "{route:?} failed");
    times.sort_unstable();
    let mean = times.iter().sum::<Duration>() / times.len() as u32;
    Ok([times[times.len() / 2], mean, times[times.len() * 99 / 100]].map(Figure::Time).into())
}
