//! The jump point graph, built as searches come to it. The same few jump points come up in query
//! after query, so each is scanned from once.

use std::ops::Range;

use mazeway_grid::Point;

use super::{
    compass::Heading,
    terrain::{Jump, Span, Terrain},
};

/// The jumps of every scan so far, each scan's together.
pub(super) struct Scans {
    edges: Vec<Edge>,
    /// By corner and arrival: an edge that ends so and has its scan, or 0. Empty if scans are not
    /// to be remembered.
    known: Vec<[u32; 8]>,
    /// How many edges may be carried over to the next search.
    room: usize,
}

/// A jump, with the scan from its end at hand so that following it costs one cache miss.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub(super) struct Edge {
    pub(super) jump: Jump,
    onward: Scan,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Scan {
    pub(super) span: Span,
    first: u32,
    /// Zero until the scan is made, which is always after a start's edge is added.
    end: u32,
}

impl Scans {
    /// Past this many corners, what is remembered takes too much memory to be worth it.
    const MOST_CORNERS: usize = 1 << 20;

    /// Reserves room for a map's scans, which costs nothing until it is used.
    pub(super) fn remembering(corners: usize) -> Self {
        if corners > Self::MOST_CORNERS {
            return Self::forgetful();
        }
        let room = (32 * corners + 4096).min(1 << 22);
        Self { edges: Vec::with_capacity(room + room / 2), known: vec![[0; 8]; corners], room }
    }

    pub(super) fn forgetful() -> Self {
        Self { edges: Vec::new(), known: Vec::new(), room: 0 }
    }

    /// Adds a jump of no length to each start, and returns their positions. Earlier positions lapse.
    pub(super) fn restart(&mut self, terrain: &Terrain, starts: &[Point]) -> Range<u32> {
        if self.edges.len() > self.room {
            self.edges.clear();
            self.known.fill([0; 8]);
        }
        let first = self.edges.len() as u32;
        let (corner, arrival) = (terrain.corners.len() as u32, Heading::RIGHT);
        let edge = |&cell| Edge { jump: Jump { cell, corner, arrival }, onward: Scan::default() };
        self.edges.extend(starts.iter().map(edge));
        first..self.edges.len() as u32
    }

    #[inline(always)]
    pub(super) fn jump(&self, position: u32) -> Jump {
        self.edges[position as usize].jump
    }

    /// The scan from the end of a jump.
    #[inline(always)]
    pub(super) fn onward(&mut self, terrain: &Terrain, position: u32) -> Scan {
        if self.edges[position as usize].onward.end == 0 {
            self.look_ahead(terrain, position);
        }
        self.edges[position as usize].onward
    }

    /// The jumps that a scan found, with their positions.
    #[inline(always)]
    pub(super) fn jumps(&self, scan: Scan) -> impl Iterator<Item = (u32, Jump)> {
        let edges = &self.edges[scan.first as usize..scan.end as usize];
        (scan.first..).zip(edges.iter().map(|edge| edge.jump))
    }

    #[inline(never)]
    fn look_ahead(&mut self, terrain: &Terrain, position: u32) {
        let Jump { cell, corner, arrival } = self.jump(position);
        if let Some(known) = self.known.get_mut(corner as usize) {
            match known[arrival.index()] {
                0 => known[arrival.index()] = position,
                twin => {
                    return self.edges[position as usize].onward = self.edges[twin as usize].onward;
                }
            }
        }
        let around = terrain.surroundings(cell);
        let is_start = corner as usize == terrain.corners.len();
        let first_moves = if is_start { around.legal() } else { around.canonical(arrival) };
        let first = self.edges.len() as u32;
        let span = terrain.jumps(cell, first_moves, |jump| {
            self.edges.push(Edge { jump, onward: Scan::default() })
        });
        self.edges[position as usize].onward = Scan { span, first, end: self.edges.len() as u32 };
    }
}
