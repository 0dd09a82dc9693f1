//! Where the tiles lie. Each overlaps the next by one row or column.

use std::ops::Range;

use mazeway_grid::{Grid, Point};

use super::row::SIDE;

/// A tile's last row or column, which is the first of the next tile.
pub(super) const LAST: usize = SIDE - 1;
const PITCH: u32 = LAST as u32;

/// The tiles that cover a grid, numbered in reading order.
#[derive(Clone, Copy)]
pub(super) struct Tiling {
    columns: u32,
    rows: u32,
}

/// Starts or goals, sorted by tile, each counted from the corner of every tile that holds it.
pub(super) struct Ends(Vec<(usize, Point)>);

impl Tiling {
    pub(super) fn new(grid: &Grid) -> Self {
        let count = |cells: u32| (cells - 1).div_ceil(PITCH).max(1);
        Self { columns: count(grid.width()), rows: count(grid.height()) }
    }

    pub(super) fn count(self) -> usize {
        self.columns as usize * self.rows as usize
    }

    /// The tiles of each row, from the top.
    pub(super) fn rows(self) -> impl Iterator<Item = Range<usize>> {
        let columns = self.columns as usize;
        (0..self.rows as usize).map(move |row| row * columns..(row + 1) * columns)
    }

    /// How many interiors to keep: enough for a frontier that is a few tiles deep.
    pub(super) fn cache_size(self) -> usize {
        (4 * self.columns.min(self.rows) as usize + 16).min(self.count())
    }

    /// A tile's top left cell.
    #[inline]
    pub(super) fn corner(self, tile: usize) -> Point {
        Point::new(tile as u32 % self.columns * PITCH, tile as u32 / self.columns * PITCH)
    }

    /// The tiles above, below, on the left and on the right.
    #[inline]
    pub(super) fn neighbours(self, tile: usize) -> [Option<usize>; 4] {
        let (columns, column) = (self.columns as usize, tile as u32 % self.columns);
        [
            tile.checked_sub(columns),
            Some(tile + columns).filter(|&below| below < self.count()),
            (column > 0).then(|| tile - 1),
            (column + 1 < self.columns).then_some(tile + 1),
        ]
    }

    /// The one, two or four tiles that hold a cell, each with the cell counted from its corner.
    pub(super) fn holding(self, cell: Point) -> impl Iterator<Item = (usize, Point)> {
        let span = |at: u32, count: u32| at.saturating_sub(1) / PITCH..count.min(at / PITCH + 1);
        span(cell.y, self.rows).flat_map(move |row| {
            span(cell.x, self.columns).map(move |column| {
                let within = Point::new(cell.x - column * PITCH, cell.y - row * PITCH);
                ((row * self.columns + column) as usize, within)
            })
        })
    }
}

impl Ends {
    pub(super) fn new(tiling: Tiling, cells: impl Iterator<Item = Point>) -> Self {
        let mut ends: Vec<_> = cells.flat_map(|cell| tiling.holding(cell)).collect();
        ends.sort_by_key(|&(tile, _)| tile);
        Self(ends)
    }

    pub(super) fn tiles(&self) -> Vec<usize> {
        self.0.chunk_by(|one, next| one.0 == next.0).map(|ends| ends[0].0).collect()
    }

    #[inline]
    pub(super) fn within(&self, tile: usize) -> impl Iterator<Item = Point> {
        let first = self.0.partition_point(|end| end.0 < tile);
        self.0[first..].iter().take_while(move |end| end.0 == tile).map(|end| end.1)
    }
}
