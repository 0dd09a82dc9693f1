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

use mazeway_grid::{Direction, Grid, Path, Point};

use super::job::{Job, Unsuited};

/// The cells along a tile's side.
pub(super) const SIDE: usize = 32;

/// The rows of one tile.
pub(super) type Tile = [u32; SIDE];

/// Where the cells of a grid lie among the tiles.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    width: u32,
    height: u32,
    /// Whether columns, and rows, are laid out from the last to the first.
    mirrored: (bool, bool),
    /// From a tile's number to that of the tile on its right.
    pub(super) across: usize,
}

/// A bit for each cell, in tiles that start on cache lines.
pub(super) struct Sheet {
    rows: Vec<u32>,
    first: usize,
}

/// The rule by which a tile engine gives up: when it has visited the tiles that it has touched
/// more often, on average, than the next engine needs to search them.
pub(super) struct Patience {
    touched: Vec<bool>,
    visits_a_tile: i64,
    balance: i64,
}

impl Layout {
    pub(super) fn new(grid: &Grid, mirrored: (bool, bool)) -> Self {
        let (width, height) = (grid.width(), grid.height());
        Self { width, height, mirrored, across: (height as usize).div_ceil(SIDE) + 1 }
    }

    /// The number of tiles, guards included.
    pub(super) fn tiles(&self) -> usize {
        (self.columns() + 2) * self.across + 1
    }

    /// The tiles that are not guards.
    pub(super) fn real_tiles(&self) -> impl Iterator<Item = usize> + use<> {
        let across = self.across;
        (1..=self.columns()).flat_map(move |column| column * across + 1..(column + 1) * across)
    }

    /// A cell's row, counted through all tiles, and its bit. The cell may be just outside the grid.
    #[inline(always)]
    pub(super) fn locate(&self, cell: Point) -> (usize, u32) {
        let place = |at: u32, size: usize, mirrored: bool| {
            let at = at.wrapping_add(SIDE as u32) as usize;
            if mirrored { size + 2 * SIDE - 1 - at } else { at }
        };
        let x = place(cell.x, self.columns() * SIDE, self.mirrored.0);
        let y = place(cell.y, self.height as usize, self.mirrored.1);
        (x / SIDE * self.across * SIDE + y, 1 << (x % SIDE))
    }

    /// The open cells of the grid.
    #[inline(always)]
    pub(super) fn load(&self, grid: &Grid) -> Sheet {
        let mut sheet = Sheet::new(self);
        let rows = sheet.rows_mut();
        for top in (0..self.height).step_by(SIDE) {
            let count = (self.height - top).min(SIDE as u32) as usize;
            for left in (0..self.width).step_by(2 * SIDE) {
                let mut words = [0; SIDE];
                for (y, word) in (top..).zip(&mut words[..count]) {
                    let y = if self.mirrored.1 { self.height - 1 - y } else { y };
                    *word = grid.row_word(Point::new(left, y));
                }
                for x in (left..self.width).step_by(SIDE).take(2) {
                    let first = self.locate(Point::new(x, 0)).0 / SIDE / self.across * self.across;
                    let tile = tile_mut(rows, first + 1 + top as usize / SIDE);
                    *tile = words.map(|word| (word >> (x - left)) as u32);
                    if self.mirrored.0 {
                        *tile = tile.map(u32::reverse_bits);
                    }
                }
            }
        }
        sheet
    }

    fn columns(&self) -> usize {
        (self.width as usize).div_ceil(SIDE)
    }
}

impl Sheet {
    /// A sheet of zeros. The system supplies its memory only as it is touched.
    pub(super) fn new(layout: &Layout) -> Self {
        let rows = vec![0_u32; (layout.tiles() + 1) * SIDE];
        Self { first: rows.as_ptr().align_offset(64).min(SIDE), rows }
    }

    #[inline(always)]
    pub(super) fn rows(&self) -> &[u32] {
        &self.rows[self.first..]
    }

    #[inline(always)]
    pub(super) fn rows_mut(&mut self) -> &mut [u32] {
        &mut self.rows[self.first..]
    }

    /// The bit that [`Layout::locate`] found.
    #[inline(always)]
    pub(super) fn get(&self, (row, bit): (usize, u32)) -> bool {
        self.rows()[row] & bit != 0
    }
}

impl Patience {
    /// Patience for so many visits a tile, or without end.
    pub(super) fn new(layout: &Layout, visits_a_tile: Option<u32>) -> Self {
        // A rough patch at the outset should not decide the whole search, nor cost much of it.
        let grace = visits_a_tile
            .map_or(i64::MAX / 2, |visits| i64::from(visits) * (layout.tiles() as i64 / 256 + 1));
        let visits_a_tile = visits_a_tile.unwrap_or(0).into();
        Self { touched: vec![false; layout.tiles()], visits_a_tile, balance: grace }
    }

    #[inline(always)]
    pub(super) fn visit(&mut self, tile: usize) {
        let new = !std::mem::replace(&mut self.touched[tile], true);
        self.balance += i64::from(new) * self.visits_a_tile - 1;
    }

    /// Ends a round whose own upkeep cost as much as so many visits.
    #[inline(always)]
    pub(super) fn end_round(&mut self, upkeep: usize) -> Result<(), Unsuited> {
        self.balance -= upkeep as i64;
        if self.balance < 0 { Err(Unsuited) } else { Ok(()) }
    }
}

/// `N` rows from `first` on.
#[inline(always)]
pub(super) fn rows_at<const N: usize>(rows: &[u32], first: usize) -> &[u32; N] {
    rows[first..].first_chunk().expect("a real tile has guards round it")
}

#[inline(always)]
pub(super) fn tile_mut(rows: &mut [u32], tile: usize) -> &mut Tile {
    rows[tile * SIDE..].first_chunk_mut().expect("the sheet holds every tile")
}

/// All the rows of a tile laid over one another.
#[inline(always)]
pub(super) fn overlay(tile: &Tile) -> u32 {
    tile.iter().fold(0, |all, row| all | row)
}

/// Walks from `start` to a goal `distance` moves away, taking each time the first legal move for
/// which `nears(from, direction, distance left after it)` holds.
///
/// That is the first-in first-out search's path: of all shortest paths it finds the one whose
/// moves come first in the order. So the distances may be found by any means.
#[inline(always)]
pub(super) fn walk(
    job: &Job,
    start: Point,
    distance: u64,
    nears: impl Fn(Point, Direction, u64) -> bool,
) -> Path {
    let (mut path, mut at) = (Path::new(start), start);
    for left in (0..distance).rev() {
        let legal = |way: Direction| !way.is_diagonal() || job.rules.allows(job.grid, at, way);
        let mut ways = job.rules.directions().iter().copied();
        let way = ways.find(|&way| nears(at, way, left) && legal(way)).expect("a goal is nearer");
        path.push(way, 1);
        at = at.step(way);
    }
    path
}
