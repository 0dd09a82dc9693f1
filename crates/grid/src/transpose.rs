//! Mirroring a grid in its diagonal.

use crate::{Grid, Point};

impl Grid {
    /// The grid mirrored in its diagonal: cell `x,y` becomes `y,x`.
    ///
    /// ```
    /// use mazeway_grid::{Grid, Point};
    ///
    /// for (width, height) in [(1, 70), (3, 200), (200, 3), (130, 67)] {
    ///     let is_open = |x: u32, y: u32| (x * 7 + y * y) % 5 < 2;
    ///     let grid = Grid::from_fn(width, height, |Point { x, y }| is_open(x, y));
    ///     assert_eq!(grid.transposed(), Grid::from_fn(height, width, |Point { x, y }| is_open(y, x)));
    /// }
    /// ```
    pub fn transposed(&self) -> Self {
        // The blocks of 64×64 cells that hold the next 64 rows of the result.
        let mut blocks =
            vec![
                [0; 64];
                if self.width() < THIN { 0 } else { self.height().div_ceil(64) as usize }
            ];
        Self::from_row_words(self.height(), self.width(), |Point { x: top, y: column }| {
            let Some(block) = blocks.get_mut(top as usize / 64) else {
                return self.column_word(Point::new(column, top));
            };
            if column % 64 == 0 {
                *block =
                    std::array::from_fn(|row| self.row_word(Point::new(column, top + row as u32)));
                transpose(block);
            }
            block[column as usize % 64]
        })
    }

    /// The cells from `first` downwards, in a grid so thin that one read holds several.
    fn column_word(&self, first: Point) -> u64 {
        let width = self.width() as usize;
        let at_once = 64_usize.div_ceil(width);
        (0..(self.height() - first.y).min(64) as usize).step_by(at_once).fold(0, |column, y| {
            let cells = self.bits().word_at(self.index(first) + y * width);
            column
                | (0..at_once).fold(0, |some, row| some | (cells >> (row * width) & 1) << row) << y
        })
    }
}

/// Below this width, blocks would be mostly empty.
const THIN: u32 = 8;

/// Swaps the top right and bottom left quarters of the block, then of each quarter, and so on.
fn transpose(block: &mut [u64; 64]) {
    let mut low_halves = u64::MAX;
    for half in [32, 16, 8, 4, 2, 1] {
        low_halves ^= low_halves << half;
        for rows in block.chunks_exact_mut(2 * half) {
            let (upper, lower) = rows.split_at_mut(half);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let differences = (*upper >> half ^ *lower) & low_halves;
                *upper ^= differences << half;
                *lower ^= differences;
            }
        }
    }
}
