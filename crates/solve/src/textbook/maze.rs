//! The textbook searches on a maze.

use std::marker::PhantomData;

use mazeway_grid::{
    Cost, Event, Grid, Maze, Moves, Path, Point, Priority, Rules, Search, TraceStep,
};

use super::{
    maze_cost::{MazeCost, RealCost, WholeCost},
    searches::{best_first, search_with_costs},
    space::{DenseTable, Marker, Space},
};

/// With more goals than this, the heuristic aims at the rectangle that holds them all.
const MAX_TARGETS: usize = 64;

/// A maze under some move rules, whose states are its cells.
struct MazeSpace<'a, C> {
    maze: &'a Maze,
    rules: &'a Rules,
    /// Open at the goals.
    goals: Grid,
    /// Rectangles that hold the goals, each as its top left and bottom right.
    targets: Vec<(Point, Point)>,
    /// What the heuristic takes every cell to cost.
    assumed_cost: Cost,
    cost_type: PhantomData<C>,
}

/// Runs a textbook search on a maze, and tells `observe` of every event. See [`trace_steps`].
pub fn trace(
    maze: &Maze,
    rules: &Rules,
    search: Search,
    mut observe: impl FnMut(Event),
) -> Option<Path> {
    trace_steps(maze, rules, search, |step| observe(step.event))
}

/// Runs a textbook search on a maze, and tells `observe` of every step.
///
/// [`Search::Cheapest`] is Dijkstra's algorithm here. Every cost that is reported, and that of the
/// path, is the true cost on the maze, even if the search ignores it. [`Priority`] gives the order of
/// visits. An end that is a wall or outside the maze is ignored.
pub fn trace_steps(
    maze: &Maze,
    rules: &Rules,
    search: Search,
    observe: impl FnMut(TraceStep),
) -> Option<Path> {
    let are_whole = rules.moves != Moves::Octile
        && maze.costs.as_ref().is_none_or(|costs| costs.are_whole(rules.moves));
    let path = Path::from_cells(match are_whole {
        true => MazeSpace::<WholeCost>::new(maze, rules, search).run(search, observe),
        false => MazeSpace::<RealCost>::new(maze, rules, search).run(search, observe),
    }?)?;
    let cost = maze.costs.as_ref().map(|costs| costs.of_path(&path, rules.moves));
    Some(cost.into_iter().fold(path, Path::with_cost))
}

impl<'a, C: MazeCost> MazeSpace<'a, C> {
    fn new(maze: &'a Maze, rules: &'a Rules, search: Search) -> Self {
        let cells = Vec::from_iter(maze.goals.iter().copied().filter(|&goal| maze.contains(goal)));
        let mut goals = Grid::walled(maze.width(), maze.height());
        cells.iter().for_each(|&goal| goals.set_open(goal, true));
        let targets = match cells.len() {
            ..=MAX_TARGETS => cells.iter().map(|&goal| (goal, goal)).collect(),
            _ => Vec::from_iter(Point::bounds(&cells)),
        };
        let least_cost = || {
            let costs = maze.cells().filter_map(|cell| maze.cell_cost(cell));
            costs.min_by_key(|cost| (cost.value().abs().to_bits(), cost.whole()))
        };
        let assumed_cost = (search == Search::Astar && maze.costs.is_some()).then(least_cost);
        let assumed_cost = assumed_cost.flatten().unwrap_or(Cost::Whole(1));
        Self { maze, rules, goals, targets, assumed_cost, cost_type: PhantomData }
    }

    /// The cells of the path.
    fn run(&self, search: Search, mut observe: impl FnMut(TraceStep)) -> Option<Vec<Point>> {
        let (width, height) = (self.maze.width(), self.maze.height());
        let priority = |cell: &Point, cost| self.priority(search, cell, cost);
        let key = |cell: &Point, cost| {
            priority(cell, cost).map(|it| <(u64, u64)>::from(it.key)).unwrap_or_default()
        };
        let observe = |event: Event<&Point>, cost: C| {
            let priority = priority(event.node(), cost);
            observe(TraceStep { event: event.map(|&cell| cell), cost: cost.cost(), priority })
        };
        let mut unseen = Grid::open(width, height);
        let first_arrivals = &mut Marker(|&cell: &Point| {
            let is_new = unseen.is_open(cell);
            unseen.set_open(cell, false);
            is_new
        });
        let solution = match search {
            Search::Bfs | Search::Dfs => search_with_costs(search, self, first_arrivals, observe),
            Search::Greedy => best_first(self, first_arrivals, key, observe),
            Search::Cheapest | Search::Dijkstra | Search::Astar => {
                let index = |cell: &Point| cell.y as usize * width as usize + cell.x as usize;
                let least_costs = &mut DenseTable::new(width as usize * height as usize, index);
                best_first(self, least_costs, key, observe)
            }
        };
        solution.map(|solution| solution.states)
    }

    #[inline]
    fn priority(&self, search: Search, cell: &Point, cost: C) -> Option<Priority> {
        let (counted, estimate) = match search {
            Search::Bfs | Search::Dfs => return None,
            Search::Cheapest | Search::Dijkstra => (cost, None),
            Search::Astar => (cost, Some(self.heuristic(cell))),
            Search::Greedy => (C::default(), Some(self.heuristic(cell))),
        };
        let value = counted + estimate.unwrap_or_default();
        let key = [value.rank(), estimate.unwrap_or_default().rank()];
        Some(Priority { value: value.cost(), estimate: estimate.map(C::cost), key })
    }

    /// The cost of going so far across and down, with no walls, over cells of one cost.
    #[inline]
    fn distance(&self, across: u32, down: u32, cell: Cost) -> C {
        match self.rules.moves {
            Moves::Four => C::of_moves(cell, across + down, 0),
            Moves::Eight => C::of_moves(cell, across.max(down), 0),
            Moves::Octile => C::of_moves(cell, across.abs_diff(down), across.min(down)),
        }
    }
}

impl<C: MazeCost> Space for MazeSpace<'_, C> {
    type State = Point;
    type Cost = C;

    fn starts(&self) -> impl Iterator<Item = Point> {
        self.maze.starts.iter().copied().filter(|&start| self.maze.is_open(start))
    }

    #[inline]
    fn successors(&self, &cell: &Point, _: C, mut visit: impl FnMut(Point, C)) {
        for &direction in self.rules.directions() {
            if let Some(next) = self.maze.step(cell, direction, self.rules) {
                let cost = self.maze.costs.as_ref().map_or(Cost::Whole(1), |costs| costs.get(next));
                visit(next, self.distance(1, direction.is_diagonal().into(), cost));
            }
        }
    }

    #[inline]
    fn is_goal(&self, &cell: &Point) -> bool {
        self.goals.is_open(cell)
    }

    /// The Manhattan, Chebyshev or octile distance to the nearest goal, as suits the moves.
    #[inline]
    fn heuristic(&self, cell: &Point) -> C {
        let estimates = self.targets.iter().map(|(low, high)| {
            let across = cell.x.abs_diff(cell.x.clamp(low.x, high.x));
            let down = cell.y.abs_diff(cell.y.clamp(low.y, high.y));
            self.distance(across, down, self.assumed_cost)
        });
        estimates.min_by_key(|estimate| estimate.rank()).unwrap_or_default()
    }
}
