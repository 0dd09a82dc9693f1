//! The textbook Dijkstra, with exact whole costs and in either direction.

use std::{collections::VecDeque, f64::consts::SQRT_2};

use mazeway_grid::{Cost, Direction, Distances, Layer, Maze, Moves, Path, Point, Rules};

use super::Origin;
use crate::textbook::{DenseTable, MazeSpace, Space, Weight, dijkstra};

pub(crate) fn cheapest_path(maze: &Maze, rules: &Rules) -> Option<Path> {
    let (origin, stops) = (Origin::Starts, Some(MazeSpace::new(maze, rules)));
    if is_whole(maze, rules) {
        Terrain { maze, rules, origin, stops, cost: whole }.search().0
    } else {
        Terrain { maze, rules, origin, stops, cost: real }.search().0
    }
}

pub(crate) fn distances(maze: &Maze, rules: &Rules, origin: Origin) -> Distances {
    if is_whole(maze, rules) {
        Distances::Whole(Terrain { maze, rules, origin, stops: None, cost: whole }.search().1)
    } else {
        Distances::Real(Terrain { maze, rules, origin, stops: None, cost: real }.search().1)
    }
}

pub(crate) fn flow(maze: &Maze, rules: &Rules) -> Layer<Option<Direction>> {
    let origin = Origin::Goals;
    if is_whole(maze, rules) {
        Terrain { maze, rules, origin, stops: None, cost: whole }.flow()
    } else {
        Terrain { maze, rules, origin, stops: None, cost: real }.flow()
    }
}

struct Terrain<'a, F> {
    maze: &'a Maze,
    rules: &'a Rules,
    origin: Origin,
    stops: Option<MazeSpace<'a>>,
    cost: F,
}

fn is_whole(maze: &Maze, rules: &Rules) -> bool {
    maze.costs.as_ref().map_or(rules.moves != Moves::Octile, |costs| costs.are_whole(rules.moves))
}

fn whole(cost: Cost, _: bool) -> u64 {
    if let Cost::Whole(cost) = cost { cost } else { unreachable!("the costs are whole") }
}

fn real(cost: Cost, is_long: bool) -> f64 {
    cost.value() * if is_long { SQRT_2 } else { 1.0 }
}

impl<C: Weight, F: Fn(Cost, bool) -> C> Terrain<'_, F> {
    fn index(&self, cell: Point) -> usize {
        cell.y as usize * self.maze.width() as usize + cell.x as usize
    }

    fn search(&self) -> (Option<Path>, Layer<C>) {
        let count = self.maze.width() as usize * self.maze.height() as usize;
        let mut table = DenseTable::new(count, |&cell: &Point| self.index(cell));
        let found = dijkstra(self, &mut table, |_| {});
        let path = found.and_then(|found| Path::from_cells(found.states));
        (path, Layer::new(self.maze.width(), table.costs))
    }

    /// A breadth-first search along the moves of cheapest paths, so that no cycle can form.
    fn flow(&self) -> Layer<Option<Direction>> {
        let distances = self.search().1;
        let (mut flow, mut seen) = (distances.map(|_| None), vec![false; distances.values().len()]);
        let mut queue: VecDeque<_> = self.starts().collect();
        queue.iter().for_each(|&goal| seen[self.index(goal)] = true);
        while let Some(cell) = queue.pop_front() {
            let so_far = distances.values()[self.index(cell)];
            self.successors(&cell, so_far, |next, step| {
                let index = self.index(next);
                if !seen[index] && so_far + step == distances.values()[index] {
                    (seen[index], flow.values_mut()[index]) = (true, next.direction_to(cell));
                    queue.push_back(next);
                }
            });
        }
        flow
    }
}

impl<C: Weight, F: Fn(Cost, bool) -> C> Space for Terrain<'_, F> {
    type State = Point;
    type Cost = C;

    fn starts(&self) -> impl Iterator<Item = Point> {
        let ends = if self.origin == Origin::Starts { &self.maze.starts } else { &self.maze.goals };
        ends.iter().copied().filter(|&end| self.maze.is_open(end))
    }

    fn successors(&self, &cell: &Point, so_far: C, mut visit: impl FnMut(Point, C)) {
        for &direction in self.rules.directions() {
            let Some(next) = self.maze.step(cell, direction, self.rules) else { continue };
            let entered = if self.origin == Origin::Starts { next } else { cell };
            let cost = self.maze.costs.as_ref().map_or(Cost::Whole(1), |costs| costs.get(entered));
            // Only a move back into the path can overflow, as all the costs together do not.
            if matches!(cost, Cost::Whole(cost) if is_whole(self.maze, self.rules)
                && so_far.rank().checked_add(cost).is_none())
            {
                continue;
            }
            let is_long = self.rules.moves == Moves::Octile && direction.is_diagonal();
            visit(next, (self.cost)(cost, is_long));
        }
    }

    fn is_goal(&self, cell: &Point) -> bool {
        self.stops.as_ref().is_some_and(|space| space.is_goal(cell))
    }
}
