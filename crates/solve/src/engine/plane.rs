//! A grid with a wall round it, for the engines that move a cell at a time by adding an offset.

use fearless_simd::{dispatch, prelude::*, u64x8};
use mazeway_grid::{Bits, Direction, Grid, Point};

use super::job::Job;

/// The words in a vector.
pub(super) const CHUNK: usize = 8;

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
        let origin = stride.next_multiple_of(64) + 64 * (CHUNK + 2);
        Self { stride, origin, len: (stride * height as usize).next_multiple_of(64) + 2 * origin }
    }

    #[inline(always)]
    pub(super) fn number(&self, cell: Point) -> usize {
        self.origin + cell.y as usize * self.stride + cell.x as usize
    }

    /// What a move adds to a number, wrapping.
    #[inline(always)]
    pub(super) fn offset(&self, way: Direction) -> usize {
        self.offset_of(way.delta())
    }

    #[inline(always)]
    fn offset_of(&self, (dx, dy): (i32, i32)) -> usize {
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
    pub(super) fn of(job: &Job) -> Self {
        dispatch!(job.level, _ => Self::of_rows(job.grid, |_, _| {}))
    }

    /// The open cells of a grid, after `edit` has had each row's number and words.
    #[inline(always)]
    pub(super) fn of_rows(grid: &Grid, mut edit: impl FnMut(u32, &mut [u64])) -> Self {
        let numbering = Numbering::new(grid.width(), grid.height());
        let (mut plane, words) = (Self::empty(numbering), grid.width().div_ceil(64) as usize);
        for first in (0..grid.height()).map(|y| Point::new(0, y)) {
            let (word, shift) = (numbering.number(first) / 64, numbering.number(first) % 64);
            if words == 1 {
                let mut row = [grid.row_word(first)];
                edit(first.y, &mut row);
                plane.words[word] |= row[0] << shift;
                plane.words[word + 1] = row[0] >> 1 >> (63 - shift);
            } else {
                let row = &mut plane.words[word..][..words];
                grid.read_row(first, row);
                edit(first.y, row);
            }
        }
        plane
    }

    /// Just these cells.
    pub(super) fn of_cells(numbering: Numbering, cells: impl IntoIterator<Item = Point>) -> Self {
        let mut plane = Self::empty(numbering);
        cells.into_iter().for_each(|cell| plane.insert(cell));
        plane
    }

    pub(super) fn insert(&mut self, cell: Point) {
        let number = self.numbering.number(cell);
        self.words[number / 64] |= 1 << (number % 64);
    }

    pub(super) fn into_grid(self, width: u32, height: u32) -> Grid {
        let bits = Bits::from_words(self.words, self.numbering.len);
        Grid::from_row_words(width, height, |first| bits.word_at(self.numbering.number(first)))
    }

    #[inline(always)]
    pub(super) fn get(&self, number: usize) -> bool {
        self.words[number / 64] >> (number % 64) & 1 == 1
    }

    /// For the cells of `CHUNK` words from `first` on, the bits of the cells `dx,dy` from them.
    #[inline(always)]
    pub(super) fn shifted<S: Simd>(&self, simd: S, first: usize, delta: (i32, i32)) -> u64x8<S> {
        let offset = self.numbering.offset_of(delta);
        let (word, shift) = ((first * 64).wrapping_add(offset) / 64, offset as u32 % 64);
        let words = &self.words[word..][..CHUNK + 1];
        let (low, high) =
            (u64x8::from_slice(simd, &words[..CHUNK]), u64x8::from_slice(simd, &words[1..]));
        low >> shift | high << 1 << (63 - shift)
    }
}
