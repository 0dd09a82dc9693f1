//! A numbering of cells in strips 64 wide, for the engines that move a cell at a time.
//!
//! Those engines wait on memory, and in a strip the cells above and below are close by. A move adds
//! a fixed offset to a number; one that leaves the strip lands on a ghost column, `g`, which stands
//! for the nearest column of the next strip. A row of wall lies above and below each strip.
//!
//! ```text
//!     strip 0             strip 1
//! g 0 1 … 61 g      g 62 63 … 123 g
//! g 0 1 … 61 g      g 62 63 … 123 g
//! ```

use mazeway_grid::{Direction, Grid, Point, raw::Bits};

/// The real columns of a strip.
const COLUMNS: u32 = 62;
/// Their bits in a row.
pub(super) const REAL: u64 = u64::MAX >> 2 << 1;

/// What a move in each of `Direction::ALL` adds to a number, wrapping.
pub(super) const OFFSETS: [usize; 8] = {
    let (mut offsets, mut way) = ([0; 8], 0);
    while way < 8 {
        let (dx, dy) = Direction::ALL[way].delta();
        (offsets[way], way) = ((64 * dy + dx) as usize, way + 1);
    }
    offsets
};

#[derive(Clone, Copy)]
pub(crate) struct Strips {
    pub(crate) width: u32,
    pub(crate) height: u32,
}

impl Strips {
    pub(super) fn of(grid: &Grid) -> Self {
        Self { width: grid.width(), height: grid.height() }
    }

    /// The rows of all the strips, with those of wall. Row `r` has the numbers from `64 * r`.
    pub(super) fn rows(self) -> usize {
        self.width.div_ceil(COLUMNS) as usize * self.pitch() + 1
    }

    pub(super) fn number(self, cell: Point) -> usize {
        let row = (cell.x / COLUMNS) as usize * self.pitch() + cell.y as usize + 1;
        64 * row + (cell.x % COLUMNS) as usize + 1
    }

    /// The first real cell of each row from `first` on. In a row of wall it is outside the grid.
    #[inline(always)]
    pub(super) fn row_starts(self, first: usize) -> impl Iterator<Item = Point> {
        let (x, y) = ((first / self.pitch()) as u32 * COLUMNS, (first % self.pitch()) as u32);
        let next = move |&Point { x, y }: &Point| {
            Some(if y == self.height - 1 {
                Point::new(x + COLUMNS, u32::MAX)
            } else {
                Point::new(x, y.wrapping_add(1))
            })
        };
        std::iter::successors(Some(Point::new(x, y.wrapping_sub(1))), next)
    }

    /// The other number of the same cell, for a number in the first or last two columns.
    #[inline(always)]
    pub(super) fn twin(self, number: usize) -> usize {
        let across = 64 * self.pitch() - COLUMNS as usize;
        if number % 64 < 32 { number.wrapping_sub(across) } else { number + across }
    }

    /// The number itself, or that of the cell which it is the ghost of.
    #[inline(always)]
    pub(super) fn real(self, number: usize) -> usize {
        if REAL >> (number % 64) & 1 == 1 {
            return number;
        }
        std::hint::cold_path();
        self.twin(number)
    }

    /// The open cells of a grid, a word for each row of its strips.
    #[inline(always)]
    pub(super) fn load(grid: &Grid) -> Vec<u64> {
        let strips = Self::of(grid);
        let mut rows = vec![0; strips.rows()];
        // A few rows at a time, so that both the grid and the strips are read in whole cache lines.
        for top in (0..grid.height()).step_by(16) {
            for x in (0..grid.width()).step_by(COLUMNS as usize) {
                let rows = &mut rows[strips.number(Point::new(x, top)) / 64..];
                for (row, y) in rows.iter_mut().zip(top..grid.height().min(top + 16)) {
                    *row = grid.row_word_from_left(Point::new(x, y));
                }
            }
        }
        rows
    }

    /// The grid whose open cells are those set in these rows.
    pub(super) fn grid_of(self, rows: &[u64]) -> Grid {
        let mut cells = Bits::with_capacity(self.width as usize * self.height as usize);
        for y in 0..self.height {
            for x in (0..self.width).step_by(COLUMNS as usize) {
                cells.push(
                    rows[self.number(Point::new(x, y)) / 64] >> 1,
                    (self.width - x).min(COLUMNS) as usize,
                );
            }
        }
        Grid::from_bits(self.width, self.height, cells)
    }

    fn pitch(self) -> usize {
        self.height as usize + 1
    }
}
