//! A* on a map with costs, in memory that the next query reuses.

mod landmarks;
mod weight;

use std::{cmp::Reverse, collections::BinaryHeap, f64::consts::SQRT_2, sync::Arc};

use mazeway_grid::{Cost, Costs, Direction, Moves, Point, Segment};

pub(super) use self::landmarks::Landmarks;
use self::weight::Weight;
use super::map::Map;

pub(super) struct AStar {
    pub(super) landmarks: Option<Arc<Landmarks>>,
    /// By index.
    nodes: Vec<Node>,
    /// The cells that the search has queued, in order. The next search clears their nodes.
    queued: Vec<u32>,
    /// Cost plus heuristic in the high half, and the complement of a place in `queued` in the low
    /// half, so that the newest of equals comes first.
    heap: BinaryHeap<Reverse<u128>>,
}

/// A cell's lowest cost so far, complemented so that zeroed memory means unreached; the move that
/// entered it; and whether it has yet to be expanded at that cost.
type Node = (u64, u8, bool);

impl AStar {
    pub(super) fn new(map: &Map, landmarks: Option<Arc<Landmarks>>) -> Self {
        let nodes = vec![(0, 0, false); map.cell_count()];
        Self { landmarks, nodes, queued: Vec::new(), heap: BinaryHeap::new() }
    }

    /// The cost of a cheapest path between two open cells. No cell costs less than `least_cost`.
    pub(super) fn search(
        &mut self,
        map: &Map,
        least_cost: f64,
        from: Point,
        to: Point,
    ) -> Option<Cost> {
        let (ends, is_octile) = ([from, to], map.rules.moves == Moves::Octile);
        let factor = |direction: Direction| {
            if is_octile && direction.is_diagonal() { SQRT_2 } else { 1.0 }
        };
        match map.maze.costs.as_deref()? {
            Costs::Byte(costs) if !is_octile => {
                self.run(map, least_cost, ends, |at, _| u64::from(costs.values()[at]))
            }
            Costs::Whole(costs) if !is_octile => {
                self.run(map, least_cost, ends, |at, _| costs.values()[at])
            }
            Costs::Byte(costs) => {
                self.run(map, least_cost, ends, |at, by| f64::from(costs.values()[at]) * factor(by))
            }
            Costs::Whole(costs) => {
                self.run(map, least_cost, ends, |at, by| costs.values()[at] as f64 * factor(by))
            }
            Costs::Real(costs) => {
                self.run(map, least_cost, ends, |at, by| costs.values()[at] * factor(by))
            }
        }
    }

    /// The work of the last search: the number of times that it queued a cell.
    pub(super) fn work(&self) -> u64 {
        self.queued.len() as u64
    }

    /// Writes the path just found to the empty `segments`.
    pub(super) fn trace(&self, map: &Map, from: Point, mut to: Point, segments: &mut Vec<Segment>) {
        while to != from {
            let direction = Direction::ALL[usize::from(self.nodes[index(map, to)].1)];
            segments.push(Segment::new(direction, 1));
            to = to.step(direction.opposite());
        }
        segments.reverse();
    }

    /// `move_cost` gives the cost of entering the cell with an index, in a direction.
    fn run<W: Weight>(
        &mut self,
        map: &Map,
        least_cost: f64,
        [from, to]: [Point; 2],
        move_cost: impl Fn(usize, Direction) -> W,
    ) -> Option<Cost> {
        let Self { landmarks, nodes, queued, heap } = self;
        let (maze, rules, goal) = (&map.maze, &map.rules, index(map, to));
        let guide = landmarks.as_deref().map(|it| (it, it.of_goal(goal, W::IS_WHOLE)));
        let heuristic = |cell: Point, at: usize| match &guide {
            Some((landmarks, goal)) => W::at_most(landmarks.bound(at, goal).into()),
            None => W::at_most(least_cost * moves_between(cell, to, rules.moves)),
        };
        queued.drain(..).for_each(|at| nodes[at as usize] = (0, 0, false));
        heap.clear();
        nodes[index(map, from)] = (u64::MAX, 0, true);
        heap.push(Reverse(u32::MAX.into()));
        queued.push(index(map, from) as u32);
        while let Some(Reverse(entry)) = heap.pop() {
            let at = queued[!(entry as u32) as usize];
            let (complement, _, is_waiting) = &mut nodes[at as usize];
            if !std::mem::take(is_waiting) {
                continue;
            }
            let so_far = W::from_bits(!*complement);
            if at as usize == goal {
                return Some(so_far.cost());
            }
            let cell = Point::new(at % maze.width(), at / maze.width());
            for &direction in rules.directions() {
                let Some(next) = maze.step(cell, direction, rules) else { continue };
                let next_at = index(map, next);
                let cost = so_far.plus(move_cost(next_at, direction));
                if cost.improves_on(!nodes[next_at].0) {
                    nodes[next_at] = (!cost.to_bits(), direction as u8, true);
                    let key = cost.plus(heuristic(next, next_at)).to_bits();
                    heap.push(Reverse(u128::from(key) << 64 | u128::from(!(queued.len() as u32))));
                    queued.push(next_at as u32);
                }
            }
        }
        None
    }
}

#[inline(always)]
fn index(map: &Map, cell: Point) -> usize {
    cell.y as usize * map.maze.width() as usize + cell.x as usize
}

/// The cost between two cells of a map with no walls, where every cell costs 1.
#[inline(always)]
fn moves_between(from: Point, to: Point, moves: Moves) -> f64 {
    let (across, down) = (from.x.abs_diff(to.x), from.y.abs_diff(to.y));
    let diagonal = match moves {
        Moves::Four => 2.0,
        Moves::Eight => 1.0,
        Moves::Octile => SQRT_2,
    };
    f64::from(across.abs_diff(down)) + diagonal * f64::from(across.min(down))
}
