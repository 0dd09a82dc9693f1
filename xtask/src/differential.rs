//! A long differential test of the fast searches against simple reference implementations.
//!
//! A seed makes a maze and a round of cases on it, each one question with its own rules and ends.
//! Small mazes get more cases than large ones, as they cost less and have the same edge cases.

use std::{collections::BTreeMap, fmt::Debug, panic::catch_unwind};

use anyhow::{Result, anyhow};
use indicatif::ProgressBar;
use mazeway_grid::{Maze, Moves, Path, Point, Rules, Search};
use mazeway_solve::{
    self as solve,
    route::{Limits, Router},
    testing::{self, Engine, Level, levels},
};
use mazeway_testkit::{
    Dice, check_weighted, reference_components, reference_flood_fill, reference_reach,
};
use pathfinding::prelude::dijkstra_all;
use rayon::prelude::*;

#[derive(clap::Args)]
pub(crate) struct Options {
    /// Run at least this many cases.
    #[arg(long, default_value_t = 10_000_000)]
    cases: u64,
    /// The seed of the first maze. Later mazes use consecutive seeds.
    #[arg(long, default_value_t = 0)]
    seed: usize,
}

pub(crate) fn run(options: &Options) -> Result<()> {
    let (levels, progress) = (levels(), ProgressBar::new(options.cases));
    let (mut total, mut seeds) = (Tally::default(), options.seed..options.seed);
    while total.cases < options.cases {
        seeds =
            seeds.end..seeds.end + ((options.cases - total.cases) / 100).clamp(1, 1000) as usize;
        let rounds = seeds.clone().into_par_iter().map(|seed| {
            catch_unwind(|| round(seed, &levels))
                .map_err(|_| anyhow!("a case failed; --seed {seed} --cases 1 repeats it"))
        });
        total = total.plus(rounds.try_reduce(Tally::default, |a, b| Ok(a.plus(b)))?);
        progress.set_position(total.cases);
    }
    progress.finish_and_clear();
    for ((question, engine), count) in &total.answers {
        println!("{count:>10}  {question} {engine}");
    }
    println!(
        "{} cases on {} mazes, at {} vector levels: all {} answers agree",
        total.cases,
        seeds.end - options.seed,
        levels.len(),
        total.answers.values().sum::<u64>()
    );
    Ok(())
}

#[derive(Default)]
struct Tally {
    cases: u64,
    /// How many answers were compared, by question and engine.
    answers: BTreeMap<(&'static str, &'static str), u64>,
}

impl Tally {
    fn plus(mut self, other: Self) -> Self {
        self.cases += other.cases;
        for (key, count) in other.answers {
            *self.answers.entry(key).or_default() += count;
        }
        self
    }

    fn compare<T: PartialEq + Debug>(
        &mut self,
        key: (&'static str, &'static str),
        [fast, expected]: [&T; 2],
        case: impl Debug,
    ) {
        assert_eq!(fast, expected, "{key:?} in {case:?}");
        *self.answers.entry(key).or_default() += 1;
    }
}

fn round(seed: usize, levels: &[Level]) -> Tally {
    let mut dice = Dice::new(seed);
    let mut maze = dice.maze();
    let cases = (50_000 / maze.grid.bits().len() as u64).clamp(4, 100);
    let mut tally = Tally { cases, ..Tally::default() };
    if dice.below(8) == 0 {
        routes(&maze, &mut dice, &mut tally);
        return tally;
    }
    if dice.below(8) == 0 {
        return weighted(maze, &mut dice, levels, cases.div_ceil(8));
    }
    for _ in 0..cases {
        let (rules, level) = (dice.rules(), dice.pick(levels));
        match dice.below(16) {
            0 => {
                let fast = testing::count_components(level, &maze, &rules);
                let expected = reference_components(&maze, &rules);
                tally.compare(("regions", ""), [&fast, &expected], (&maze, rules, level));
            }
            1 | 2 => flood_fills(&maze, &rules, level, &mut tally),
            3..7 => paths(&maze, &rules, Search::Dfs, level, &mut tally),
            _ => paths(&maze, &rules, Search::Bfs, level, &mut tally),
        }
        dice.move_ends(&mut maze);
    }
    tally
}

/// Cases with costs. Each asks many questions, so there are fewer.
fn weighted(mut maze: Maze, dice: &mut Dice, levels: &[Level], cases: u64) -> Tally {
    let mut tally = Tally { cases, ..Tally::default() };
    for _ in 0..cases {
        maze.costs = dice.costs(&maze);
        let rules = Rules { moves: dice.pick(&Moves::ALL), ..dice.rules() };
        check_weighted(&maze, &rules, dice.pick(levels), |question, engine| {
            *tally.answers.entry((question, engine)).or_default() += 1;
        });
        dice.move_ends(&mut maze);
    }
    tally
}

fn flood_fills(maze: &Maze, rules: &Rules, level: Level, tally: &mut Tally) {
    let (expected, case) = (reference_flood_fill(maze, rules), (maze, rules, level));
    for engine in Engine::ALL {
        if let Ok(fast) = engine.flood_fill(level, maze, rules) {
            tally.compare(("flood fill", engine.name()), [&fast, &expected], case);
        }
    }
    let fast = (solve::reach(maze, rules), solve::farthest(maze, rules));
    tally.compare(("reach and farthest", ""), [&fast, &reference_reach(maze, rules)], case);
}

fn paths(maze: &Maze, rules: &Rules, search: Search, level: Level, tally: &mut Tally) {
    let (expected, case) = (solve::trace(maze, rules, search, |_| {}), (maze, rules, level));
    for engine in Engine::ALL {
        if let Ok(fast) = engine.path(level, maze, rules, search) {
            tally.compare((search.name(), engine.name()), [&fast, &expected], case);
        }
    }
    tally.compare(("reachable", ""), [&solve::reachable(maze, rules), &expected.is_some()], case);
}

/// Compares a router's answers from one start, with or without an index, with Dijkstra's algorithm.
fn routes(maze: &Maze, dice: &mut Dice, tally: &mut Tally) {
    let rules = &Rules { moves: dice.pick(&Moves::ALL), ..dice.rules() };
    // A convergent of √2, which tells apart the costs of any two paths in mazes of this size.
    let weights = if rules.moves == Moves::Octile { [470_832_u64, 665_857] } else { [1, 1] };
    let successors = |&from: &Point| {
        let weight = move |to: Point| weights[usize::from(to.x != from.x && to.y != from.y)];
        maze.neighbours(from, rules).map(move |to| (to, weight(to)))
    };
    let start = maze.starts[0];
    let mut costs = dijkstra_all(&start, |from| successors(from).filter(|_| maze.is_open(start)));
    costs.extend(maze.is_open(start).then_some((start, (start, 0))));

    let (mut router, full) = (Router::new(maze, rules), Limits::default());
    let work = dice.below(1000 * maze.grid.open_count() as u32 + 1).into();
    let limits = [Limits { work, ..full }, Limits { label_entries: 0, ..full }, full];
    if dice.below(3) != 0 {
        router.prepare_within(dice.pick(&limits));
    }
    let mut searcher = router.searcher();
    for _ in 0..tally.cases {
        let goal = Point::new(dice.below(maze.width()), dice.below(maze.height()));
        let case = (maze, rules, start, goal);
        let expected = costs.get(&goal).map(|&(_, cost)| (start, goal, Some(cost)));
        let ends_and_cost = |path: Path| {
            let steps = path.cells().zip(path.cells().skip(1));
            let legal =
                steps.map(|(from, to)| Some(successors(&from).find(|next| next.0 == to)?.1));
            (path.start(), path.end(), legal.sum())
        };
        let cost = searcher.cost(start, goal);
        let route = searcher.route(start, goal);
        assert_eq!(route.as_ref().map(|route| route.cost()), cost, "{case:?}");
        let fast = route.map(|route| ends_and_cost(route.to_path()));
        tally.compare(("route", router.preparation().name()), [&fast, &expected], case);

        let single = Maze { starts: vec![start], goals: vec![goal], ..maze.clone() };
        let fast = solve::route::cheapest_path(&single, rules).map(ends_and_cost);
        tally.compare(("cheapest path", ""), [&fast, &expected], case);
    }
}
