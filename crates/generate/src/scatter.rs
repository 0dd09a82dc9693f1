//! Random walls, and caves made from them by a cellular automaton.

use mazeway_grid::{Grid, Point};

use crate::random::Random;

const SMOOTHING_ROUNDS: usize = 4;

pub(crate) fn walls(width: u32, height: u32, density: u8, random: &mut Random) -> Grid {
    Grid::from_fn(width, height, |_| !random.chance(density))
}

pub(crate) fn caves(width: u32, height: u32, density: u8, random: &mut Random) -> Grid {
    (0..SMOOTHING_ROUNDS).fold(walls(width, height, density, random), |grid, _| smooth(&grid))
}

/// Sets each cell to the majority of its 3×3 neighbourhood, 64 cells at a time.
fn smooth(grid: &Grid) -> Grid {
    Grid::from_row_words(grid.width(), grid.height(), |Point { x, y }| {
        // Bit i of at_least[n] is set once n open cells are counted for cell i.
        let mut at_least = [u64::MAX, 0, 0, 0, 0, 0];
        for y in [y.wrapping_sub(1), y, y + 1] {
            for x in x..x + 3 {
                let open = grid.row_word_from_left(Point::new(x, y));
                (1..=5).rev().for_each(|n| at_least[n] |= at_least[n - 1] & open);
            }
        }
        at_least[5]
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn smoothing_by_words_is_smoothing_by_cells() {
        for width in [1, 2, 63, 64, 65, 130] {
            let grid = walls(width, 9, 40, &mut Random::new(width.into()));
            let by_cells = Grid::from_fn(width, 9, |Point { x, y }| {
                let near =
                    |n: u32| Point::new((x + n % 3).wrapping_sub(1), (y + n / 3).wrapping_sub(1));
                (0..9).filter(|&n| grid.is_open(near(n))).count() >= 5
            });
            assert_eq!(smooth(&grid), by_cells);
        }
    }
}
