//! The graph of corners that contraction works on, and the moves that its edges stand for.

use mazeway_grid::{Point, Segment};

use super::Budget;
use crate::route::{
    compass::Headings,
    legs::{Leg, push_leg, turn_back},
    terrain::Terrain,
};

/// An undirected graph: each edge is listed at both its ends. Costs are in the strict metric.
pub(super) struct Graph {
    pub(super) cells: Vec<Point>,
    pub(super) edges: Vec<Vec<Edge>>,
    pub(super) trails: Trails,
}

#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub(super) cost: u64,
    pub(super) to: u32,
    pub(super) trail: Trail,
}

/// A stored path, walked one way or the other: its number, then a bit that is set for backwards.
#[derive(Clone, Copy, Default)]
pub(super) struct Trail(u32);

/// The moves of every edge. A shortcut has its own copy, so a query never unpacks it.
pub(super) struct Trails {
    starts: Vec<u32>,
    /// By trail: the moves with which it could begin, in some order of its first leg's moves.
    first_moves: Vec<Headings>,
    runs: Vec<Segment>,
}

impl Graph {
    /// `None` if there would be more than `most_edges`, which alone bounds this work.
    pub(super) fn new(terrain: &Terrain, most_edges: usize, budget: &mut Budget) -> Option<Self> {
        let cells: Vec<_> =
            terrain.corners.places().map(|place| terrain.rows.cell(place)).collect();
        let (mut pairs, mut degrees) = (Vec::new(), vec![0u32; cells.len()]);
        for (from, &cell) in cells.iter().enumerate() {
            terrain.later_neighbours(cell, |to| {
                let pair = [from as u32, terrain.corners.before(terrain.place(to))];
                pair.iter().for_each(|&end| degrees[end as usize] += 1);
                pairs.push(pair);
            });
            budget.spend(100);
            if pairs.len() > most_edges {
                return None;
            }
        }
        let edges = degrees.iter().map(|&degree| Vec::with_capacity(degree as usize)).collect();
        let trails = Trails { starts: vec![0], first_moves: Vec::new(), runs: Vec::new() };
        let mut graph = Self { cells, edges, trails };
        let metric = terrain.metric.strict();
        for ends in pairs {
            let [from, to] = ends.map(|end| graph.cells[end as usize]);
            let Leg { diagonal, straight } = Leg::new(from, to);
            let used = [diagonal, straight].into_iter().filter(|&(_, count)| count > 0);
            let moves = used.fold(0, |moves, (heading, _)| moves | heading.bit());
            budget.spend(50);
            push_leg(&mut graph.trails.runs, terrain, from, to);
            graph.link(ends, metric.between(from, to), [moves, moves.rotate_left(4)]);
        }
        Some(graph)
    }

    /// Joins the far ends of two edges of one node, in place of any edge between them.
    pub(super) fn add_shortcut(&mut self, one: Edge, other: Edge) {
        self.unlink(one.to, other.to);
        self.unlink(other.to, one.to);
        let first = self.trails.runs.len();
        self.trails.runs.extend_from_within(self.trails.range(one.trail));
        if !one.trail.is_backwards() {
            turn_back(&mut self.trails.runs, first);
        }
        let first = self.trails.runs.len();
        self.trails.runs.extend_from_within(self.trails.range(other.trail));
        if other.trail.is_backwards() {
            turn_back(&mut self.trails.runs, first);
        }
        let moves = [one, other].map(|edge| self.trails.first_moves(edge.trail.reversed()));
        self.link([one.to, other.to], one.cost + other.cost, moves);
    }

    /// Takes an edge off the list of one of its ends.
    pub(super) fn unlink(&mut self, from: u32, to: u32) {
        let edges = &mut self.edges[from as usize];
        if let Some(position) = edges.iter().position(|edge| edge.to == to) {
            edges.swap_remove(position);
        }
    }

    /// Adds an edge whose moves are the runs since the last edge's.
    fn link(&mut self, [from, to]: [u32; 2], cost: u64, first_moves: [Headings; 2]) {
        let trail = Trail(self.trails.first_moves.len() as u32);
        self.trails.first_moves.extend(first_moves);
        self.trails.starts.push(self.trails.runs.len() as u32);
        self.edges[from as usize].push(Edge { cost, to, trail });
        self.edges[to as usize].push(Edge { cost, to: from, trail: trail.reversed() });
    }
}

impl Trail {
    #[inline]
    pub(super) fn reversed(self) -> Self {
        Self(self.0 ^ 1)
    }

    #[inline]
    fn is_backwards(self) -> bool {
        self.0 & 1 == 1
    }
}

impl Trails {
    /// Appends the moves of a trail.
    #[inline]
    pub(super) fn follow(&self, trail: Trail, runs: &mut Vec<Segment>) {
        let stored = &self.runs[self.range(trail)];
        if trail.is_backwards() {
            runs.extend(stored.iter().rev().map(|run| run.opposite()));
        } else {
            runs.extend_from_slice(stored);
        }
    }

    pub(super) fn first_moves(&self, trail: Trail) -> Headings {
        self.first_moves[trail.0 as usize]
    }

    /// Whether the moves have taken all the memory that they may.
    pub(super) fn is_full(&self) -> bool {
        self.runs.len() > 1 << 28
    }

    #[inline]
    fn range(&self, trail: Trail) -> std::ops::Range<usize> {
        let number = trail.0 as usize / 2;
        self.starts[number] as usize..self.starts[number + 1] as usize
    }
}
