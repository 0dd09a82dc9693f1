//! Dijkstra's algorithm over tiles, from one end of the paths.
//!
//! Neighbouring tiles share a row or a column of cells, so every move, with the corners that it
//! passes, lies inside one tile. Only the distances on these borders are kept for good. A tile's
//! interior stays in a cache while the frontier passes, and can be found again from its borders.
//!
//! Invariant: a cell whose true distance is below [`TileSearch::radius`] has that distance, and so
//! has every cell that a path through one tile joins to it.

use std::{cmp::Reverse, collections::BinaryHeap};

use fearless_simd::{Simd, dispatch};
use mazeway_grid::{Point, raw::ones};

use super::{
    row::{Float, Line, Row, SIDE},
    tile::{Pricing, Tile},
    tiling::{Ends, LAST, Tiling},
};
use crate::weighted::{Origin, WeightedProblem};

/// The work of a visit apart from its sweeps. Updating a row is from 1 to 3 units of work.
const VISIT_WORK: u64 = 16;

pub(super) struct TileSearch<'a, T> {
    pub(super) problem: WeightedProblem<'a>,
    pub(super) tiling: Tiling,
    pub(super) pricing: Pricing<T>,
    sources: Ends,
    /// For each tile, its index in `records` plus one, or zero if it has not been reached.
    record_of: Vec<u32>,
    records: Vec<Record<T>>,
    /// Tiles by the bits of their keys. An entry is stale unless it matches its record.
    queue: BinaryHeap<Reverse<(u64, u32)>>,
    /// The interiors, each with its tile. When the cache is full, the oldest is replaced.
    cache: Vec<Tile<T>>,
    cached: Vec<usize>,
    loads: usize,
    pub(super) work: u64,
}

/// What is kept of a tile that has been reached.
struct Record<T> {
    /// The distances along its top, bottom, left and right.
    borders: [Line<T>; 4],
    /// The cells of each border that a neighbour has lowered since the last visit.
    lowered: [u32; 4],
    /// The least of those distances, or infinity if the tile is not queued.
    key: T,
    /// Where in the cache its interior was last put.
    slot: usize,
}

impl<'a, T: Float> TileSearch<'a, T> {
    pub(super) fn new(problem: &WeightedProblem<'a>, origin: Origin) -> Self {
        let tiling = Tiling::new(&problem.maze.grid);
        let mut search = Self {
            problem: *problem,
            tiling,
            pricing: Pricing::new(problem, origin),
            sources: Ends::new(tiling, problem.ends(origin)),
            record_of: vec![0; tiling.count()],
            records: Vec::with_capacity(tiling.count().min(1 << 15)),
            queue: BinaryHeap::new(),
            cache: Vec::with_capacity(tiling.cache_size()),
            cached: Vec::new(),
            loads: 0,
            work: 0,
        };
        for tile in search.sources.tiles() {
            search.wake(tile, T::of(0.0));
        }
        search
    }

    /// The least key in the queue, or infinity if the search is over.
    pub(super) fn radius(&self) -> f64 {
        self.queue.peek().map_or(f64::INFINITY, |&Reverse((key, _))| f64::from_bits(key))
    }

    /// The number of tiles that have been reached.
    pub(super) fn reached(&self) -> u64 {
        self.records.len() as u64
    }

    pub(super) fn borders(&self, tile: usize) -> Option<&[Line<T>; 4]> {
        Some(&self.records[self.record_of[tile].checked_sub(1)? as usize].borders)
    }

    /// The greatest finite distance on any tile's border.
    pub(super) fn greatest_on_borders(&self) -> f64 {
        let lines = self.records.iter().flat_map(|record| &record.borders);
        let distances = lines.flat_map(|line| line.0).map(T::into);
        distances.filter(|distance: &f64| distance.is_finite()).fold(0.0, f64::max)
    }

    pub(super) fn is_source(&self, tile: usize, cell: Point) -> bool {
        self.sources.within(tile).any(|source| source == cell)
    }

    /// The interiors that are in the cache.
    pub(super) fn interiors(&self) -> impl Iterator<Item = (usize, &Tile<T>)> {
        self.cached.iter().copied().zip(&self.cache)
    }

    /// The interior that the next visit will drop from the cache.
    pub(super) fn next_dropped(&self) -> Option<(usize, &Tile<T>)> {
        let &Reverse((_, tile)) = self.queue.peek()?;
        let slot = self.loads % self.tiling.cache_size();
        let dropped = *self.cached.get(slot).filter(|_| self.slot(tile as usize).is_none())?;
        Some((dropped, &self.cache[slot]))
    }

    /// Relaxes the tile with the least key, and wakes the neighbours whose borders it lowers.
    pub(super) fn visit(&mut self) -> Option<(usize, &Tile<T>)> {
        let tile = self.queue.pop()?.0.1 as usize;
        self.record(tile).key = T::INFINITY;
        let slot = self.settle(tile);
        dispatch!(self.problem.level, simd => self.share_borders(simd, tile, slot));
        while let Some(&Reverse((key, next))) = self.queue.peek()
            && self.record(next as usize).key.into().to_bits() != key
        {
            self.queue.pop();
        }
        Some((tile, &self.cache[slot]))
    }

    /// The interior of a tile, if it has been reached. No visit may follow.
    pub(super) fn interior(&mut self, tile: usize) -> Option<&Tile<T>> {
        self.borders(tile)?;
        let slot = self.settle(tile);
        Some(&self.cache[slot])
    }

    fn slot(&self, tile: usize) -> Option<usize> {
        let slot = self.records[self.record_of[tile] as usize - 1].slot;
        (self.cached.get(slot) == Some(&tile)).then_some(slot)
    }

    #[inline(always)]
    fn record(&mut self, tile: usize) -> &mut Record<T> {
        if self.record_of[tile] == 0 {
            let borders = [Line([T::INFINITY; SIDE]); 4];
            self.records.push(Record { borders, lowered: [0; 4], key: T::INFINITY, slot: 0 });
            self.record_of[tile] = self.records.len() as u32;
        }
        &mut self.records[self.record_of[tile] as usize - 1]
    }

    #[inline(always)]
    fn wake(&mut self, tile: usize, key: T) {
        let record = self.record(tile);
        if key < record.key {
            record.key = key;
            self.queue.push(Reverse((key.into().to_bits(), tile as u32)));
        }
    }

    /// Brings a tile's interior up to date with its borders, and returns its slot in the cache.
    fn settle(&mut self, tile: usize) -> usize {
        let slot = self.slot(tile).unwrap_or_else(|| self.load(tile));
        let (record, interior) =
            (&mut self.records[self.record_of[tile] as usize - 1], &mut self.cache[slot]);
        let (pricing, level) = (self.pricing, self.problem.level);
        let work = dispatch!(level, simd => {
            let down = record.lower(simd, interior);
            interior.relax(simd, pricing, down)
        });
        self.work += VISIT_WORK + u64::from(work);
        slot
    }

    fn load(&mut self, tile: usize) -> usize {
        let slot = self.loads % self.tiling.cache_size();
        self.loads += 1;
        if slot == self.cache.len() {
            self.cache.push(Tile::EMPTY);
            self.cached.push(tile);
        }
        let (interior, corner, problem) =
            (&mut self.cache[slot], self.tiling.corner(tile), &self.problem);
        dispatch!(problem.level, simd => interior.load(simd, problem, corner));
        for source in self.sources.within(tile) {
            interior.distances[source.y as usize].0[source.x as usize] = T::of(0.0);
            interior.lowered |= 1 << source.y;
        }
        self.cached[slot] = tile;
        let record = self.record(tile);
        (record.slot, record.lowered) = (slot, [u32::MAX; 4]);
        slot
    }

    #[inline(always)]
    fn share_borders<S: Simd>(&mut self, simd: S, tile: usize, slot: usize) {
        let rows = &self.cache[slot].distances;
        let mut borders = [rows[0], rows[LAST], rows[0], rows[0]];
        for (y, row) in rows.iter().enumerate() {
            (borders[2].0[y], borders[3].0[y]) = (row.0[0], row.0[LAST]);
        }
        let margin = self.pricing.margin;
        for (side, neighbour) in self.tiling.neighbours(tile).into_iter().enumerate() {
            let kept = &mut self.record(tile).borders[side];
            let (new, old) = (T::Row::load(simd, &borders[side]), T::Row::load(simd, kept));
            let lowered = new.times(margin).below(old);
            if lowered == 0 {
                continue;
            }
            let (new, border) = (new.only(lowered), new.only(lowered).min(old));
            border.store(kept);
            if let Some(neighbour) = neighbour {
                let record = self.record(neighbour);
                border.store(&mut record.borders[side ^ 1]);
                record.lowered[side ^ 1] |= lowered;
                self.wake(neighbour, new.least());
            }
        }
    }
}

impl<T: Float> Record<T> {
    /// Copies the lowered border cells into the interior. Returns whether to sweep down first,
    /// which is best if the nearest of them is in the upper half.
    #[inline(always)]
    fn lower<S: Simd>(&mut self, simd: S, interior: &mut Tile<T>) -> bool {
        let lowered = std::mem::take(&mut self.lowered);
        let (infinity, mut nearest) = (T::Row::splat(simd, T::INFINITY), (T::INFINITY, 0));
        for (side, y) in [(0, 0), (1, LAST)] {
            let new = T::Row::load(simd, &self.borders[side]).only(lowered[side]);
            if new.any_below(infinity) {
                let row = &mut interior.distances[y];
                new.min(T::Row::load(simd, row)).store(row);
                interior.lowered |= 1 << y;
                nearest = if new.least() < nearest.0 { (new.least(), y) } else { nearest };
            }
        }
        for (side, x) in [(2, 0), (3, LAST)] {
            let rows = lowered[side] & T::Row::load(simd, &self.borders[side]).below(infinity);
            interior.lowered |= rows;
            for y in ones(rows.into()) {
                let (new, old) = (self.borders[side].0[y], &mut interior.distances[y].0[x]);
                *old = if new < *old { new } else { *old };
                nearest = if new < nearest.0 { (new, y) } else { nearest };
            }
        }
        nearest.1 < SIDE / 2
    }
}
