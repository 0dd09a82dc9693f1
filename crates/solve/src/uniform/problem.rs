//! What every engine is given.

use std::borrow::Cow;

use fearless_simd::Level;
use mazeway_grid::{Corners, Grid, Maze, Point, Rules};

/// A search in the grid's own coordinates. Every end is an open cell.
#[derive(Clone)]
pub(crate) struct UniformProblem<'a> {
    pub(crate) grid: &'a Grid,
    pub(crate) rules: Rules,
    pub(crate) starts: Cow<'a, [Point]>,
    pub(crate) goals: Cow<'a, [Point]>,
    /// The vector instructions to use.
    pub(crate) level: Level,
}

/// An engine's refusal of a maze that does not suit it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Declined;

/// All that a search from the starts reaches.
pub(crate) struct Spread {
    pub(crate) reached: Grid,
    /// The most moves from a reached cell to its nearest start.
    pub(crate) distance: u64,
}

impl<'a> UniformProblem<'a> {
    pub(crate) fn new(maze: &'a Maze, rules: &Rules, level: Level) -> Self {
        let places = |ends: &'a [Point]| {
            if maze.frame.pitch() == 1 && ends.iter().all(|&end| maze.is_open(end)) {
                return Cow::Borrowed(ends);
            }
            maze.open_positions(ends).collect()
        };
        let (starts, goals) = (places(&maze.starts), places(&maze.goals));
        Self { grid: &maze.grid, rules: maze.frame.grid_rules(rules), starts, goals, level }
    }

    /// The start and the goal, if there is just one of each.
    pub(crate) fn lone_ends(&self) -> Option<(Point, Point)> {
        match (&*self.starts, &*self.goals) {
            (&[start], &[goal]) => Some((start, goal)),
            _ => None,
        }
    }

    /// Whether the grid would fill too little of each tile or word.
    pub(crate) fn is_thin(&self) -> bool {
        self.grid.width().min(self.grid.height()) < 12
    }

    /// Whether the grid is thin and better turned on its side.
    pub(crate) fn is_tall_and_thin(&self) -> bool {
        self.is_thin() && self.grid.height() > 64
    }

    /// The corner rule, if there are diagonal moves.
    pub(crate) fn diagonals(&self) -> Option<Corners> {
        self.rules.has_diagonals().then_some(self.rules.corner_rule())
    }

    /// Whether cells that touch only at a corner are joined. Under every other rule a diagonal
    /// move can be made as two straight ones, so it joins nothing new.
    pub(crate) fn joins_corners(&self) -> bool {
        self.diagonals() == Some(Corners::Squeeze)
    }
}

/// Compiles `$body` once for each move rule, with `$diagonals` as a constant `Option<Corners>`.
macro_rules! for_each_rule {
    ($problem:expr, $diagonals:ident => $body:expr) => {
        for_each_rule!($problem, $diagonals => $body, for Squeeze Cut Avoid)
    };
    ($problem:expr, $diagonals:ident => $body:expr, for $($corners:ident)+) => {
        match $problem.diagonals() {
            None => {
                let $diagonals: Option<mazeway_grid::Corners> = None;
                $body
            }
            $(Some(mazeway_grid::Corners::$corners) => {
                let $diagonals = Some(mazeway_grid::Corners::$corners);
                $body
            })+
        }
    };
}
pub(crate) use for_each_rule;
