//! A rectangle of open cells and walls.

use std::{fmt, str::FromStr};

use crate::{
    InputError, Point,
    bits::{Bits, low_bits},
    counted,
};

/// The most cells that a grid may have. It is smaller on 32-bit targets, so that a `usize` can count
/// the bytes of any table with an entry for each cell.
pub const MAX_CELLS: usize = 1 << if usize::BITS >= 64 { 32 } else { 27 };
const _: () = assert!(MAX_CELLS.checked_mul(size_of::<u128>()).is_some());
/// The longest side that a grid may have.
pub const MAX_SIDE: u32 = 1 << 24;

/// A rectangle of cells, a bit each: 1 is open and 0 a wall. Everything outside it is wall.
///
/// Rows follow one another with no padding, so a thin grid is as compact as a square one:
///
/// ```text
/// . # .      bit    5 4 3 2 1 0
/// # . .      value  1 1 0 1 0 1      cell x,y is bit y × width + x
/// ```
///
/// A constructor that takes a size panics if [`Grid::check_size`] refuses that size.
#[derive(Clone, PartialEq, Eq)]
pub struct Grid {
    width: u32,
    height: u32,
    bits: Bits,
}

/// A size that no grid can have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SizeError {
    /// A side is zero.
    #[error("a {0}×{1} maze is empty")]
    Empty(u64, u64),
    /// The size is past [`MAX_CELLS`] or [`MAX_SIDE`].
    #[error("a {0}×{1} maze is too large: the limits are 2^{limit} cells and 2^24 a side", limit = MAX_CELLS.ilog2())]
    TooLarge(u64, u64),
}

impl Grid {
    /// Checks a size that came from outside, and returns it as the constructors take it.
    pub fn check_size(width: u64, height: u64) -> Result<(u32, u32), SizeError> {
        if width.max(height) > u64::from(MAX_SIDE) || width * height > MAX_CELLS as u64 {
            Err(SizeError::TooLarge(width, height))
        } else if width == 0 || height == 0 {
            Err(SizeError::Empty(width, height))
        } else {
            Ok((width as u32, height as u32))
        }
    }

    /// A grid of these cells, in reading order.
    ///
    /// # Panics
    /// Unless there is a bit for each cell.
    #[doc(hidden)]
    pub fn from_bits(width: u32, height: u32, bits: Bits) -> Self {
        assert_eq!(bits.len(), cell_count(width, height), "a grid takes one bit a cell");
        Self { width, height, bits }
    }

    /// A grid with no walls.
    pub fn open(width: u32, height: u32) -> Self {
        Self::from_bits(width, height, Bits::filled(cell_count(width, height), true))
    }

    /// A grid of nothing but walls.
    pub fn walled(width: u32, height: u32) -> Self {
        Self::from_bits(width, height, Bits::filled(cell_count(width, height), false))
    }

    /// A grid whose cells are open where `is_open` says so. It is asked in reading order.
    pub fn from_fn(width: u32, height: u32, mut is_open: impl FnMut(Point) -> bool) -> Self {
        Self::from_row_words(width, height, |Point { x: left, y }| {
            let columns = left..width.min(left + 64);
            columns.fold(0, |word, x| word | u64::from(is_open(Point::new(x, y))) << (x - left))
        })
    }

    /// A grid from rows of numbers or booleans, in which zero or `false` is open and all else is wall.
    pub fn from_rows<T: Default + PartialEq>(rows: &[impl AsRef<[T]>]) -> Result<Self, InputError> {
        let width = rows.first().map_or(0, |row| row.as_ref().len());
        if let Some(y) = rows.iter().position(|row| row.as_ref().len() != width) {
            let cells = counted(rows[y].as_ref().len(), "cell");
            return Err(InputError::new(format!("row {y} has {cells}, but row 0 has {width}")));
        }
        let (width, height) = Self::check_size(width as u64, rows.len() as u64)?;
        let open = T::default();
        Ok(Self::from_row_words(width, height, |Point { x, y }| {
            let cells = rows[y as usize].as_ref()[x as usize..].iter().take(64).enumerate();
            cells.fold(0, |word, (bit, cell)| word | u64::from(*cell == open) << bit)
        }))
    }

    /// A grid made 64 cells at a time: the inverse of [`Grid::row_word`]. `row_word` is asked in
    /// reading order, at columns that are multiples of 64; its bits past the row's end are dropped.
    #[doc(hidden)]
    pub fn from_row_words(width: u32, height: u32, mut row_word: impl FnMut(Point) -> u64) -> Self {
        let mut bits = Bits::with_capacity(cell_count(width, height));
        for y in 0..height {
            for x in (0..width).step_by(64) {
                bits.push(row_word(Point::new(x, y)), (width - x).min(64) as usize);
            }
        }
        Self::from_bits(width, height, bits)
    }

    /// The number of columns.
    #[inline]
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The number of rows.
    #[inline]
    pub fn height(&self) -> u32 {
        self.height
    }

    /// Every cell, in reading order.
    #[inline]
    #[doc(hidden)]
    pub fn bits(&self) -> &Bits {
        &self.bits
    }

    /// Whether the cell is inside the rectangle.
    #[inline]
    pub fn contains(&self, cell: Point) -> bool {
        cell.x < self.width && cell.y < self.height
    }

    /// The index in reading order of a cell that is inside the rectangle.
    #[inline]
    pub fn index(&self, cell: Point) -> usize {
        cell.y as usize * self.width as usize + cell.x as usize
    }

    /// The cell at an index in reading order.
    #[inline]
    pub fn point(&self, index: usize) -> Point {
        Point::new((index % self.width as usize) as u32, (index / self.width as usize) as u32)
    }

    /// Every cell, open or not, in reading order.
    pub fn points(&self) -> impl Iterator<Item = Point> + use<> {
        let width = self.width;
        (0..self.height).flat_map(move |y| (0..width).map(move |x| Point::new(x, y)))
    }

    /// Whether the cell is inside the rectangle and not a wall.
    #[inline]
    pub fn is_open(&self, cell: Point) -> bool {
        self.contains(cell) && self.bits.get(self.index(cell))
    }

    /// Opens a cell or walls it up.
    ///
    /// # Panics
    /// If the cell is outside the rectangle.
    #[inline]
    pub fn set_open(&mut self, cell: Point, open: bool) {
        assert!(self.contains(cell), "{cell} is outside the grid");
        self.bits.set(self.index(cell), open);
    }

    /// The 64 cells from `first` rightwards, `first` in the lowest bit. Those outside are walls.
    #[inline]
    #[doc(hidden)]
    pub fn row_word(&self, first: Point) -> u64 {
        if !self.contains(first) {
            return 0;
        }
        self.bits.word_at(self.index(first)) & low_bits((self.width - first.x) as usize)
    }

    /// The same, but beginning one cell to the left of `first`, which may be in the first column.
    #[inline]
    #[doc(hidden)]
    pub fn row_word_from_left(&self, first: Point) -> u64 {
        let x = first.x.saturating_sub(1);
        self.row_word(Point::new(x, first.y)) << (x + 1 - first.x)
    }

    /// Fills `words` with [`Grid::row_word`]s from `first` rightwards, many at a time.
    #[inline(always)]
    #[doc(hidden)]
    pub fn read_row(&self, first: Point, words: &mut [u64]) {
        let mut whole = 0;
        if self.contains(first) {
            let (index, cells) = (self.index(first), (self.width - first.x) as usize);
            let source = &self.bits.words()[index / 64..];
            whole = ((cells - 1) / 64).min(words.len());
            for ((word, low), high) in words[..whole].iter_mut().zip(source).zip(&source[1..]) {
                *word = low >> (index % 64) | high << 1 << (63 - index % 64);
            }
        }
        for (word, x) in words[whole..].iter_mut().zip((first.x + 64 * whole as u32..).step_by(64))
        {
            *word = self.row_word(Point::new(x, first.y));
        }
    }

    /// The number of open cells.
    pub fn open_count(&self) -> u64 {
        self.bits.count_ones()
    }
}

/// Draws the rows with `#` and `.`, so that a failed assertion shows the maze.
impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}×{}", self.width, self.height)?;
        (0..self.height).try_for_each(|y| {
            let symbol = |x| if self.is_open(Point::new(x, y)) { '.' } else { '#' };
            writeln!(f, "{}", (0..self.width).map(symbol).collect::<String>())
        })
    }
}

/// Parses rows of `#` and `.`, separated by white space. `mazeway-parse` reads every other format.
impl FromStr for Grid {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let is_wall = |symbol| match symbol {
            '#' | '.' => Ok(symbol == '#'),
            _ => Err(InputError::new(format!("{symbol:?} is neither '#' nor '.'"))),
        };
        let rows = text.split_whitespace().map(|row| row.chars().map(is_wall).collect());
        Self::from_rows(&rows.collect::<Result<Vec<Vec<bool>>, _>>()?)
    }
}

fn cell_count(width: u32, height: u32) -> usize {
    if let Err(error) = Grid::check_size(width.into(), height.into()) {
        panic!("{error}");
    }
    width as usize * height as usize
}
