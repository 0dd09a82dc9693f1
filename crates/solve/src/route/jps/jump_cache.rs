//! The jump point graph, built lazily. The same jump points recur in query after query, so each is
//! scanned once.

use std::ops::Range;

use mazeway_grid::Point;

use crate::route::jump_grid::{Jump, JumpGrid, ScanExtent, heading::Heading};

/// The jumps that all scans so far have found. Those of one scan have consecutive ids.
#[derive(Default)]
pub(super) struct JumpCache {
    edges: Vec<Edge>,
    /// By subgoal and arrival: the id of an edge that has the scan from there, or 0. It is empty in
    /// the default cache, which reuses no scan.
    known: Vec<[u32; 8]>,
    /// The most edges that are kept from one search to the next.
    max_kept: usize,
    /// The diagonal moves that scans have made since the search began.
    pub(super) moves_scanned: u64,
}

/// A jump, stored with the scan from its end so that following it costs one cache miss.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct Edge {
    jump: Jump,
    onward: Scan,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Scan {
    pub(super) extent: ScanExtent,
    first: u32,
    /// Zero until the scan is made. Afterwards it is positive, since a start's edge precedes it.
    end: u32,
}

impl JumpCache {
    /// A cache that reuses scans, unless there are so many subgoals that it would be too large.
    pub(super) fn new(subgoals: usize) -> Self {
        if subgoals > 1 << 20 {
            return Self::default();
        }
        let max_kept = (32 * subgoals + 4096).min(1 << 22);
        let edges = Vec::with_capacity(max_kept + max_kept / 2);
        Self { edges, known: vec![[0; 8]; subgoals], max_kept, moves_scanned: 0 }
    }

    /// Begins a search: adds a jump of no length to each start, and returns their ids. Ids from
    /// earlier searches become invalid.
    pub(super) fn restart(&mut self, grid: &JumpGrid, starts: &[Point]) -> Range<u32> {
        if self.edges.len() > self.max_kept {
            self.edges.clear();
            self.known.fill([0; 8]);
        }
        self.moves_scanned = 0;
        let first = self.edges.len() as u32;
        let (subgoal, arrival) = (grid.subgoals.len() as u32, Heading::RIGHT);
        let jumps = starts.iter().map(|&position| Jump { position, subgoal, arrival });
        self.edges.extend(jumps.map(|jump| Edge { jump, onward: Scan::default() }));
        first..self.edges.len() as u32
    }

    #[inline(always)]
    pub(super) fn jump(&self, id: u32) -> Jump {
        self.edges[id as usize].jump
    }

    /// The scan from the end of a jump.
    #[inline(always)]
    pub(super) fn onward(&mut self, grid: &JumpGrid, id: u32) -> Scan {
        if self.edges[id as usize].onward.end == 0 {
            self.edges[id as usize].onward = self.scan(grid, id);
        }
        self.edges[id as usize].onward
    }

    /// The jumps that a scan found, with their ids.
    #[inline(always)]
    pub(super) fn jumps(&self, scan: Scan) -> impl Iterator<Item = (u32, Jump)> {
        let edges = &self.edges[scan.first as usize..scan.end as usize];
        (scan.first..).zip(edges.iter().map(|edge| edge.jump))
    }

    #[inline(never)]
    fn scan(&mut self, grid: &JumpGrid, id: u32) -> Scan {
        let Jump { position, subgoal, arrival } = self.jump(id);
        if let Some(known) = self.known.get_mut(subgoal as usize) {
            match known[arrival.index()] {
                0 => known[arrival.index()] = id,
                twin => return self.edges[twin as usize].onward,
            }
        }
        let around = grid.neighbourhood(position);
        let is_start = subgoal as usize == grid.subgoals.len();
        let first_moves = if is_start { around.legal() } else { around.canonical(arrival) };
        let first = self.edges.len() as u32;
        let extent = grid.jumps(position, first_moves, |jump| {
            self.edges.push(Edge { jump, onward: Scan::default() })
        });
        self.moves_scanned += extent.0.into_iter().map(u64::from).sum::<u64>();
        Scan { extent, first, end: self.edges.len() as u32 }
    }
}
