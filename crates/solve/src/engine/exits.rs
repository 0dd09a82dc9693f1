//! A maze as a byte a cell, for the queue: bit `d` says that the move `Direction::ALL[d]` is legal.
//!
//! A search in corridors waits on memory, so the bytes lie in strips a cache line wide, where the
//! cells above and below are close by, and each block of rows is filled in when it is first entered.
//!
//! ```text
//!         strip 0              strip 1
//!  g  0  1 … 61  g      g 62 63 … 123 g       A move off a strip lands on a ghost column, g,
//!  g  0  1 … 61  g      g 62 63 … 123 g       which stands for the next strip's nearest one.
//! ```
//!
//! Ghosts and unfilled blocks are zero, so a search need only pass zero bytes to [`Exits::resolve`].

use fearless_simd::{Level, dispatch, mask8x64, prelude::*, u8x64};
use mazeway_grid::{Bits, Direction, Grid, Point, low_bits};

/// The real columns of a strip.
const COLUMNS: u32 = 62;
/// The rows that are filled in together.
const BLOCK: usize = 64;

/// Which of 64 cells in a row can move in each direction. It is given the second of those cells,
/// and only the middle 62 bits count.
pub(super) trait Legal<const WAYS: usize>: Fn(Point) -> [u64; WAYS] {}
impl<const WAYS: usize, F: Fn(Point) -> [u64; WAYS]> Legal<WAYS> for F {}

/// The layout of the bytes, and the means to fill them in. The search itself holds them.
pub(super) struct Exits<const WAYS: usize, L> {
    width: u32,
    height: u32,
    /// The bytes in a row of a strip: fewer than 64 only if there is one strip.
    stride: usize,
    filled: Vec<bool>,
    legal: L,
    level: Level,
}

/// A direction's bit in a byte.
pub(super) const fn bit(way: Direction) -> u8 {
    1 << way as u8
}

/// The 64 cells from the one before `second`, as [`Legal`] wants them.
#[inline(always)]
pub(super) fn word_round(second: Point, row_word: impl Fn(Point) -> u64) -> u64 {
    let first = second.x.saturating_sub(1);
    row_word(Point::new(first, second.y)) << (first + 1 - second.x)
}

impl<const WAYS: usize, L: Legal<WAYS>> Exits<WAYS, L> {
    /// The layout, and its bytes.
    pub(super) fn new(level: Level, width: u32, height: u32, legal: L) -> (Self, Vec<u8>) {
        let stride = width.min(COLUMNS) as usize + 2;
        let blocks = (width.div_ceil(COLUMNS) as usize * height as usize).div_ceil(BLOCK);
        let exits = Self { width, height, stride, filled: vec![false; blocks], legal, level };
        (exits, vec![0; blocks * BLOCK * stride])
    }

    /// The place of a cell's byte.
    pub(super) fn index(&self, cell: Point) -> usize {
        let row = (cell.x / COLUMNS) as usize * self.height as usize + cell.y as usize;
        row * self.stride + (cell.x % COLUMNS) as usize + 1
    }

    /// What a move adds to an index, wrapping.
    pub(super) fn offset(&self, way: Direction) -> usize {
        let (dx, dy) = way.delta();
        (dy as isize * self.stride as isize + dx as isize) as usize
    }

    /// The real cell that an index stands for, with its byte filled in.
    #[cold]
    #[inline(never)]
    pub(super) fn resolve(&mut self, bytes: &mut [u8], index: usize) -> usize {
        let to_next_strip = 64 * self.height as usize - COLUMNS as usize;
        let (index, block) = match (self.stride, index % 64) {
            (64, 0) => (index - to_next_strip, (index - to_next_strip) / (64 * BLOCK)),
            (64, 63) => (index + to_next_strip, (index + to_next_strip) / (64 * BLOCK)),
            _ => (index, index / (self.stride * BLOCK)),
        };
        if !std::mem::replace(&mut self.filled[block], true) {
            dispatch!(self.level, simd => self.fill(simd, bytes, block));
        }
        index
    }

    /// The grid whose open cells are those with their index set in `marks`.
    pub(super) fn grid_of(&self, marks: &Bits) -> Grid {
        let mut cells = Bits::with_capacity(self.width as usize * self.height as usize);
        for y in 0..self.height {
            for x in (0..self.width).step_by(COLUMNS as usize) {
                cells.push(
                    marks.word_at(self.index(Point::new(x, y))),
                    (self.width - x).min(COLUMNS) as usize,
                );
            }
        }
        Grid::from_bits(self.width, self.height, cells)
    }

    #[inline(always)]
    fn fill<S: Simd>(&self, simd: S, bytes: &mut [u8], block: usize) {
        let (height, stride) = (self.height as usize, self.stride);
        let mut cell =
            Point::new((block * BLOCK / height) as u32 * COLUMNS, (block * BLOCK % height) as u32);
        let (mut rows, real) = ([0; 64 * BLOCK], low_bits(stride - 2) << 1);
        for row in 0..BLOCK {
            if cell.x >= self.width {
                break;
            }
            let mut exits = u8x64::splat(simd, 0);
            for (way, legal) in Direction::ALL.into_iter().zip((self.legal)(cell)) {
                exits = mask8x64::from_bitmask(simd, legal & real).select(exits | bit(way), exits);
            }
            exits.store_slice(&mut rows[row * stride..][..64]);
            cell = if cell.y + 1 < self.height {
                Point::new(cell.x, cell.y + 1)
            } else {
                Point::new(cell.x + COLUMNS, 0)
            };
        }
        bytes[block * BLOCK * stride..][..BLOCK * stride].copy_from_slice(&rows[..BLOCK * stride]);
    }
}
