//! Mirroring a grid in its diagonal.

use crate::{Grid, Point, bits::Bits};

impl Grid {
    /// The grid mirrored in its diagonal: cell `x,y` becomes `y,x`.
    ///
    /// ```
    /// use mazeway_grid::{Grid, Point};
    ///
    /// for (width, height) in (1..10).map(|width| (width, 200)).chain([(200, 3), (130, 67)]) {
    ///     let is_open = |x: u32, y: u32| (x * 7 + y * y) % 5 < 2;
    ///     let grid = Grid::from_fn(width, height, |Point { x, y }| is_open(x, y));
    ///     assert_eq!(grid.transposed(), Grid::from_fn(height, width, |Point { x, y }| is_open(y, x)));
    /// }
    /// ```
    pub fn transposed(&self) -> Self {
        if self.width() < THIN {
            return self.thin_transposed();
        }
        // The blocks of 64×64 cells that hold the next 64 rows of the result.
        let mut blocks = vec![[0; 64]; self.height().div_ceil(64) as usize];
        Self::from_row_words(self.height(), self.width(), |Point { x: top, y: column }| {
            let block = &mut blocks[top as usize / 64];
            if column % 64 == 0 {
                *block =
                    std::array::from_fn(|row| self.row_word(Point::new(column, top + row as u32)));
                transpose(block);
            }
            block[column as usize % 64]
        })
    }

    /// For a grid so thin that one word holds several cells of a column.
    fn thin_transposed(&self) -> Self {
        let (width, height) = (self.width() as usize, self.height() as usize);
        if width == 1 {
            return Self::from_bits(self.height(), 1, self.bits().clone());
        }
        // A column's cells in a word are packed together in pairs, then in fours, and so on.
        let masks: [u64; 6] = std::array::from_fn(|round| {
            (0..64).filter(|bit| bit % (width << round) < 1 << round).map(|bit| 1 << bit).sum()
        });
        let pack = |cells: u64| {
            (0..5).fold(cells & masks[0], |cells, round| {
                (cells | cells.unbounded_shr((width as u32 - 1) << round)) & masks[round + 1]
            })
        };
        let (mut bits, at_once) = (Bits::with_capacity(width * height), 64_usize.div_ceil(width));
        for x in 0..width {
            let column = |y: usize| pack(self.bits().word_at(y * width + x));
            let mut tops = (0..height / at_once).map(|word| word * at_once);
            let done = bits.push_while(at_once, || tops.next().map(column));
            bits.push(column(done), height - done);
        }
        Self::from_bits(self.height(), self.width(), bits)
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
