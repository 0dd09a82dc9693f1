//! A grid with a wall round it, for the engines that move a cell at a time by adding an offset.

use mazeway_grid::{Bits, Direction, Grid, Point};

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
        if width < 128 {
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
    pub(super) fn of(grid: &Grid) -> Self {
        let numbering = Numbering::new(grid.width(), grid.height());
        let mut plane = Self::empty(numbering);
        for y in 0..grid.height() {
            for x in (0..grid.width()).step_by(64) {
                let (number, word) =
                    (numbering.number(Point::new(x, y)), grid.row_word(Point::new(x, y)));
                plane.words[number / 64] |= word << (number % 64);
                if number % 64 != 0 {
                    plane.words[number / 64 + 1] |= word >> (64 - number % 64);
                }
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

    pub(super) fn into_grid(self, width: u32, height: u32) -> Grid {
        let bits = Bits::from_words(self.words, self.numbering.len);
        Grid::from_row_words(width, height, |first| bits.word_at(self.numbering.number(first)))
    }

    #[inline(always)]
    pub(super) fn get(&self, number: usize) -> bool {
        self.words[number / 64] >> (number % 64) & 1 == 1
    }

    /// For the 64 cells of one word, the bits of the cells at an offset from them.
    #[inline(always)]
    pub(super) fn shifted(&self, word: usize, offset: usize) -> u64 {
        let first = (word * 64).wrapping_add(offset);
        let pair =
            u128::from(self.words[first / 64 + 1]) << 64 | u128::from(self.words[first / 64]);
        (pair >> (first % 64)) as u64
    }
}
