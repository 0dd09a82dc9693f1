//! Dijkstra's algorithm a cell at a time, with a bucket queue.
//!
//! Unless moves are octile, every move into a cell costs the same, so its first offer is its best
//! and it is queued once. No distance need be stored for that.

use std::mem;

use mazeway_grid::{Cost, Costs, Direction, Distances, Frame, Grid, Layer, Moves, Path, Point};

use super::{Origin, WeightedProblem, bucket_queue::BucketQueue, sum::Sum};
use crate::{
    graph::{MoveMasks, directions},
    textbook::Weight,
};

pub(super) fn path(problem: &WeightedProblem) -> Option<Path> {
    let mut goals = Grid::walled(problem.maze.width(), problem.maze.height());
    problem.ends(Origin::Goals).for_each(|goal| goals.set_open(goal, true));
    let (moves, goal) = moves_back(problem, Origin::Starts, |index| goals.bits().get(index));
    let mut cell = goals.point(goal?);
    let mut path = Path::new(cell);
    while let Some(&Some(direction)) = moves.get(cell) {
        path.push(direction, 1);
        cell = cell.step(direction);
    }
    Some(path.reversed())
}

pub(super) fn flow(problem: &WeightedProblem) -> Layer<Option<Direction>> {
    moves_back(problem, Origin::Goals, |_| false).0
}

pub(super) fn distances(problem: &WeightedProblem, origin: Origin) -> Distances {
    let search = CellSearch::new(problem, origin);
    let width = problem.maze.width();
    if !problem.is_whole() {
        Distances::Real(Layer::new(width, search.field(|distance: f64| distance)))
    } else if search.greatest.value() * search.masks.len() as f64 >= f64::from(u32::MAX) {
        Distances::Whole(Layer::new(width, search.field(|distance: u64| distance)))
    } else {
        Distances::Small(Layer::new(width, search.field(|distance: u64| distance as u32)))
    }
}

/// Each reached cell's first move towards the origin, and the target that stopped the search.
fn moves_back(
    problem: &WeightedProblem,
    origin: Origin,
    is_target: impl Fn(usize) -> bool,
) -> (Layer<Option<Direction>>, Option<usize>) {
    let search = CellSearch::new(problem, origin);
    let mut moves = vec![None; search.masks.len()];
    let target = if problem.is_whole() {
        search.run(|index, back, _: u64| moves[index] = back, is_target)
    } else {
        search.run(|index, back, _: f64| moves[index] = back, is_target)
    };
    (Layer::new(problem.maze.width(), moves), target)
}

struct CellSearch<'a> {
    costs: Option<&'a Costs>,
    greatest: Cost,
    is_octile: bool,
    is_backward: bool,
    sources: Vec<u32>,
    /// The legal moves of each cell, a bit each. They are wiped once its distance is known.
    masks: Vec<u8>,
    /// What each move adds to an index, which wraps.
    offsets: [u32; 8],
}

/// A queued cell: its index, its legal moves, and the move back to its predecessor.
type Arrival = (u32, u8, u8);

impl<'a> CellSearch<'a> {
    fn new(problem: &WeightedProblem<'a>, origin: Origin) -> Self {
        let (maze, rules, width) = (problem.maze, &problem.rules, problem.maze.width());
        let masks = if maze.frame == Frame::Walls {
            let cells = (0..maze.height()).flat_map(|y| (0..width).map(move |x| Point::new(x, y)));
            let bit =
                |cell, way: Direction| u8::from(maze.step(cell, way, rules).is_some()) << way as u8;
            cells.map(|cell| Direction::ALL[..4].iter().map(|&way| bit(cell, way)).sum()).collect()
        } else {
            MoveMasks::new(maze, rules).masks
        };
        let mut sources: Vec<_> = problem.ends(origin).map(|end| end.y * width + end.x).collect();
        sources.sort_unstable();
        sources.dedup();
        Self {
            costs: maze.costs.as_deref(),
            greatest: maze.costs.as_deref().map_or(Cost::Whole(1), Costs::greatest),
            is_octile: rules.moves == Moves::Octile,
            is_backward: origin == Origin::Goals,
            sources,
            masks,
            offsets: Direction::ALL
                .map(|way| (way.delta().1 * width as i32 + way.delta().0) as u32),
        }
    }

    fn field<D: Sum, Stored: Weight>(self, store: impl Fn(D) -> Stored) -> Vec<Stored> {
        let mut field = vec![Stored::INFINITE; self.masks.len()];
        self.run(|index, _, distance| field[index] = store(distance), |_| false);
        field
    }

    /// Tells `settle` once of each cell reached: its index, its move back and its distance. Stops at
    /// the nearest target.
    ///
    /// Going backward without octile moves, a cell's key is its distance plus its own cost, which
    /// makes the search the same as a forward one.
    fn run<D: Sum>(
        mut self,
        mut settle: impl FnMut(usize, Option<Direction>, D),
        is_target: impl Fn(usize) -> bool,
    ) -> Option<usize> {
        let (costs, zero) = (self.costs, D::default());
        let (scale, needs_order) = D::scale(self.greatest);
        let mut queue = BucketQueue::<Arrival>::new(needs_order);
        for &source in &self.sources {
            let index = source as usize;
            let key = if self.is_backward && !self.is_octile { D::of(costs, index) } else { zero };
            queue.push(
                key.bucket(scale),
                key.rank(),
                (source, mem::take(&mut self.masks[index]), SOURCE),
            );
            settle(index, None, zero);
        }
        while let Some((rank, (index, mask, back))) = queue.pop() {
            let (key, here) = (D::from_rank(rank), index as usize);
            if self.is_octile && back != SOURCE {
                if mem::take(&mut self.masks[here]) == 0 {
                    continue;
                }
                settle(here, Some(Direction::ALL[usize::from(back % 8)]), key);
            }
            if is_target(here) {
                return Some(here);
            }
            for direction in directions(mask) {
                let next = index.wrapping_add(self.offsets[direction as usize]);
                let (there, back) = (next as usize, direction.opposite());
                if self.masks[there] == 0 {
                    continue;
                }
                let onward = self.masks[there] & !(1 << back as u8);
                let next_key = if self.is_octile {
                    let cost = D::of(costs, if self.is_backward { here } else { there });
                    key + cost.times_length(direction)
                } else {
                    let next_key = key + D::of(costs, there);
                    self.masks[there] = 0;
                    settle(there, Some(back), if self.is_backward { key } else { next_key });
                    next_key
                };
                queue.push(next_key.bucket(scale), next_key.rank(), (next, onward, back as u8));
            }
        }
        None
    }
}

/// In place of a move back.
const SOURCE: u8 = 8;
