//! A grid cut into tiles of 32×32 cells, for the engines that move a whole tile's cells at once.
//!
//! A row of a tile is a `u32`, with the leftmost cell in the lowest bit. Tiles are numbered down
//! each column of tiles, so the rows above and below a tile lie next to it in memory:
//!
//! ```text
//!  0 |  3 |  6 |  9        The tiles in brackets hold the grid. The rest are guards of solid
//!  1 | [4]| [7]| 10        wall, so that every real tile has eight neighbours. The guard on top
//!  2 | [5]| [8]| 11        of one column is also the guard under the one before.
//! ```

mod active_tiles;
mod budget;
pub(super) mod sweep;
pub(super) mod wave;

use fearless_simd::{prelude::*, u32x16, u64x8};
use mazeway_grid::{Direction, Grid, Path, Point};

use super::problem::UniformProblem;

/// The cells along a tile's side.
const SIDE: usize = 32;

/// The rows of one tile.
type Tile = [u32; SIDE];

/// Half the rows of a tile, in a vector.
type Rows<S> = u32x16<S>;
const HALF: usize = SIDE / 2;

/// Where the cells of a grid lie among the tiles.
#[derive(Clone, Copy)]
struct Layout {
    width: u32,
    height: u32,
    /// Whether columns, and rows, are laid out from the last to the first.
    mirrored: (bool, bool),
    /// From a tile's number to that of the tile on its right.
    across: usize,
}

/// `N` sheets, each with a bit for every cell, in tiles that start on cache lines.
struct BitPlanes<const N: usize> {
    rows: Vec<u32>,
    first: usize,
    len: usize,
}

impl Layout {
    fn new(grid: &Grid, mirrored: (bool, bool)) -> Self {
        let (width, height) = (grid.width(), grid.height());
        Self { width, height, mirrored, across: (height as usize).div_ceil(SIDE) + 1 }
    }

    /// The number of tiles, guards included.
    fn tiles(&self) -> usize {
        (self.columns() + 2) * self.across + 1
    }

    /// The tiles that are not guards, each with its first cell if the layout is not mirrored.
    fn real_tiles(&self) -> impl Iterator<Item = (usize, Point)> {
        let corner = |place: usize| ((place - 1) * SIDE) as u32;
        (1..=self.columns()).flat_map(move |column| {
            (1..self.across).map(move |row| {
                (column * self.across + row, Point::new(corner(column), corner(row)))
            })
        })
    }

    /// A cell's row, counted through all tiles, and its bit. The cell may be just outside the grid.
    #[inline(always)]
    fn locate(&self, cell: Point) -> (usize, u32) {
        let place = |at: u32, size: usize, mirrored: bool| {
            let at = at.wrapping_add(SIDE as u32) as usize;
            if mirrored { size + 2 * SIDE - 1 - at } else { at }
        };
        let x = place(cell.x, self.columns() * SIDE, self.mirrored.0);
        let y = place(cell.y, self.height as usize, self.mirrored.1);
        (x / SIDE * self.across * SIDE + y, 1 << (x % SIDE))
    }

    /// Whether a cell is set in a sheet.
    #[inline(always)]
    fn has(&self, sheet: &[u32], cell: Point) -> bool {
        let (row, bit) = self.locate(cell);
        sheet[row] & bit != 0
    }

    /// Writes the open cells of the grid into an empty sheet.
    #[inline(always)]
    fn load<S: Simd>(&self, simd: S, grid: &Grid, rows: &mut [u32]) {
        let columns = self.columns();
        // A row of tiles, or as much of one as stays in the cache.
        let mut band = [[0; 64]; SIDE];
        for (top, row) in (0..self.height).step_by(SIDE).zip(1..) {
            for first in (0..columns).step_by(128) {
                let count = (columns - first).min(128);
                for (y, words) in (top..).zip(&mut band) {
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
                    let place =
                        if self.mirrored.0 { columns - first - column } else { first + column + 1 };
                    let tile = tile_mut(rows, place * self.across + row);
                    for (row, words) in tile.iter_mut().zip(&band) {
                        *row = (words[column / 2]
                            >> ((column + usize::from(self.mirrored.0)) % 2 * SIDE))
                            as u32;
                    }
                }
            }
        }
    }

    fn columns(&self) -> usize {
        (self.width as usize).div_ceil(SIDE)
    }
}

impl<const N: usize> BitPlanes<N> {
    /// BitPlanes of zeros. The system supplies their memory only as it is touched.
    fn new(layout: &Layout) -> Self {
        // The same tile of two sheets is used together, so they must not compete for a cache set.
        let len = (layout.tiles().next_multiple_of(32) + 7) * SIDE;
        let rows = vec![0_u32; N * len + SIDE];
        Self { first: rows.as_ptr().align_offset(64).min(SIDE), rows, len }
    }

    /// The rows of each sheet.
    #[inline(always)]
    fn each(&mut self) -> [&mut [u32]; N] {
        let mut sheets = self.rows[self.first..].chunks_exact_mut(self.len);
        [(); N].map(|()| sheets.next().expect("there are N sheets"))
    }
}

/// `N` rows from `first` on.
#[inline(always)]
fn rows_at<const N: usize>(rows: &[u32], first: usize) -> &[u32; N] {
    rows[first..].first_chunk().expect("a real tile has guards round it")
}

#[inline(always)]
fn tile_mut(rows: &mut [u32], tile: usize) -> &mut Tile {
    rows[tile * SIDE..].first_chunk_mut().expect("the sheet holds every tile")
}

/// A tile and those on its left and right, each with one more row above and below.
struct Surroundings<'a>([&'a [u32; SIDE + 2]; 3]);

impl<'a> Surroundings<'a> {
    #[inline(always)]
    fn of(rows: &'a [u32], tile: usize, across: usize) -> Self {
        let first = tile * SIDE - 1;
        Self([
            rows_at(rows, first - across * SIDE),
            rows_at(rows, first),
            rows_at(rows, first + across * SIDE),
        ])
    }

    /// For each cell in the half of the tile from row `top`, the bit of the cell `dx,dy` from it.
    #[inline(always)]
    fn at<S: Simd>(&self, simd: S, top: usize, dx: i32, dy: i32) -> Rows<S> {
        let top = (top + 1).wrapping_add_signed(dy as isize);
        let [left, middle, right] = self.0;
        match dx {
            -1 => half(simd, middle, top) << 1 | half(simd, left, top) >> (SIDE as u32 - 1),
            1 => half(simd, middle, top) >> 1 | half(simd, right, top) << (SIDE as u32 - 1),
            _ => half(simd, middle, top),
        }
    }

    /// The cells in that half of the tile that are one straight move from a set one.
    #[inline(always)]
    fn beside<S: Simd>(&self, simd: S, top: usize) -> Rows<S> {
        let sideways = self.at(simd, top, -1, 0) | self.at(simd, top, 1, 0);
        sideways | self.at(simd, top, 0, -1) | self.at(simd, top, 0, 1)
    }
}

/// The rows from `top` on, in a vector.
#[inline(always)]
fn half<S: Simd>(simd: S, rows: &[u32], top: usize) -> Rows<S> {
    Rows::from_slice(simd, &rows[top..][..HALF])
}

/// Whether any bit is set.
#[inline(always)]
fn any<S: Simd>(rows: Rows<S>) -> bool {
    rows.simd_ne(0).any_true()
}

/// Walks from `start` to a goal `distance` moves away, taking each time the first legal move for
/// which `nears(from, direction, distance left after it)` holds.
///
/// That is the first-in first-out search's path: of all shortest paths it finds the one whose
/// moves come first in the order. So the distances may be found by any means.
#[inline(always)]
fn walk(
    problem: &UniformProblem,
    start: Point,
    distance: u64,
    nears: impl Fn(Point, Direction, u64) -> bool,
) -> Path {
    let (mut path, mut at) = (Path::new(start), start);
    for left in (0..distance).rev() {
        let legal =
            |way: Direction| !way.is_diagonal() || problem.rules.allows(problem.grid, at, way);
        let mut ways = problem.rules.directions().iter().copied();
        let way = ways.find(|&way| nears(at, way, left) && legal(way)).expect("a goal is nearer");
        path.push(way, 1);
        at = at.step(way);
    }
    path
}
