//! Telling that a grid is a lattice, and reading its passages.

use mazeway_grid::{Grid, Point};

use super::{EVEN_BITS, HALVINGS, LOW_HALF, Lattice};
use crate::uniform::{bitmap::Bitmap, problem::UniformProblem};

impl Lattice {
    #[inline(always)]
    pub(super) fn read(problem: &UniformProblem) -> Option<Self> {
        // The grid that is left after filling has rows of whole words, and must not be too large.
        Grid::check_size(
            problem.grid.width().next_multiple_of(64).into(),
            problem.grid.height().into(),
        )
        .ok()?;
        let first = first_node(problem.grid)?;
        if problem.joins_corners() && has_corner_contact(problem.grid) {
            return None;
        }
        let (width, height) = (problem.grid.width().div_ceil(2), problem.grid.height().div_ceil(2));
        let [mut right, mut down, mut pinned] = [(); 3].map(|()| Bitmap::empty(width, height));
        let words = 2 * width.div_ceil(64) as usize;
        let [mut nodes, mut between, mut below] = [(); 3].map(|()| vec![0; words + 1]);
        let mut packed = vec![0; words];
        problem.grid.read_row(first, &mut below);
        for y in 0..height {
            std::mem::swap(&mut nodes, &mut below);
            problem.grid.read_row(Point::new(first.x, first.y + 2 * y + 1), &mut between);
            problem.grid.read_row(Point::new(first.x, first.y + 2 * y + 2), &mut below);
            let (here, next, between, below) =
                (&nodes[..words], &nodes[1..][..words], &between[..words], &below[..words]);
            for (at, packed) in packed[..words].iter_mut().enumerate() {
                let right = here[at] & here[at] >> 1 & (here[at] >> 2 | next[at] << 62);
                *packed =
                    gather_bits(right) | gather_bits(here[at] & between[at] & below[at]) << 32;
            }
            let row = right.number(Point::new(0, y)) / 64;
            let planes = right.words[row..].iter_mut().zip(&mut down.words[row..]);
            for ((right, down), [low, high]) in planes.zip(packed.as_chunks().0) {
                (*right, *down) = (low & LOW_HALF | high << 32, low >> 32 | high & !LOW_HALF);
            }
        }
        for end in problem.starts.iter().chain(problem.goals.iter()) {
            let node =
                |at: u32, first: u32, size: u32| (at.saturating_sub(first) / 2).min(size - 1);
            for past in [0, 1] {
                pinned.insert(Point::new(
                    node(end.x + past, first.x, width),
                    node(end.y + past, first.y, height),
                ));
            }
        }
        Some(Self { first, right, down, pinned })
    }
}

/// The first node of a lattice whose posts are all walls in this grid.
#[inline(always)]
fn first_node(grid: &Grid) -> Option<Point> {
    let mut row = vec![0; grid.width().div_ceil(64) as usize];
    'lattices: for first in [(1, 1), (0, 0), (0, 1), (1, 0)].map(|(x, y)| Point::new(x, y)) {
        for y in (1 - first.y..grid.height()).step_by(2) {
            grid.read_row(Point::new(0, y), &mut row);
            if row.iter().fold(0, |all, word| all | word) & EVEN_BITS << (1 - first.x) != 0 {
                continue 'lattices;
            }
        }
        return Some(first);
    }
    None
}

/// Whether two open cells touch at a corner between two walls. Squeezing through there, past a node
/// that is a wall, is a way that the lattice does not have.
#[inline(always)]
fn has_corner_contact(grid: &Grid) -> bool {
    let words = grid.width().div_ceil(64) as usize;
    let ([mut above, mut below], mut contacts) = ([(); 2].map(|()| vec![0; words + 1]), 0);
    for y in 0..grid.height() {
        std::mem::swap(&mut above, &mut below);
        grid.read_row(Point::new(0, y), &mut below);
        let changes = |row: &[u64], at: usize| row[at] ^ (row[at] >> 1 | row[at + 1] << 63);
        let (above, below) = (&above[..words + 1], &below[..words + 1]);
        for at in 0..words {
            contacts |= (above[at] ^ below[at]) & changes(above, at) & changes(below, at);
        }
    }
    contacts != 0
}

/// The even bits of a word, packed into its low half.
#[inline(always)]
fn gather_bits(word: u64) -> u64 {
    HALVINGS.iter().fold(word & EVEN_BITS, |word, (shift, mask)| (word | word >> shift) & mask)
}
