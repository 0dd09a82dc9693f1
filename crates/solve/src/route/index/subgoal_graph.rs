//! The subgoal graph, and the moves that its edges and shortcuts stand for.

use mazeway_grid::{Point, Segment};

use super::budget::WorkBudget;
use crate::route::jump_grid::{
    JumpGrid, Leg,
    heading::{Heading, Headings},
    segments::{push_leg, reverse_from},
};

/// An undirected graph that contains a cheapest path between any two connected subgoals. Each edge
/// is listed at both its ends. Costs are in the strict metric.
pub(crate) struct SubgoalGraph {
    pub(crate) positions: Vec<Point>,
    pub(crate) edges: Vec<Vec<Edge>>,
    pub(crate) paths: EdgePaths,
}

#[derive(Clone, Copy)]
pub(crate) struct Edge {
    pub(crate) cost: u64,
    pub(crate) to: u32,
    pub(crate) path: PathId,
}

/// A path in [`EdgePaths`] and a direction along it: `number << 1 | is_backwards`.
#[derive(Clone, Copy, Default)]
pub(crate) struct PathId(u32);

/// The moves of every edge. A shortcut has its own copy, so a query never unpacks it.
pub(crate) struct EdgePaths {
    /// By number: the path's first segment.
    starts: Vec<u32>,
    /// By id: the headings of the path's first leg, either of which could be its first move.
    first_moves: Vec<Headings>,
    segments: Vec<Segment>,
}

impl SubgoalGraph {
    /// `None` if there would be more than `max_edges`.
    pub(crate) fn new(grid: &JumpGrid, max_edges: usize, budget: &mut WorkBudget) -> Option<Self> {
        let positions: Vec<_> = grid.subgoals.members().map(|at| grid.rows.position(at)).collect();
        let (mut pairs, mut degrees) = (Vec::new(), vec![0u32; positions.len()]);
        for (from, &position) in positions.iter().enumerate() {
            later_neighbours(grid, position, |to| {
                let pair = [from as u32, grid.subgoals.rank(grid.offset(to))];
                pair.iter().for_each(|&end| degrees[end as usize] += 1);
                pairs.push(pair);
            });
            budget.spend(100);
            if pairs.len() > max_edges {
                return None;
            }
        }
        let edges = degrees.iter().map(|&degree| Vec::with_capacity(degree as usize)).collect();
        let paths = EdgePaths { starts: vec![0], first_moves: Vec::new(), segments: Vec::new() };
        let mut graph = Self { positions, edges, paths };
        let metric = grid.metric.strict();
        for ends in pairs {
            let [from, to] = ends.map(|end| graph.positions[end as usize]);
            let Leg { diagonal, straight } = Leg::new(from, to);
            let used = [diagonal, straight].into_iter().filter(|&(_, count)| count > 0);
            let moves = used.fold(0, |moves, (heading, _)| moves | heading.bit());
            budget.spend(50);
            push_leg(&mut graph.paths.segments, grid, from, to);
            graph.link(ends, metric.distance(from, to), [moves, moves.rotate_left(4)]);
        }
        Some(graph)
    }

    /// Joins the far ends of two edges of one node, replacing any edge between them.
    pub(crate) fn add_shortcut(&mut self, one: Edge, other: Edge) {
        self.unlink(one.to, other.to);
        self.unlink(other.to, one.to);
        for path in [one.path.reversed(), other.path] {
            let first = self.paths.segments.len();
            self.paths.segments.extend_from_within(self.paths.range(path));
            if path.is_backwards() {
                reverse_from(&mut self.paths.segments, first);
            }
        }
        let moves = [one, other].map(|edge| self.paths.first_moves(edge.path.reversed()));
        self.link([one.to, other.to], one.cost + other.cost, moves);
    }

    /// Removes an edge from the list of one of its ends.
    pub(crate) fn unlink(&mut self, from: u32, to: u32) {
        let edges = &mut self.edges[from as usize];
        if let Some(id) = edges.iter().position(|edge| edge.to == to) {
            edges.swap_remove(id);
        }
    }

    /// Adds an edge whose moves are the segments pushed since the previous edge.
    fn link(&mut self, [from, to]: [u32; 2], cost: u64, first_moves: [Headings; 2]) {
        let path = PathId(self.paths.first_moves.len() as u32);
        self.paths.first_moves.extend(first_moves);
        self.paths.starts.push(self.paths.segments.len() as u32);
        self.edges[from as usize].push(Edge { cost, to, path });
        self.edges[to as usize].push(Edge { cost, to: from, path: path.reversed() });
    }
}

/// Reports the subgoals after `from` in reading order that are *direct-h-reachable*: every ordering
/// of the leg's moves reaches them without meeting a wall or another subgoal.
pub(crate) fn later_neighbours(grid: &JumpGrid, from: Point, mut found: impl FnMut(Point)) {
    // The orderings fill a parallelogram, so a ray may be no longer than the ones before it. This
    // returns the limit for the next.
    let mut ray = |from: Point, heading: Heading, limit: u32| {
        let length = grid.to_subgoal(from, heading);
        if length <= limit && grid.is_open_after(from, heading, length) {
            found(from.step_by(heading.direction(), length));
        }
        limit.min(length - 1)
    };
    let [right, down] = [Heading::RIGHT, Heading::DOWN].map(|heading| ray(from, heading, u32::MAX));
    let left = grid.to_subgoal(from, Heading::LEFT) - 1;
    let quadrants = [(Heading::RIGHT, [right, down]), (Heading::DOWN, [down, left])];
    let diagonal_ends = quadrants.map(|(straight, mut limits)| {
        let (diagonal, mut at) = (straight.turned(1), from);
        while grid.allows_diagonal(grid.offset(at), diagonal) {
            at = at.step(diagonal.direction());
            if grid.rows.subgoals.get(grid.offset(at)) {
                return Some(at);
            }
            limits = [ray(at, straight, limits[0]), ray(at, straight.turned(2), limits[1])];
        }
        None
    });
    diagonal_ends.into_iter().flatten().for_each(found);
}

impl PathId {
    #[inline]
    pub(crate) fn reversed(self) -> Self {
        Self(self.0 ^ 1)
    }

    #[inline]
    fn is_backwards(self) -> bool {
        self.0 & 1 == 1
    }
}

impl EdgePaths {
    /// Appends the moves of a path.
    #[inline]
    pub(crate) fn follow(&self, path: PathId, segments: &mut Vec<Segment>) {
        let stored = &self.segments[self.range(path)];
        if path.is_backwards() {
            segments.extend(stored.iter().rev().map(|segment| segment.opposite()));
        } else {
            segments.extend_from_slice(stored);
        }
    }

    pub(crate) fn first_moves(&self, path: PathId) -> Headings {
        self.first_moves[path.0 as usize]
    }

    /// Whether the moves have reached their memory limit.
    pub(crate) fn is_full(&self) -> bool {
        self.segments.len() > 1 << 28
    }

    #[inline]
    fn range(&self, path: PathId) -> std::ops::Range<usize> {
        let number = path.0 as usize / 2;
        self.starts[number] as usize..self.starts[number + 1] as usize
    }
}
