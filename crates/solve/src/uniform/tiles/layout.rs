//! The arrangement of tiles in memory.
//!
//! Tiles are numbered down each column, so the rows above and below a tile are adjacent to it:
//!
//! ```text
//!  0 |  3 |  6 |  9        The tiles in brackets hold the grid. The rest are guards of solid
//!  1 | [4]| [7]| 10        wall, so that every real tile has eight neighbours. The guard on top
//!  2 | [5]| [8]| 11        of one column is also the guard under the one before.
//! ```

use fearless_simd::{prelude::*, u64x8};
use mazeway_grid::{Grid, Point};

use super::rows::{SIDE, tile_mut};

/// Where the cells of a grid lie among the tiles.
#[derive(Clone, Copy)]
pub(crate) struct Layout {
    width: u32,
    height: u32,
    /// Whether the layout is mirrored horizontally, and vertically.
    mirrored: (bool, bool),
    /// The offset from a tile's number to that of the tile on its right.
    pub(super) stride: usize,
}

/// `N` bit planes in one allocation, each with a bit per cell, in tiles aligned to cache lines.
pub(super) struct BitPlanes<const N: usize> {
    rows: Vec<u32>,
    first: usize,
    len: usize,
}

impl Layout {
    pub(crate) fn new(grid: &Grid, mirrored: (bool, bool)) -> Self {
        let (width, height) = (grid.width(), grid.height());
        Self { width, height, mirrored, stride: (height as usize).div_ceil(SIDE) + 1 }
    }

    /// The number of tiles, guards included.
    pub(crate) fn tiles(&self) -> usize {
        (self.columns() + 2) * self.stride + 1
    }

    /// The tiles that are not guards, each with its first cell if the layout is not mirrored.
    pub(crate) fn real_tiles(&self) -> impl Iterator<Item = (usize, Point)> {
        let origin = |tile: usize| ((tile - 1) * SIDE) as u32;
        (1..=self.columns()).flat_map(move |column| {
            (1..self.stride).map(move |row| {
                (column * self.stride + row, Point::new(origin(column), origin(row)))
            })
        })
    }

    /// A cell's row, counted through all tiles, and its bit. The cell may be just outside the grid.
    #[inline(always)]
    pub(super) fn locate(&self, cell: Point) -> (usize, u32) {
        let coordinate = |at: u32, size: usize, mirrored: bool| {
            let at = at.wrapping_add(SIDE as u32) as usize;
            if mirrored { size + 2 * SIDE - 1 - at } else { at }
        };
        let x = coordinate(cell.x, self.columns() * SIDE, self.mirrored.0);
        let y = coordinate(cell.y, self.height as usize, self.mirrored.1);
        (x / SIDE * self.stride * SIDE + y, 1 << (x % SIDE))
    }

    /// Whether a cell is set in a plane.
    #[inline(always)]
    pub(super) fn has(&self, plane: &[u32], cell: Point) -> bool {
        let (row, bit) = self.locate(cell);
        plane[row] & bit != 0
    }

    /// Writes the open cells of the grid into an empty plane.
    #[inline(always)]
    pub(super) fn load<S: Simd>(&self, simd: S, grid: &Grid, rows: &mut [u32]) {
        let columns = self.columns();
        // A row of tiles, or as much of one as stays in the cache.
        let mut buffer = [[0; 64]; SIDE];
        for (top, row) in (0..self.height).step_by(SIDE).zip(1..) {
            for first in (0..columns).step_by(128) {
                let count = (columns - first).min(128);
                for (y, words) in (top..).zip(&mut buffer) {
                    let y = if self.mirrored.1 { (self.height - 1).wrapping_sub(y) } else { y };
                    grid.read_row(
                        Point::new((first * SIDE) as u32, y),
                        &mut words[..count.div_ceil(2)],
                    );
                    if self.mirrored.0 {
                        for words in
                            words[..count.div_ceil(2).next_multiple_of(8)].chunks_exact_mut(8)
                        {
                            u64x8::from_slice(simd, words).reverse_bits().store_slice(words);
                        }
                    }
                }
                for column in 0..count {
                    let tile_column =
                        if self.mirrored.0 { columns - first - column } else { first + column + 1 };
                    let tile = tile_mut(rows, tile_column * self.stride + row);
                    for (row, words) in tile.iter_mut().zip(&buffer) {
                        *row = (words[column / 2]
                            >> ((column + usize::from(self.mirrored.0)) % 2 * SIDE))
                            as u32;
                    }
                }
            }
        }
    }

    pub(super) fn columns(&self) -> usize {
        (self.width as usize).div_ceil(SIDE)
    }
}

impl<const N: usize> BitPlanes<N> {
    /// Zeroed planes. The operating system commits their memory only when it is touched.
    pub(super) fn new(layout: &Layout) -> Self {
        // The same tile of each plane is used at once, so stagger the planes across cache sets.
        let len = (layout.tiles().next_multiple_of(32) + 7) * SIDE;
        let rows = vec![0_u32; N * len + SIDE];
        Self { first: rows.as_ptr().align_offset(64).min(SIDE), rows, len }
    }

    /// The rows of each plane.
    #[inline(always)]
    pub(super) fn each(&mut self) -> [&mut [u32]; N] {
        let mut planes = self.rows[self.first..].chunks_exact_mut(self.len);
        [(); N].map(|()| planes.next().expect("there are N planes"))
    }
}
