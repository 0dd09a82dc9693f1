//! A maze as a state space.

use std::f64::consts::SQRT_2;

use mazeway_grid::{Event, Grid, Maze, Moves, Path, Point, Rules, Search};

use super::{
    searches::{bfs, dfs},
    space::{Marker, Space},
};

/// A maze under some move rules, whose states are its cells. Its costs are floats, which round
/// whole sums above 2^53.
#[derive(Clone, Debug)]
pub struct MazeSpace<'a> {
    maze: &'a Maze,
    rules: &'a Rules,
    /// Open at the goals.
    goals: Grid,
    /// The least rectangle that holds the goals.
    goal_bounds: Option<(Point, Point)>,
    /// The cost of the cheapest cell.
    least_cost: f64,
}

/// Runs the textbook search on a maze, and tells `observe` of every step. Every move counts as one.
pub fn trace(
    maze: &Maze,
    rules: &Rules,
    search: Search,
    mut observe: impl FnMut(Event),
) -> Option<Path> {
    let (space, mut unseen) =
        (MazeSpace::new(maze, rules), Grid::open(maze.width(), maze.height()));
    let table = &mut Marker(|&cell: &Point| {
        let is_new = unseen.is_open(cell);
        unseen.set_open(cell, false);
        is_new
    });
    let observe = |event: Event<&Point>| observe(event.map(|&cell| cell));
    let solution = if search == Search::Dfs {
        dfs(&space, table, observe)
    } else {
        bfs(&space, table, observe)
    };
    let path = Path::from_cells(solution?.states)?;
    let cost = maze.cost_of(&path, rules.moves);
    Some(if maze.costs.is_some() { path.with_cost(cost) } else { path })
}

impl<'a> MazeSpace<'a> {
    /// The space of a maze. An end that is a wall or outside the maze is ignored.
    pub fn new(maze: &'a Maze, rules: &'a Rules) -> Self {
        let mut goals = Grid::walled(maze.width(), maze.height());
        for &goal in maze.goals.iter().filter(|&&goal| maze.contains(goal)) {
            goals.set_open(goal, true);
        }
        let least_cost = maze.costs.as_ref().map_or(1.0, |costs| costs.least().value());
        Self { maze, rules, goals, goal_bounds: Point::bounds(&maze.goals), least_cost }
    }

    fn diagonal_cost(&self) -> f64 {
        match self.rules.moves {
            Moves::Four => 2.0,
            Moves::Eight => 1.0,
            Moves::Octile => SQRT_2,
        }
    }
}

impl Space for MazeSpace<'_> {
    type State = Point;
    type Cost = f64;

    fn starts(&self) -> impl Iterator<Item = Point> {
        self.maze.starts.iter().copied().filter(|&start| self.maze.is_open(start))
    }

    #[inline]
    fn successors(&self, &cell: &Point, _: f64, mut visit: impl FnMut(Point, f64)) {
        for &direction in self.rules.directions() {
            if let Some(next) = self.maze.step(cell, direction, self.rules) {
                let cost = self.maze.costs.as_ref().map_or(1.0, |costs| costs.get(next).value());
                visit(
                    next,
                    cost * if direction.is_diagonal() { self.diagonal_cost() } else { 1.0 },
                );
            }
        }
    }

    #[inline]
    fn is_goal(&self, &cell: &Point) -> bool {
        self.goals.is_open(cell)
    }

    /// The cost to the goals' bounding rectangle if there were no walls, and every cell were as
    /// cheap as the cheapest.
    fn heuristic(&self, cell: &Point) -> f64 {
        let Some((low, high)) = self.goal_bounds else { return 0.0 };
        let dx = cell.x.abs_diff(cell.x.clamp(low.x, high.x));
        let dy = cell.y.abs_diff(cell.y.clamp(low.y, high.y));
        (f64::from(dx.abs_diff(dy)) + f64::from(dx.min(dy)) * self.diagonal_cost())
            * self.least_cost
    }
}
