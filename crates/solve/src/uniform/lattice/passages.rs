//! Recognises a lattice maze and extracts its passages.

use std::ops::Range;

use fearless_simd::dispatch;
use mazeway_grid::{Grid, Point};

use super::interleave::{EVEN_BITS, LOW_HALF, gather_bits};
use crate::uniform::{bitmap::Bitmap, problem::UniformProblem};

/// The passages of a lattice maze, with one bit per node in each bitmap.
pub(crate) struct Lattice {
    /// The column and row of the first node: 0 or 1.
    pub(crate) first: Point,
    pub(super) right: Bitmap,
    pub(super) down: Bitmap,
    /// The nodes that must not be filled: ends, and nodes beside a passage that is an end.
    pub(super) pinned: Bitmap,
}

impl Lattice {
    /// The problem's grid as a lattice, if it is one.
    pub(crate) fn of(problem: &UniformProblem) -> Option<Self> {
        dispatch!(problem.level, _ => Self::read(problem))
    }

    /// For each of these words of nodes, those with a passage down, left, right and up.
    #[inline(always)]
    pub(super) fn moves(&self, words: Range<usize>) -> impl Iterator<Item = [u64; 4]> {
        let Self { right, down, .. } = self;
        let across = right.words[words.clone()].iter().zip(&right.words[words.start - 1..]);
        let upright =
            down.words[words.clone()].iter().zip(&down.words[words.start - down.stride..]);
        across.zip(upright).map(
            #[inline(always)]
            |((&right, before), (&down, &up))| [down, right << 1 | before >> 63, right, up],
        )
    }

    #[inline(always)]
    fn read(problem: &UniformProblem) -> Option<Self> {
        // `remaining_grid` pads rows to whole words, and the result must be within the size limit.
        Grid::check_size(
            problem.grid.width().next_multiple_of(64).into(),
            problem.grid.height().into(),
        )
        .ok()?;
        let first = first_node(problem.grid)?;
        if problem.is_eight_connected() && has_corner_contact(problem.grid) {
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
            let row = right.bit_offset(Point::new(0, y)) / 64;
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

/// The position of the first node, if some alignment of the lattice has a wall at every post.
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

/// Whether two open cells touch diagonally between two walls. Squeezing through there is a move
/// that the lattice cannot represent.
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
