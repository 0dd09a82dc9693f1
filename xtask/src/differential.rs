//! A long differential test of the fast searches against simple reference implementations.
//!
//! A seed makes a maze and a round of cases on it, each with its own rules or ends, and every engine
//! that applies answers each. Small mazes get most cases, as they cost less and have most of the
//! same edge cases.

use std::{collections::BTreeMap, fmt::Debug, panic::catch_unwind, time::Instant};

use anyhow::{Result, anyhow};
use indicatif::ProgressBar;
use mazeway_grid::{Maze, Moves, Rules, Search};
use mazeway_solve::{
    self as solve,
    testing::{self, Engine, Level, levels},
};
use mazeway_testkit::{
    Dice, check_routes, check_uniform_distances, check_weighted, puzzle, reference_components,
    reference_flood_fill, reference_reach,
};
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
    let (levels, progress, began) = (levels(), ProgressBar::new(options.cases), Instant::now());
    let (mut total, mut seeds) = (Tally::default(), options.seed..options.seed);
    while total.cases() < options.cases {
        let count = ((options.cases - total.cases()) / MOST_CASES).clamp(1, 5000);
        seeds = seeds.end..seeds.end + count as usize;
        let rounds = seeds.clone().into_par_iter().with_max_len(16).map(|seed| {
            catch_unwind(|| round(seed, &levels))
                .map_err(|_| anyhow!("a case failed; --seed {seed} --cases 1 repeats it"))
        });
        total = total.plus(rounds.try_reduce(Tally::default, |a, b| Ok(a.plus(b)))?);
        progress.set_position(total.cases());
    }
    progress.finish_and_clear();
    for ((question, engine), count) in &total.answers {
        println!("{count:>10}  answers: {question} {engine}");
    }
    for (kind, count) in &total.cases {
        println!("{count:>10}  cases: {kind}");
    }
    println!(
        "{} cases from {} seeds, at {} vector levels, in {:.0?}: all {} answers agree",
        total.cases(),
        seeds.end - options.seed,
        levels.len(),
        began.elapsed(),
        total.answers.values().sum::<u64>()
    );
    Ok(())
}

/// The most cases in a round.
const MOST_CASES: u64 = 400;

#[derive(Default)]
struct Tally {
    /// By kind.
    cases: BTreeMap<&'static str, u64>,
    /// How many answers were compared, by question and engine.
    answers: BTreeMap<(&'static str, &'static str), u64>,
}

impl Tally {
    fn cases(&self) -> u64 {
        self.cases.values().sum()
    }

    fn plus(mut self, other: Self) -> Self {
        for (kind, count) in other.cases {
            *self.cases.entry(kind).or_default() += count;
        }
        for (key, count) in other.answers {
            *self.answers.entry(key).or_default() += count;
        }
        self
    }

    fn count(&mut self, question: &'static str, engine: &'static str) {
        *self.answers.entry((question, engine)).or_default() += 1;
    }

    fn compare<T: PartialEq + Debug>(
        &mut self,
        key: (&'static str, &'static str),
        [fast, expected]: [&T; 2],
        case: impl Debug,
    ) {
        assert_eq!(fast, expected, "{key:?} in {case:?}");
        self.count(key.0, key.1);
    }
}

fn round(seed: usize, levels: &[Level]) -> Tally {
    let (dice, mut tally) = (&mut Dice::new(seed), Tally::default());
    let size = (1 + dice.below(16), 1 + dice.below(16));
    let mut maze = if dice.below(20) == 0 { dice.maze() } else { dice.maze_of(size) };
    let cases = (10_000 / maze.grid.bits().len() as u64).clamp(1, MOST_CASES / 4);
    let (kind, cases) = match dice.below(16) {
        0 | 1 => ("puzzle rules", puzzles(dice, &mut tally)),
        2..5 => ("costs", weighted(maze, cases.div_ceil(4), dice, levels, &mut tally)),
        choice @ 5..10 => {
            let (has_edits, has_costs) = (choice >= 8, dice.below(4) == 0);
            maze.costs = if has_costs { dice.costs(&maze) } else { None };
            let cases = if has_costs { cases } else { MOST_CASES.min(16 * cases) };
            check_routes(maze, cases, has_edits, dice, |question, index| {
                tally.count(question, index)
            });
            (if has_edits { "routes with edits" } else { "routes" }, cases)
        }
        _ => ("no costs", uniform(maze, cases, dice, levels, &mut tally)),
    };
    tally.cases.insert(kind, cases);
    tally
}

/// Returns the number of cases, which leaves out those that are too hard for the naive search.
fn puzzles(dice: &mut Dice, tally: &mut Tally) -> u64 {
    let mut cases = 0;
    for _ in 0..8 {
        let has_many_keys = dice.below(200) == 0;
        let make = if has_many_keys { puzzle::random::many_keys } else { puzzle::random::case };
        let (case, most_walks) = (make(dice), if has_many_keys { 2500 } else { 100 });
        let _witness = case.witness();
        if puzzle::check_searches(&case, most_walks, dice).is_some() {
            tally.count("puzzle paths and distances", if has_many_keys { "keys" } else { "" });
            cases += 1;
            if !has_many_keys && dice.below(16) == 0 && puzzle::check_counts(&case).is_some() {
                tally.count("puzzle counts", "");
            }
        }
    }
    cases
}

fn weighted(
    mut maze: Maze,
    cases: u64,
    dice: &mut Dice,
    levels: &[Level],
    tally: &mut Tally,
) -> u64 {
    for _ in 0..cases {
        maze.costs = dice.costs(&maze);
        let rules = Rules { moves: dice.pick(&Moves::ALL), ..dice.rules() };
        check_weighted(&maze, &rules, dice.pick(levels), |question, engine| {
            tally.count(question, engine)
        });
        dice.move_ends(&mut maze);
    }
    cases
}

fn uniform(
    mut maze: Maze,
    cases: u64,
    dice: &mut Dice,
    levels: &[Level],
    tally: &mut Tally,
) -> u64 {
    for _ in 0..cases {
        let (rules, level) = (dice.rules(), dice.pick(levels));
        match dice.below(16) {
            0 => {
                let fast = testing::count_components(level, &maze, &rules);
                let expected = reference_components(&maze, &rules);
                tally.compare(("regions", ""), [&fast, &expected], (&maze, rules, level));
            }
            1 | 2 => flood_fills(&maze, &rules, level, tally),
            3 | 4 => check_uniform_distances(&maze, &rules, level, |question, engine| {
                tally.count(question, engine)
            }),
            5..9 => paths(&maze, &rules, Search::Dfs, level, tally),
            _ => paths(&maze, &rules, Search::Bfs, level, tally),
        }
        dice.move_ends(&mut maze);
    }
    cases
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
