//! The engine for puzzle rules.

mod examples;
mod fast_paths;
mod limits;
mod naive;
mod properties;
mod random;

use mazeway_grid::{Grid, Layer, Maze, Point, Rules, Symbols};
use mazeway_solve::puzzle::{Board, Puzzle, PuzzleRules};

/// A maze of one character a cell, with `#` for a wall, and its rules.
#[derive(Clone, Debug)]
struct Case {
    rows: Vec<String>,
    levels: u32,
    /// Its grid has the walls, and any walls between cells.
    maze: Maze,
    base: Rules,
    rules: PuzzleRules,
}

impl Case {
    /// From rows between slashes and rules in TOML. It runs from `@` to `$`.
    fn new(rows: &str, rules: &str) -> Self {
        let rows: Vec<String> = rows.split('/').map(String::from).collect();
        let symbol = |cell: Point| rows[cell.y as usize].as_bytes()[cell.x as usize];
        let grid =
            Grid::from_fn(rows[0].len() as u32, rows.len() as u32, |cell| symbol(cell) != b'#');
        let find = |wanted| grid.points().filter(|&cell| symbol(cell) == wanted).collect();
        let maze =
            Maze { starts: find(b'@'), goals: find(b'$'), ..Maze::without_ends(grid.clone()) };
        Self { rows, levels: 1, maze, base: Rules::FOUR, rules: toml::from_str(rules).unwrap() }
    }

    fn try_puzzle(&self) -> Result<Puzzle, mazeway_grid::InputError> {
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

    fn puzzle(&self) -> Puzzle {
        self.try_puzzle().unwrap_or_else(|error| panic!("{error}\n{self:?}"))
    }

    fn cost(&self) -> Option<f64> {
        self.puzzle().cost(&self.maze.starts, &self.maze.goals).unwrap().map(|cost| cost.value())
    }
}
