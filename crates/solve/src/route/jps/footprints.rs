//! Finds the cached scans that an edit may have changed.

use mazeway_grid::{Direction, Point};

use crate::route::jump_grid::{JumpGrid, ScanExtent, heading::Heading};

/// The open positions that a scan passed. Its result depends only on those and their neighbours.
#[derive(Clone, Copy)]
pub(super) struct Footprint {
    start: Point,
    pub(super) extent: ScanExtent,
    /// The corners of the rectangle round them.
    low: Point,
    high: Point,
}

/// The footprints of scans, listed in each square block of the map that they touch.
pub(super) struct Footprints {
    blocks: Vec<Vec<(Footprint, u32)>>,
    /// A block's side is 2 to this power.
    shift: u32,
    /// A bit for each scan's id.
    stale: Vec<u64>,
}

/// The most blocks along a side of the map.
const BLOCKS: u32 = 16;

impl Footprint {
    pub(super) fn new(start: Point) -> Self {
        Self { start, extent: ScanExtent::default(), low: start, high: start }
    }

    /// Extends it to the end of a straight ray.
    #[inline(always)]
    pub(super) fn cover(&mut self, from: Point, heading: Heading, length: u32) {
        match heading {
            Heading::RIGHT => self.high.x = self.high.x.max(from.x + length),
            Heading::DOWN => self.high.y = self.high.y.max(from.y + length),
            Heading::LEFT => self.low.x = self.low.x.min(from.x - length),
            _ => self.low.y = self.low.y.min(from.y - length),
        }
    }

    /// Whether the scan came within one move of a position that has just been edited. The edit has
    /// changed nothing further away, so the scan still gets as far as that.
    fn touches(&self, grid: &JumpGrid, position @ Point { x, y }: Point) -> bool {
        let Self { start, extent, low, high } = *self;
        let was_passed = |at: Point| {
            at.x < grid.size.x && at.y < grid.size.y && grid.passed_over(start, extent, at)
        };
        (x + 1 >= low.x) & (x <= high.x + 1) & (y + 1 >= low.y) & (y <= high.y + 1)
            && (was_passed(position)
                || Direction::ALL.iter().any(|&to| was_passed(position.step(to))))
    }
}

impl Footprints {
    pub(super) fn new(size: Point) -> Self {
        let shift = (size.x.max(size.y) / BLOCKS + 1).next_power_of_two().ilog2();
        Self { blocks: vec![Vec::new(); (BLOCKS * BLOCKS) as usize], shift, stale: Vec::new() }
    }

    pub(super) fn clear(&mut self) {
        self.blocks.iter_mut().for_each(Vec::clear);
        self.stale.clear();
    }

    /// Ids must not decrease.
    pub(super) fn insert(&mut self, id: u32, footprint: Footprint) {
        let span =
            |low: u32, high: u32| low.saturating_sub(1) >> self.shift..=(high + 1) >> self.shift;
        for y in span(footprint.low.y, footprint.high.y) {
            for x in span(footprint.low.x, footprint.high.x) {
                self.blocks[(y * BLOCKS + x) as usize].push((footprint, id));
            }
        }
        self.stale.resize(id as usize / 64 + 1, 0);
    }

    /// Marks the scans that depend on a position as stale.
    pub(super) fn invalidate(&mut self, grid: &JumpGrid, position: Point) {
        let block = (position.y >> self.shift) * BLOCKS + (position.x >> self.shift);
        self.blocks[block as usize].retain(|&(footprint, id)| {
            let word = &mut self.stale[id as usize / 64];
            *word |= u64::from(footprint.touches(grid, position)) << (id % 64);
            *word >> (id % 64) & 1 == 0
        });
    }

    #[inline(always)]
    pub(super) fn is_stale(&self, id: u32) -> bool {
        self.stale.get(id as usize / 64).is_some_and(|word| word >> (id % 64) & 1 == 1)
    }
}
