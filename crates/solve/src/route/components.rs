//! The connected component of each position, so that "no path" needs no search.

use mazeway_grid::Corners;

use super::jump_grid::{
    JumpGrid,
    bitmap::{RankBitset, set_bits},
    heading::Heading,
};

/// A component number for every *run*: a row of open positions between two walls.
pub(crate) struct Components {
    run_starts: RankBitset,
    of_run: Vec<u32>,
}

impl Components {
    pub(crate) fn new(grid: &JumpGrid) -> Self {
        let rows = &grid.rows;
        let run_starts = RankBitset::new(beginnings(rows.walls.words().map(|walls| !walls)));
        let of_run = (0..run_starts.len() as u32).collect();
        let mut components = Self { run_starts, of_run };
        let turns: &[i8] = if grid.corner_rule == Corners::Squeeze { &[-1, 0, 1] } else { &[0] };
        for &turn in turns {
            let above = |offset| rows.step(offset, Heading::UP.turned(turn));
            let contacts = rows.walls.words().enumerate().map(|(word, walls)| {
                let near = |turn| rows.walls.word(rows.step(64 * word, Heading::UP.turned(turn)));
                match turn {
                    _ if walls == u64::MAX => 0,
                    0 => !walls & !near(0),
                    // Any other diagonal move could go round by a position beside it.
                    _ => !walls & !near(turn) & near(0) & near(2 * turn),
                }
            });
            for offset in set_bits(beginnings(contacts)) {
                components.join(components.run(offset), components.run(above(offset)));
            }
        }
        for run in 0..components.of_run.len() {
            components.of_run[run] = components.of_run[components.of_run[run] as usize];
        }
        components
    }

    /// The component of an open offset.
    #[inline]
    pub(crate) fn of(&self, offset: usize) -> u32 {
        self.of_run[self.run(offset)]
    }

    #[inline]
    fn run(&self, offset: usize) -> usize {
        self.run_starts.rank(offset + 1) as usize - 1
    }

    /// Union-find in which a run always points at an earlier one, or at itself.
    fn join(&mut self, one: usize, other: usize) {
        let [one, other] = [one, other].map(|mut run| {
            while self.of_run[run] as usize != run {
                let grandparent = self.of_run[self.of_run[run] as usize];
                self.of_run[run] = grandparent;
                run = grandparent as usize;
            }
            run
        });
        self.of_run[one.max(other)] = one.min(other) as u32;
    }
}

/// The first bit of each run of set bits.
fn beginnings(words: impl Iterator<Item = u64>) -> impl Iterator<Item = u64> {
    let mut previous = 0;
    words.map(move |word| word & !(word << 1 | std::mem::replace(&mut previous, word) >> 63))
}
