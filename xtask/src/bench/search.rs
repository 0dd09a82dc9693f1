//! Benchmarks of a single search, compared with the baseline and the `pathfinding` crate.

use std::{fmt, time::Duration};

use anyhow::{Result, ensure};
use baseline::{Job, Outcome};
use mazeway_grid::{Corners, Maze, Path, Point, Rules, Search};

use super::{
    Bench, Figure,
    mazes::{self, Ends, Family, Family::*, Sample, named},
};

pub(super) fn run(bench: &Bench) -> Result<()> {
    let side = bench.side();
    let families = Family::ALL.map(|family| family.square(side));
    for method in [BFS4, BFS8, DFS4] {
        race(bench, (method.name, "Every family, from corner to corner."), families, &[method])?;
    }
    let usual = &[BFS4, BFS8, DFS4];
    let few = [Random(25), Kruskal, Backtracker].map(|family| family.square(side));

    let seeds = vary(few, [2, 3], |sample, seed| Sample { seed, ..sample });
    race(bench, ("seeds", "Other seeds."), seeds, usual)?;

    let sides = bench.quick_or(&[31, 500][..], &[31, 500, 1023, 4095, 16383]);
    let sizes = vary([Open, Random(25), Backtracker], sides, |family, &side| family.square(side));
    race(bench, ("sizes", "Small to very large."), sizes, usual)?;

    let long = bench.quick_or(300_001, 5_000_001);
    let mut shapes = vec![Open.sized(long, 1), Open.sized(1, long)];
    let oblongs = [(3, long), (long, 3), (2 * side + 1, side / 2), (side / 2, 2 * side + 1)];
    shapes.extend(vary([Random(10), Kruskal], oblongs, |family, (w, h)| family.sized(w, h)));
    race(bench, ("shapes", "Rows, columns, strips and oblongs."), shapes, usual)?;

    let sides = [(side * 11 / 5, side * 9 / 16), (side * 3 / 5, side * 12 / 7)];
    let cluttered = [Rooms, Caves, Random(28), Random(33), Random(38)];
    let oblongs = vary(cluttered, sides, |family, (w, h)| family.sized(w, h));
    race(bench, ("oblongs", "Ends that are not on a diagonal."), oblongs, &[BFS4, BFS8])?;

    let densities = [2, 10, 30, 40, 55].map(|percent| Random(percent).square(side));
    race(bench, ("densities", "Random walls, from few to many."), densities, usual)?;

    let edges = [(side + 1, false), (side, true), (side + 1, true)];
    let borders =
        vary(few, edges, |few, (side, border)| Sample { border, ..few.family.square(side) });
    race(bench, ("borders", "Even sides, and a wall all round."), borders, usual)?;

    let ends = [Ends::Inside, Ends::Close, Ends::ShutStart, Ends::ShutGoal, Ends::Several];
    let families = [Open, Random(25), Kruskal];
    let ends = vary(families, ends, |family, ends| Sample { ends, ..family.square(side) });
    race(bench, ("ends", "Ends anywhere, close together, shut in or several."), ends, usual)?;

    let mixed = [Open, Random(25), Caves, Kruskal, Diagonal].map(|family| family.square(side));
    race(bench, ("rules", "The other corner rules and orders."), mixed, &OTHER_METHODS)?;

    let rows = Family::ALL.map(|family| family.square(bench.quick_or(511, 1023)));
    bench.table(
        ("pathfinding", "A shortest path of four moves, as a library call."),
        &["Mazeway", "flat", "speedup", "pathfinding BFS", "speedup", "pathfinding A*", "speedup"],
        named(rows),
        |sample| compare_with_pathfinding(bench, &sample.maze()),
    )
}

/// A search and its rules.
#[derive(Clone, Copy)]
pub(super) struct Method {
    name: &'static str,
    pub(super) search: Search,
    rules: Rules,
    order: &'static str,
}

pub(super) const BFS4: Method =
    Method { name: "bfs4", search: Search::Bfs, rules: Rules::FOUR, order: "D,L,R,U" };
pub(super) const BFS8: Method = Method { name: "bfs8", rules: Rules::EIGHT, ..BFS4 };
pub(super) const DFS4: Method =
    Method { name: "dfs4", search: Search::Dfs, order: "D,L,U,R", ..BFS4 };

const OTHER_METHODS: [Method; 6] = [
    Method { name: "bfs8 cut", rules: Rules::EIGHT.with_corners(Corners::Cut), ..BFS4 },
    Method { name: "bfs8 avoid", rules: Rules::EIGHT.with_corners(Corners::Avoid), ..BFS4 },
    Method { name: "bfs4 U,R,D,L", order: "U,R,D,L", ..BFS4 },
    Method { name: "dfs4 U,R,L,D", order: "U,R,L,D", ..DFS4 },
    Method { name: "dfs8", rules: Rules::EIGHT, ..DFS4 },
    Method { name: "dfs8 avoid", rules: Rules::EIGHT.with_corners(Corners::Avoid), ..DFS4 },
];

impl Method {
    pub(super) fn rules(&self) -> Rules {
        Rules { order: self.order.parse().expect("the order is valid"), ..self.rules }
    }

    /// The flags that ask for this search, between the maze's ends.
    pub(super) fn flags(&self, maze: &Maze) -> Vec<String> {
        let Self { search, rules: Rules { moves, corners, .. }, order, .. } = self;
        let mut flags = format!("--search {search} --moves {moves} --order {order}");
        if let Some(corners) = corners {
            flags += &format!(" --corners {corners}");
        }
        flags.extend(maze.starts.iter().map(|start| format!(" --from {start}")));
        flags.extend(maze.goals.iter().map(|goal| format!(" --to {goal}")));
        flags.split(' ').map(String::from).collect()
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

/// Applies `combine` to every pair in the Cartesian product.
pub(super) fn vary<A: Copy, B, T>(
    firsts: impl IntoIterator<Item = A>,
    seconds: impl IntoIterator<Item = B> + Copy,
    combine: impl Fn(A, B) -> T + Copy,
) -> Vec<T> {
    let pairs = |first| seconds.into_iter().map(move |second| combine(first, second));
    firsts.into_iter().flat_map(pairs).collect()
}

fn race(
    bench: &Bench,
    (name, about): (&str, &str),
    samples: impl IntoIterator<Item = Sample>,
    methods: &[Method],
) -> Result<()> {
    let rows = vary(samples, methods, |sample, how| (format!("{sample} {how}"), (sample, how)));
    bench.table(
        (name, &format!("{about} As a library call, and as a process from file to printed moves.")),
        &["call", "flat", "speedup", "process", "flat", "speedup", "ns a cell", "moves"],
        rows,
        |(sample, method)| {
            let maze = sample.maze();
            let (call, flat_call, steps) = calls(bench, &maze, method)?;
            let (process, flat_process) = processes(bench, &maze, method)?;
            let mut figures = Figure::race(call, flat_call);
            figures.extend(Figure::race(process, flat_process));
            figures.push(Figure::Number(process.as_nanos() as f64 / sample.cells() as f64));
            figures.push(Figure::Text(steps.map_or("no path".into(), |steps| steps.to_string())));
            Ok(figures)
        },
    )
}

/// The times of Mazeway and the baseline, each from its own grid, and the length of their path.
fn calls(bench: &Bench, maze: &Maze, method: &Method) -> Result<(Duration, Duration, Option<u64>)> {
    let (rules, flat) = (method.rules(), mazes::flat(maze));
    let (ours, path) = bench.time(|| mazeway_solve::path(maze, &rules, method.search));
    let job = Job::Path(method.search, &maze.goals);
    let (theirs, outcome) =
        bench.time_with(|| flat.clone(), |flat| flat.answer(&rules, &maze.starts, job));
    let moves = path.as_ref().map(|path| path.moves().collect());
    ensure!(outcome == Outcome::Moves(moves), "the library's path is not the baseline's");
    Ok((ours, theirs, path.as_ref().map(Path::steps)))
}

fn processes(bench: &Bench, maze: &Maze, method: &Method) -> Result<(Duration, Duration)> {
    let file = bench.file("maze.txt", mazes::text(maze, &mazes::DIGITS))?;
    let time = |mut command: std::process::Command| {
        bench.time_process(command.arg(&file).args(method.flags(maze)))
    };
    let (ours, printed) = time(bench.mazeway("solve --print moves")?)?;
    let (theirs, wanted) = time(bench.program("xtask", "flat")?)?;
    ensure!(printed == wanted, "the command line's path is not the baseline's");
    Ok((ours, theirs))
}

fn compare_with_pathfinding(bench: &Bench, maze: &Maze) -> Result<Vec<Figure>> {
    use pathfinding::prelude::{astar, bfs};

    let (ours, flat, steps) = calls(bench, maze, &BFS4)?;
    let (start, goal) = (maze.starts[0], maze.goals[0]);
    let neighbours = |&cell: &Point| maze.neighbours(cell, &Rules::FOUR);
    let by_bfs = bench.time(|| bfs(&start, neighbours, |&cell| cell == goal));
    let by_astar = bench.time(|| {
        let heuristic = |cell: &Point| cell.x.abs_diff(goal.x) + cell.y.abs_diff(goal.y);
        let moves = |&cell: &Point| maze.neighbours(cell, &Rules::FOUR).map(|next| (next, 1));
        astar(&start, moves, heuristic, |&cell| cell == goal).map(|(cells, _)| cells)
    });
    let mut figures = Figure::race(ours, flat);
    for (theirs, cells) in [by_bfs, by_astar] {
        ensure!(cells.map(|cells| cells.len() as u64 - 1) == steps, "the lengths differ");
        figures.extend([Figure::Time(theirs), Figure::speedup(ours, theirs)]);
    }
    Ok(figures)
}
