//! A grid with a wall round it, for the engines that move a cell at a time by adding an offset.

use mazeway_grid::{Direction, Grid, Point};

/// How cells are numbered: row by row, with spare cells after each row and spare rows at both ends.
#[derive(Clone, Copy)]
pub(super) struct Numbering {
    /// From a cell's number to that of the cell below.
    pub(super) stride: usize,
    /// The number of the top left cell: a multiple of 64.
    pub(super) origin: usize,
    /// One more than the highest number: a multiple of 64.
    pub(super) len: usize,
}

/// A bit for each number. Spare cells are zero.
#[derive(Clone)]
pub(super) struct Plane {
    pub(super) numbering: Numbering,
    pub(super) words: Vec<u64>,
}

impl Numbering {
    /// Rows of whole words, or, if that would waste much, with a single spare cell.
    pub(super) fn new(width: u32, height: u32) -> Self {
        if width <= 64 {
            Self::with_stride(width as usize + 1, height)
        } else {
            Self::whole_words(width, height)
        }
    }

    /// Rows of an odd number of words, so that a column does not crowd into a few cache sets.
    pub(super) fn whole_words(width: u32, height: u32) -> Self {
        Self::with_stride(64 * ((width as usize / 64 + 1) | 1), height)
    }

    fn with_stride(stride: usize, height: u32) -> Self {
        let origin = stride.next_multiple_of(64) + 128;
        Self { stride, origin, len: (stride * height as usize).next_multiple_of(64) + 2 * origin }
    }

    #[inline(always)]
    pub(super) fn number(&self, cell: Point) -> usize {
        self.origin + cell.y as usize * self.stride + cell.x as usize
    }

    /// What a move adds to a number, wrapping.
    #[inline(always)]
    pub(super) fn offset(&self, way: Direction) -> usize {
        let (dx, dy) = way.delta();
        (dy as isize * self.stride as isize + dx as isize) as usize
    }

    /// The words that hold the rows of the grid.
    pub(super) fn inner_words(&self) -> std::ops::Range<usize> {
        self.origin / 64..(self.len - self.origin) / 64
    }
}

impl Plane {
    pub(super) fn empty(numbering: Numbering) -> Self {
        Self { numbering, words: vec![0; numbering.len / 64] }
    }

    /// The open cells of a grid.
    #[inline(always)]
    pub(super) fn of(grid: &Grid) -> Self {
        let numbering = Numbering::new(grid.width(), grid.height());
        let (mut plane, words) = (Self::empty(numbering), grid.width().div_ceil(64) as usize);
        for first in (0..grid.height()).map(|y| Point::new(0, y)) {
            let (word, shift) = (numbering.number(first) / 64, numbering.number(first) % 64);
            if words == 1 {
                let row = grid.row_word(first);
                plane.words[word] |= row << shift;
                plane.words[word + 1] = row >> 1 >> (63 - shift);
            } else {
                grid.read_row(first, &mut plane.words[word..][..words]);
            }
        }
        plane
    }

    /// Just these cells.
    pub(super) fn of_cells(numbering: Numbering, cells: impl IntoIterator<Item = Point>) -> Self {
        let mut plane = Self::empty(numbering);
        for number in cells.into_iter().map(|cell| numbering.number(cell)) {
            plane.words[number / 64] |= 1 << (number % 64);
        }
        plane
    }

    #[inline(always)]
    pub(super) fn get(&self, number: usize) -> bool {
        self.words[number / 64] >> (number % 64) & 1 == 1
    }

    /// The 64 bits from a number on.
    #[inline(always)]
    pub(super) fn word_at(&self, number: usize) -> u64 {
        let (low, high) = (self.words[number / 64], self.words[number / 64 + 1]);
        ((u128::from(high) << 64 | u128::from(low)) >> (number % 64)) as u64
    }
}
