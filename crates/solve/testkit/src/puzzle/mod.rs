//! Seeded puzzles, and checks of the engine for puzzle rules against a naive search.

mod checks;
mod naive;
pub mod random;

use mazeway_grid::{Grid, Layer, Maze, Point, Rules, Symbols};
use mazeway_solve::puzzle::{Board, Puzzle, PuzzleRules};

pub use checks::{check_counts, check_searches};

/// A maze of one character a cell, with `#` for a wall, and its rules.
#[derive(Clone, Debug)]
pub struct Case {
    /// The symbols, with the levels one under another.
    pub rows: Vec<String>,
    /// The number of levels.
    pub levels: u32,
    /// Its grid has the walls, and any walls between cells.
    pub maze: Maze,
    /// The moves, unless the rules name their own.
    pub base: Rules,
    /// The puzzle rules.
    pub rules: PuzzleRules,
}

impl Case {
    /// From rows between slashes and rules in TOML. It runs from `@` to `$`.
    pub fn new(rows: &str, rules: &str) -> Self {
        let rows: Vec<String> = rows.split('/').map(String::from).collect();
        let symbol = |cell: Point| rows[cell.y as usize].as_bytes()[cell.x as usize];
        let grid =
            Grid::from_fn(rows[0].len() as u32, rows.len() as u32, |cell| symbol(cell) != b'#');
        let find = |wanted| grid.points().filter(|&cell| symbol(cell) == wanted).collect();
        let maze =
            Maze { starts: find(b'@'), goals: find(b'$'), ..Maze::without_ends(grid.clone()) };
        Self { rows, levels: 1, maze, base: Rules::FOUR, rules: toml::from_str(rules).unwrap() }
    }

    /// The puzzle, or what is wrong with its rules.
    pub fn try_puzzle(&self) -> Result<Puzzle, mazeway_grid::InputError> {
        let cells = self.rows.concat().bytes().map(u32::from).collect();
        let legend = (0..128_u8).map(|byte| char::from(byte).into()).collect();
        let symbols = Symbols { cells: Layer::new(self.maze.width(), cells), legend };
        let numbers = [("huge".into(), 1_000_000_000)];
        let board = Board {
            maze: &self.maze,
            symbols: Some(&symbols),
            levels: self.levels,
            numbers: &numbers,
        };
        Puzzle::new(board, &self.base, &self.rules)
    }

    /// The puzzle, whose rules must be valid.
    pub fn puzzle(&self) -> Puzzle {
        self.try_puzzle().unwrap_or_else(|error| panic!("{error}\n{self:?}"))
    }

    /// A guard that prints the case if a check fails while it lives.
    pub fn witness(&self) -> impl Drop {
        struct Witness<'a>(&'a Case);

        impl Drop for Witness<'_> {
            fn drop(&mut self) {
                if std::thread::panicking() {
                    eprintln!("{:?}", self.0);
                }
            }
        }

        Witness(self)
    }

    /// The cost of a cheapest path, by the engine under test.
    pub fn cost(&self) -> Option<f64> {
        self.puzzle().cost(&self.maze.starts, &self.maze.goals).unwrap().map(|cost| cost.value())
    }
}
