//! Bit-parallel dead-end filling, and the grid that remains after it.

use mazeway_grid::{Grid, Point, raw::Bits};

use super::interleave::{LOW_HALF, scatter_bits};
use super::passages::Lattice;
use crate::uniform::problem::UniformProblem;

/// The number of words that are filled together, small enough to stay in the cache.
const CHUNK: usize = 4096;

impl Lattice {
    /// Repeatedly fills the last node of every dead end, until a pass costs more than it saves.
    #[inline(always)]
    pub(super) fn fill_dead_ends(&mut self, search_stays_on_nodes: bool) {
        // Searching one node costs as much as a pass over this many words.
        let words_per_node = if search_stays_on_nodes { 6 } else { 16 };
        let (stride, all) = (self.right.stride, self.right.inner_words());
        let chunk = CHUNK.max(8 * stride);
        let mut alive = vec![0; chunk.min(all.len()) + stride];
        for first in all.clone().step_by(chunk) {
            let len = chunk.min(all.end - first);
            let (alive, pinned) =
                (&mut alive[..len + stride], &self.pinned.words[first..][..len + stride]);
            loop {
                let right = &self.right.words[first - 1..][..len + stride + 1];
                let (up, down) = (
                    &self.down.words[first - stride..][..len + stride],
                    &self.down.words[first..][..len + stride],
                );
                // A node stays alive if it is pinned or has at least two passages.
                for at in 0..len + stride {
                    let (left, right) = (right[at + 1] << 1 | right[at] >> 63, right[at + 1]);
                    alive[at] = pinned[at]
                        | left & right
                        | up[at] & down[at]
                        | (left | right) & (up[at] | down[at]);
                }
                let (right, down) =
                    (&mut self.right.words[first..][..len], &mut self.down.words[first..][..len]);
                let (here, next, below) =
                    (&alive[..len], &alive[1..][..len], &alive[stride..][..len]);
                let mut filled = 0;
                for at in 0..len {
                    let (on_right, under) =
                        (here[at] & (here[at] >> 1 | next[at] << 63), here[at] & below[at]);
                    filled += u64::from((right[at] & !on_right | down[at] & !under).count_ones());
                    (right[at], down[at]) = (right[at] & on_right, down[at] & under);
                }
                if filled * words_per_node < len as u64 {
                    break;
                }
            }
        }
    }

    /// The remaining nodes and the passages between them. With diagonal moves the entrance of a
    /// dead end is kept: it touches the passages on both sides, so a path may step through it.
    #[inline(always)]
    pub(super) fn remaining_grid(self, problem: &UniformProblem) -> Grid {
        let Self { first, right, down, pinned: mut kept } = self;
        let (stride, all) = (kept.stride, kept.inner_words());
        for word in all.clone() {
            let left = right.words[word] << 1 | right.words[word - 1] >> 63;
            kept.words[word] |=
                right.words[word] | left | down.words[word] | down.words[word - stride];
        }
        let keep_entrances = if problem.diagonals().is_some() { u64::MAX } else { 0 };
        let passage = |one: u64, other: u64| one & other | (one | other) & keep_entrances;
        // The last two rows of nodes, in the grid's own columns, between two words of zeros.
        let [mut above, mut below] = [(); 2].map(|()| vec![0; 2 * stride + 2]);
        let nodes = |y: u32| &kept.words[all.start + y as usize * stride..][..stride];
        widen(nodes(0), first.x, &mut below[1..]);
        // Rows of whole words are quicker to make, and more wall on the right changes nothing.
        let words = problem.grid.width().div_ceil(64) as usize;
        let mut open = vec![0; words * problem.grid.height() as usize];
        for (y, cells) in (0..).zip(open.chunks_exact_mut(words)) {
            problem.grid.read_row(Point::new(0, y), cells);
            if y % 2 == first.y {
                std::mem::swap(&mut above, &mut below);
                widen(nodes(y / 2 + 1), first.x, &mut below[1..]);
                let (before, nodes, after) =
                    (&above[..cells.len()], &above[1..][..cells.len()], &above[2..][..cells.len()]);
                for (at, cells) in cells.iter_mut().enumerate() {
                    let (left, right) =
                        (nodes[at] << 1 | before[at] >> 63, nodes[at] >> 1 | after[at] << 63);
                    *cells &= nodes[at] | passage(left, right);
                }
            } else {
                for ((cells, &above), &below) in cells.iter_mut().zip(&above[1..]).zip(&below[1..])
                {
                    *cells &= passage(above, below);
                }
            }
        }
        let cells = 64 * open.len();
        Grid::from_bits(64 * words as u32, problem.grid.height(), Bits::from_words(open, cells))
    }
}

/// Puts a row of nodes in the grid's columns `first`, `first + 2` and so on.
#[inline(always)]
fn widen(nodes: &[u64], first: u32, cells: &mut [u64]) {
    for (pair, &word) in cells.as_chunks_mut().0.iter_mut().zip(nodes) {
        *pair = [scatter_bits(word & LOW_HALF) << first, scatter_bits(word >> 32) << first];
    }
}
