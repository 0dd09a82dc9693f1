//! Many queries on one map, beside the `pathfinding` and `fast_paths` crates.

mod changing;
mod costs;

use std::{
    fmt::Write,
    fs::File,
    hint::black_box,
    path::PathBuf,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use mazeway_format::RowStyle;
use mazeway_grid::{Maze, Moves, Point, Rules};
use mazeway_parse::{Ends, Options};
use mazeway_solve::route::Router;
use rand_pcg::{
    Pcg64,
    rand_core::{Rng, SeedableRng},
};

use super::{
    Bench, Figure,
    mazes::{self, Family::*, Sample},
    search::vary,
};

/// The peers' weights for a straight and a diagonal move.
const WEIGHTS: [usize; 2] = [5741, 8119];

pub(super) fn run(bench: &Bench) -> Result<()> {
    let (maps, count) = (Map::all(bench, bench.quick_or(127, 511))?, bench.quick_or(100, 1000));
    let rows = vary(&maps, [Rules::OCTILE, Rules::FOUR, Rules::EIGHT], |map, rules| {
        (format!("{} moves{}", map.name(), rules.moves), (map, rules))
    });
    bench.table(
        (
            "unprepared",
            "The waypoints of a query, beside `pathfinding`'s A* (octile) or BFS on every 20th.",
        ),
        &["setting up", "Mazeway", "pathfinding", "speedup"],
        rows.clone(),
        |(map, rules)| unprepared(bench, &map.load(count)?, &rules),
    )?;
    bench.table(
        ("prepared", "A query with an index."),
        &["preparing", "index", "cost", "every cell"],
        rows,
        |(map, rules)| {
            let (maze, queries) = map.load(count)?;
            let (preparing, router) = once(|| prepared(&maze, &rules));
            let (cost, _) = each(bench, &queries, || router.searcher(), |it, a, b| it.cost(a, b));
            let (cells, _) = every_cell(bench, &router, &queries);
            let index = Figure::Text(router.preparation().to_string());
            Ok(vec![Figure::Time(preparing), index, Figure::Time(cost), Figure::Time(cells)])
        },
    )?;
    // It takes minutes to prepare a large open map.
    let small_maps = Map::all(bench, bench.quick_or(41, 127))?;
    bench.table(
        ("fast_paths", "Every cell of an octile query, beside `fast_paths`' hierarchy."),
        &["preparing", "fast_paths", "speedup", "query", "fast_paths", "speedup"],
        small_maps.iter().map(|map| (map.name(), map)),
        |map| beside_fast_paths(bench, &map.load(count)?),
    )?;
    costs::run(bench)?;
    changing::run(bench, &maps, count)?;
    many_ends(bench)?;
    let counts = bench.quick_or(&[1, 1000][..], &[1, 100, 10_000, 100_000]);
    bench.table(
        (
            "command",
            "The whole `mazeway route --moves octile` process, by `--prepare` and threads.",
        ),
        &["none, 1", "none, 2", "full, 1", "full, 2", "auto, 1", "auto, 2"],
        vary(maps.iter().take(2), counts, |map, &count| {
            (format!("{} ×{count}", map.name()), (map, count))
        }),
        |(map, count)| commands(bench, &map.load(count)?),
    )
}

fn many_ends(bench: &Bench) -> Result<()> {
    let side = bench.quick_or(1023, 4095);
    let samples = [Open, Random(2), Caves].map(|family| family.square(side));
    bench.table(
        ("ends", "The peak of `solve` from many starts to a ring of goals, in bytes a cell."),
        &["octile", "eight moves"],
        vary(samples, [4, 40, side], |sample, gap| {
            (format!("{sample} every {gap}"), (sample, gap))
        }),
        |(sample, gap)| {
            // The starts are `gap` cells apart in the middle quarter of the map, or else one.
            let mut maze = sample.maze();
            let middle = || (side / 4..side * 3 / 4).step_by(gap as usize);
            maze.starts = middle().flat_map(|y| middle().map(move |x| Point::new(x, y))).collect();
            maze.goals = maze
                .grid
                .points()
                .filter(|at| at.x % (side - 1) == 0 || at.y % (side - 1) == 0)
                .collect();
            maze.starts.iter().chain(&maze.goals).for_each(|&end| maze.grid.set_open(end, true));
            let style =
                RowStyle { wall: "#", open: ".", start: "S", goal: "G", ..RowStyle::DIGITS };
            let file = bench.file("maze.txt", mazes::text(&maze, &style))?;
            let peak = |moves| {
                let mut solve = bench.mazeway(&format!("solve --print steps --moves {moves}"))?;
                Ok(Figure::Number(
                    bench.peak_memory(solve.arg(&file))? as f64 / sample.cells() as f64,
                ))
            };
            [Moves::Octile, Moves::Eight].into_iter().map(peak).collect()
        },
    )
}

enum Map {
    Generated(Sample),
    /// A Moving AI map, with its scenario beside it.
    File(PathBuf),
}

type Query = (Point, Point);
type Batch = (Maze, Vec<Query>);

impl Map {
    /// Those in the folder that was named, or else generated ones of this size.
    fn all(bench: &Bench, side: u32) -> Result<Vec<Self>> {
        let Some(folder) = &bench.options.maps else {
            let families = [Rooms, Caves, Random(10), Random(30), Kruskal, Braided];
            return Ok(families.map(|family| Self::Generated(family.square(side))).into());
        };
        let entries = folder.read_dir().with_context(|| folder.display().to_string())?;
        let mut maps: Vec<_> = entries.flatten().map(|entry| entry.path()).collect();
        maps.retain(|map| map.with_added_extension("scen").is_file());
        ensure!(!maps.is_empty(), "{} has no NAME.map beside a NAME.map.scen", folder.display());
        maps.sort();
        Ok(maps.into_iter().map(Self::File).collect())
    }

    fn name(&self) -> String {
        match self {
            Self::Generated(sample) => sample.to_string(),
            Self::File(path) => path.file_stem().unwrap_or_default().display().to_string(),
        }
    }

    /// The map, and so many queries: evenly spaced in its scenario, or between seeded cells.
    fn load(&self, count: usize) -> Result<Batch> {
        match self {
            Self::Generated(sample) => {
                let maze = sample.maze();
                let joined = mazeway_solve::reach(&maze, &Rules::FOUR);
                let mut random = Pcg64::seed_from_u64(sample.seed);
                let any = || joined.point(random.next_u64() as usize % joined.bits().len());
                let mut cells = std::iter::repeat_with(any).filter(|&cell| joined.is_open(cell));
                let queries = (0..count).filter_map(|_| cells.next().zip(cells.next())).collect();
                Ok((maze, queries))
            }
            Self::File(path) => {
                let options = Options { ends: Ends::Given, ..Options::default() };
                let maze = mazeway_parse::read(File::open(path)?, &options)?.maze;
                let scenario = File::open(path.with_added_extension("scen"))?;
                let all = mazeway_parse::queries(scenario, (maze.width(), maze.height()))?;
                ensure!(!all.is_empty(), "the scenario has no queries");
                let picks = (0..count).map(|n| all[(2 * n + 1) * all.len() / (2 * count)]);
                Ok((maze, picks.map(|query| (query.from, query.to)).collect()))
            }
        }
    }
}

fn unprepared(bench: &Bench, (maze, queries): &Batch, rules: &Rules) -> Result<Vec<Figure>> {
    use pathfinding::prelude::{astar, bfs};

    let (setting_up, router) = bench.time(|| Router::new(maze, rules));
    let (ours, costs) = each(
        bench,
        queries,
        || router.searcher(),
        |searcher, from, to| {
            searcher.route(from, to).map(|route| (route.cost(), black_box(route.waypoints())).0)
        },
    );
    // It is too slow to be asked them all.
    let some: Vec<_> = queries.iter().copied().skip(10).step_by(20).collect();
    let (theirs, their_costs) = each(
        bench,
        &some,
        || (),
        |(), from, to| {
            if rules.moves != Moves::Octile {
                let path = bfs(&from, |&cell| maze.neighbours(cell, rules), |&cell| cell == to)?;
                return Some(path.len() as f64 - 1.0);
            }
            let found = astar(
                &from,
                |&cell| weighed(maze, cell),
                |&cell| weight(cell, to),
                |&cell| cell == to,
            );
            Some(found?.1 as f64 / WEIGHTS[0] as f64)
        },
    );
    agree(costs.into_iter().skip(10).step_by(20), their_costs)?;
    Ok([Figure::Time(setting_up)].into_iter().chain(Figure::race(ours, theirs)).collect())
}

fn beside_fast_paths(bench: &Bench, (maze, queries): &Batch) -> Result<Vec<Figure>> {
    let (our_preparing, router) = once(|| prepared(maze, &Rules::OCTILE));
    let (ours, costs) = every_cell(bench, &router, queries);
    let grid = &maze.grid;
    let (their_preparing, graph) = once(|| {
        let mut input = fast_paths::InputGraph::new();
        for from in (0..grid.bits().len()).filter(|&node| grid.bits().get(node)) {
            for (to, weight) in weighed(maze, grid.point(from)) {
                input.add_edge(from, grid.index(to), weight);
            }
        }
        input.freeze();
        fast_paths::prepare(&input)
    });
    let calculator = || fast_paths::create_calculator(&graph);
    let (theirs, their_costs) = each(bench, queries, calculator, |calculator, from, to| {
        let path = calculator.calc_path(&graph, grid.index(from), grid.index(to))?;
        Some(path.get_weight() as f64 / WEIGHTS[0] as f64)
    });
    agree(costs, their_costs)?;
    let races = [Figure::race(our_preparing, their_preparing), Figure::race(ours, theirs)];
    Ok(races.into_iter().flatten().collect())
}

fn commands(bench: &Bench, (maze, queries): &Batch) -> Result<Vec<Figure>> {
    let mut lines = String::new();
    queries.iter().try_for_each(|(from, to)| writeln!(lines, "{from} {to}"))?;
    let files =
        [bench.file("map", mazes::text(maze, &mazes::DIGITS))?, bench.file("queries", lines)?];
    let runs = vary(["none", "full", "auto"], [1, 2], |prepare, threads| {
        let words = format!("route --moves octile --prepare {prepare} --threads {threads}");
        Ok(Figure::Time(bench.time_process(bench.mazeway(&words)?.args(&files))?.0))
    });
    runs.into_iter().collect()
}

fn prepared(maze: &Maze, rules: &Rules) -> Router {
    let mut router = Router::new(maze, rules);
    router.prepare();
    router
}

fn every_cell(bench: &Bench, router: &Router, queries: &[Query]) -> (Duration, Vec<Option<f64>>) {
    each(
        bench,
        queries,
        || router.searcher(),
        |searcher, from, to| {
            searcher.route(from, to).map(|route| (route.cost(), black_box(route.cells())).0)
        },
    )
}

/// The mean time of a query, and their costs. Every run starts with a new searcher, which has
/// remembered nothing.
fn each<Searcher>(
    bench: &Bench,
    queries: &[Query],
    searcher: impl FnMut() -> Searcher,
    ask: impl Fn(&mut Searcher, Point, Point) -> Option<f64>,
) -> (Duration, Vec<Option<f64>>) {
    let ask_all = |it: &mut Searcher| queries.iter().map(|&(from, to)| ask(it, from, to)).collect();
    let (time, costs) = bench.time_with(searcher, ask_all);
    (time / queries.len() as u32, costs)
}

/// The time of a call that is too long to repeat.
fn once<T>(call: impl FnOnce() -> T) -> (Duration, T) {
    let (began, result) = (Instant::now(), call());
    (began.elapsed(), result)
}

fn agree(ours: impl IntoIterator<Item = Option<f64>>, theirs: Vec<Option<f64>>) -> Result<()> {
    for (ours, theirs) in ours.into_iter().zip(theirs) {
        let gap = (ours.unwrap_or(-1.0) - theirs.unwrap_or(-1.0)).abs();
        ensure!(gap < 1e-3, "Mazeway's cost is {ours:?}, and the peer's {theirs:?}");
    }
    Ok(())
}

fn weighed(maze: &Maze, from: Point) -> impl Iterator<Item = (Point, usize)> {
    maze.neighbours(from, &Rules::OCTILE).map(move |to| (to, weight(from, to)))
}

fn weight(from: Point, to: Point) -> usize {
    let (across, down) = (from.x.abs_diff(to.x) as usize, from.y.abs_diff(to.y) as usize);
    across.abs_diff(down) * WEIGHTS[0] + across.min(down) * WEIGHTS[1]
}
