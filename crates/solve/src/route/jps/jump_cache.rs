//! The jump point graph, built lazily. The same jump points recur in query after query, so each is
//! scanned once.

use std::ops::Range;

use mazeway_grid::Point;

use super::footprints::{Footprint, Footprints};
use crate::route::jump_grid::{Jump, JumpGrid, ScanExtent, heading::Heading};

/// The jumps that all scans so far have found. Those of one scan have consecutive ids.
#[derive(Default)]
pub(super) struct JumpCache {
    edges: Vec<Edge>,
    /// By subgoal and arrival: the id of an edge that has the scan from there, or 0. It is empty in
    /// a cache that reuses no scan.
    known: Vec<[u32; 8]>,
    /// The most edges that are kept from one search to the next.
    max_kept: usize,
    /// Kept from the first edit on. A scan's id there is that of its first jump, which a scan with
    /// no jumps shares with the next: at worst both are made again.
    footprints: Option<Footprints>,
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
            return Self::without_reuse(0);
        }
        let max_kept = max_kept(subgoals);
        let edges = Vec::with_capacity(max_kept + max_kept / 2);
        Self { edges, known: vec![[0; 8]; subgoals], max_kept, ..Self::default() }
    }

    /// A cache that keeps only the jumps of the present search, with room for so many.
    pub(super) fn without_reuse(capacity: usize) -> Self {
        Self { edges: Vec::with_capacity(capacity), ..Self::default() }
    }

    /// Forgets the scans that an edit of `position` may have changed.
    pub(super) fn note_edit(&mut self, grid: &JumpGrid, position: Point) {
        if self.max_kept == 0 {
            return;
        }
        self.known.resize(grid.subgoals.len(), [0; 8]);
        self.max_kept = max_kept(grid.subgoals.len());
        if let Some(footprints) = &mut self.footprints {
            return footprints.invalidate(grid, position);
        }
        self.clear();
        self.footprints = Some(Footprints::new(grid.size));
    }

    /// Begins a search: adds a jump of no length to each start, and returns their ids. Ids from
    /// earlier searches become invalid.
    pub(super) fn restart(&mut self, grid: &JumpGrid, starts: &[Point]) -> Range<u32> {
        if self.edges.len() > self.max_kept {
            self.clear();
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
        if !self.has_scan(id) {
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

    fn clear(&mut self) {
        self.edges.clear();
        self.known.fill([0; 8]);
        self.footprints.iter_mut().for_each(Footprints::clear);
    }

    /// Whether an edge has the scan from its end, and no edit has changed that since.
    #[inline(always)]
    fn has_scan(&self, id: u32) -> bool {
        let scan = self.edges[id as usize].onward;
        scan.end != 0 && !self.footprints.as_ref().is_some_and(|it| it.is_stale(scan.first))
    }

    #[inline(never)]
    fn scan(&mut self, grid: &JumpGrid, id: u32) -> Scan {
        let Jump { position, subgoal, arrival } = self.jump(id);
        if let Some(twin) = self.known.get(subgoal as usize).map(|known| known[arrival.index()]) {
            if twin != 0 && self.has_scan(twin) {
                return self.edges[twin as usize].onward;
            }
            self.known[subgoal as usize][arrival.index()] = id;
        }
        let around = grid.neighbourhood(position);
        let is_start = subgoal as usize == grid.subgoals.len();
        let first_moves = if is_start { around.legal() } else { around.canonical(arrival) };
        let first = self.edges.len() as u32;
        let found = |jump| self.edges.push(Edge { jump, onward: Scan::default() });
        let extent = match self.footprints.as_mut().filter(|_| !is_start) {
            None => grid.jumps(position, first_moves, found),
            Some(footprints) => {
                let mut footprint = Footprint::new(position);
                let cover = |from, heading, length| footprint.cover(from, heading, length);
                let extent = grid.scan(position, first_moves, found, cover);
                footprint.extent = extent;
                footprints.insert(first, footprint);
                extent
            }
        };
        self.moves_scanned += extent.0.into_iter().map(u64::from).sum::<u64>();
        Scan { extent, first, end: self.edges.len() as u32 }
    }
}

fn max_kept(subgoals: usize) -> usize {
    32 * subgoals.min(1 << 17) + 4096
}
