//! The engine for puzzle rules: each kind of rule at a large size, many keys, and refusals.

use anyhow::Result;
use mazeway_generate::{Algorithm, Recipe};
use mazeway_grid::{Grid, Layer, Maze, Point, Rules, Search, Symbols};
use mazeway_solve::puzzle::{Board, Puzzle, PuzzleRules};
use mazeway_testkit::Dice;

use super::{Bench, Figure, mazes::named};

const KEYS: &str = "cells = [{symbols = 'a-z', key = true}, {symbols = 'A-Z', door = true}]";
const DIGITS: &str =
    "cells = [{symbols = '1', cost = 1}, {symbols = '5', cost = 5}, {symbols = '9', cost = 9}]";

/// A name, the side, the levels, the symbols to scatter, and the rules.
type Row = (&'static str, u32, u32, &'static str, &'static str);

#[rustfmt::skip]
const RULES: [Row; 15] = [
    ("break 10 walls", 1000, 1, ".....###", "counters.k = {max = 10, spent_on = 'walls'}"),
    ("break 200 walls", 1000, 1, ".....###", "counters.k = {max = 200, spent_on = 'walls'}"),
    ("break 10^9 walls", 1000, 1, ".....###", "counters.k = {max = 1000000000, spent_on = 'walls'}"),
    ("fire", 1000, 1, "...#", "cells = [{symbols = 'F', hazard = true}]"),
    ("levels", 100, 100, "...##", ""),
    ("knight", 1000, 1, ".", "moves = [{to = 'knight'}]"),
    ("30 knight's moves", 200, 1, "...#", "moves = [{to = 'straight'}, {to = 'knight', spends = 'k'}]\ncounters.k.max = 30"),
    ("wrap", 1000, 1, "...#", "wrap = true\nmoves = [{to = 'R,D,L'}]"),
    ("fewest turns", 1000, 1, "...#", "fewest_turns = true"),
    ("turn counter", 100, 1, ".........#", "counters.k = {max = 10, spent_on = 'turns'}"),
    ("free steps, jumps within 2", 1000, 1, ".##", "moves = [{to = 'straight', cost = 0}, {within = 2}]"),
    ("optional portals", 2000, 1, "abcdefghijklmnopqrstuvwxyz########", "cells = [{symbols = 'a-z', portal = 'optional'}]"),
    ("slides", 1000, 1, ".......#", "moves = [{to = 'straight', length = 'slide', per_cell = true}]"),
    ("costs", 1000, 1, "159", DIGITS),
    ("4 to 10 in a row", 141, 1, "159", "u_turns = false\nmin_straight = 4\nmax_straight = 10\ncells = [{symbols = '9', cost = 9}]"),
];

#[rustfmt::skip]
const REFUSALS: [Row; 5] = [
    ("a million moves", 100, 1, ".", "exact_moves = 1000000"),
    ("a million moves with costs", 100, 1, ".5", "exact_moves = 1000000\ncells = [{symbols = '5', cost = 5}]"),
    ("keys with turns", 81, 1, "..........abcdefghijklmnopqrstuvwxyz", "all_keys = true\nturn_cost = 1\ncells = [{symbols = 'a-z', key = true}]"),
    ("a long simple path", 31, 1, ".........#", "simple = true\nexact_moves = 800"),
    ("walls and turns", 1000, 1, "..#", "counters = {a = {max = 30, spent_on = 'walls'}, b = {max = 30, spent_on = 'turns'}}"),
];

pub(super) fn run(bench: &Bench) -> Result<()> {
    let columns = ["answer", "cost", "path"];
    for (table, rows) in [
        (("rules", "Corner to corner among random cells, from symbols to answer."), &RULES[..]),
        (("refusals", "Puzzles with too many states."), &REFUSALS),
    ] {
        bench.table(table, &columns, rows.iter().map(|row| (row.0, row)), |row| {
            let &(_, side, levels, symbols, rules) = row;
            measure(bench, &scatter(side, levels, symbols), levels, rules)
        })?;
    }
    for (name, goal) in [("exit", ""), ("all-keys", "all_keys = true")] {
        let about =
            "An 81×81 maze with 26 keys and doors: the slowest of 8, and how many are refused.";
        bench.table((name, about), &["time", "refused"], named(Algorithm::ALL), |algorithm| {
            let rules = toml::from_str(&format!("{goal}\n{KEYS}"))?;
            let runs = (0..bench.quick_or(3, 8)).map(|seed| {
                let cells = locked_maze(algorithm, seed)?;
                let (maze, symbols) = read(&cells);
                let start = std::time::Instant::now();
                let is_refused =
                    puzzle(&maze, &symbols, 1, &rules)?.cost(&maze.starts, &maze.goals).is_err();
                Ok((start.elapsed(), is_refused))
            });
            let runs = runs.collect::<Result<Vec<_>>>()?;
            let refused = runs.iter().filter(|run| run.1).count().to_string();
            Ok(vec![
                Figure::Time(runs.iter().map(|run| run.0).max().unwrap_or_default()),
                Figure::Text(refused),
            ])
        })?;
    }
    Ok(())
}

fn measure(bench: &Bench, cells: &Layer<u8>, levels: u32, rules: &str) -> Result<Vec<Figure>> {
    let ((maze, symbols), rules) = (read(cells), toml::from_str(rules)?);
    let (starts, goals) = (&maze.starts, &maze.goals);
    let puzzle = || puzzle(&maze, &symbols, levels, &rules);
    let (cost_time, cost) = bench.time(|| anyhow::Ok(puzzle()?.cost(starts, goals)));
    let (answer, path_time) = match cost? {
        Ok(cost) => {
            let time = bench.time(|| anyhow::Ok(puzzle()?.path(starts, goals, Search::Cheapest))).0;
            (cost.map_or("no path".into(), |cost| cost.to_string()), Figure::Time(time))
        }
        Err(_) => ("refused".into(), Figure::Text(String::new())),
    };
    Ok(vec![Figure::Text(answer), Figure::Time(cost_time), path_time])
}

fn puzzle(maze: &Maze, symbols: &Symbols, levels: u32, rules: &PuzzleRules) -> Result<Puzzle> {
    Ok(Puzzle::new(
        Board { maze, symbols: Some(symbols), levels, numbers: &[] },
        &Rules::FOUR,
        rules,
    )?)
}

/// A maze whose walls are `#`, from its first open cell to its last.
fn read(cells: &Layer<u8>) -> (Maze, Symbols) {
    let grid = Grid::from_fn(cells.width(), cells.height(), |cell| cells.get(cell) != Some(&b'#'));
    let open: Vec<_> = grid.points().filter(|&cell| grid.is_open(cell)).collect();
    let legend = (0..128_u8).map(|byte| char::from(byte).into()).collect();
    (
        Maze::new(grid, open[0], open[open.len() - 1]),
        Symbols { cells: cells.map(|&byte| byte.into()), legend },
    )
}

/// Random symbols, with floor round the two ends and an `F` in the top right corner.
fn scatter(side: u32, levels: u32, symbols: &str) -> Layer<u8> {
    let (mut dice, height) = (Dice::new(1), side * levels);
    Layer::from_fn(side, height, |Point { x, y }| match () {
        _ if (x + y).min(side + height - 2 - x - y) < 6 => b'.',
        _ if (x, y) == (side - 1, 0) => b'F',
        _ => dice.pick(symbols.as_bytes()),
    })
}

/// A generated maze with doors in random cells. Each key lies where it can be reached before its door.
fn locked_maze(algorithm: Algorithm, seed: u64) -> Result<Layer<u8>> {
    let grid = Recipe::new(algorithm, 81, 81, seed).generate()?.grid;
    let mut cells = Layer::from_fn(81, 81, |cell| if grid.is_open(cell) { b'.' } else { b'#' });
    let (mut maze, mut dice) = (read(&cells).0, Dice::new(seed as usize));
    let mut place = |symbol: u8, maze: &Maze| {
        let reach = mazeway_solve::reach(maze, &Rules::FOUR);
        let is_free = |&cell: &Point| reach.is_open(cell) && cells.get(cell) == Some(&b'.');
        let cell = dice.pick(&reach.points().filter(is_free).collect::<Vec<_>>());
        cells.values_mut()[reach.index(cell)] = symbol;
        cell
    };
    let mut doors: Vec<_> = (b'A'..=b'Z').map(|door| (door, place(door, &maze))).collect();
    doors.iter().for_each(|&(_, cell)| maze.grid.set_open(cell, false));
    while !doors.is_empty() {
        let reach = mazeway_solve::reach(&maze, &Rules::FOUR);
        let is_next =
            |cell: Point| Rules::FOUR.directions().iter().any(|&way| reach.is_open(cell.step(way)));
        let (door, cell) = doors.remove(doors.iter().position(|door| is_next(door.1)).unwrap_or(0));
        place(door.to_ascii_lowercase(), &maze);
        maze.grid.set_open(cell, true);
    }
    Ok(cells)
}
