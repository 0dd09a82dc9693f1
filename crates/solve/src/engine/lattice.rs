//! Mazes carved from a lattice, as most generated ones are: nodes on every second row and column,
//! a cell between each two for the passage, and a solid post in every gap.
//!
//! ```text
//! n r n r n      n  a node
//! d # d # d      r  the passage on its right
//! n r n r n      d  the passage below it
//! ```
//!
//! Such a maze is a graph of a quarter the size, whose dead ends can be filled 64 nodes at a time.
//! Invariant: a node is filled only if it is no end and has at most one passage left, so no simple
//! path between ends could use it, and both searches find the paths that they would have found.

use fearless_simd::dispatch;
use mazeway_grid::{Direction, Grid, Path, Point};

use super::job::Job;
use super::plane::{Numbering, Plane};
use super::queue::Exits;

/// How many nodes deep dead ends are filled. Past that, searching what is left is cheaper.
const DEPTH: usize = 24;
/// The words of a plane that are filled together, so that they stay in the cache.
const BAND: usize = 4096;
const EVEN_BITS: u64 = 0x5555_5555_5555_5555;

pub(super) struct Lattice {
    /// The column and row of the first node: 0 or 1.
    first: Point,
    right: Plane,
    down: Plane,
    /// The nodes that are ends, or next to a passage that is one.
    pinned: Plane,
}

impl Lattice {
    /// The job's grid as a lattice with its dead ends filled, if it is one.
    pub(super) fn of(job: &Job) -> Option<Self> {
        dispatch!(job.level, _ => {
            let first = first_node(job.grid)?;
            if job.joins_corners() && has_corner_contact(job.grid) {
                return None;
            }
            let mut lattice = Self::read(job, first);
            lattice.fill_dead_ends();
            Some(lattice)
        })
    }

    /// Whether the job can be searched on the nodes alone.
    pub(super) fn holds_every_move(&self, job: &Job) -> bool {
        // A post is beside every diagonal move, and one that may not pass a wall is never legal.
        let no_diagonals = job.diagonals().is_none_or(|corners| corners.passable(1, 0) == 0);
        let is_node = |end: &Point| (end.x % 2, end.y % 2) == (self.first.x, self.first.y);
        no_diagonals && job.starts.iter().chain(job.goals.iter()).all(is_node)
    }

    /// Breadth-first search on the nodes, for a job that [`Lattice::holds_every_move`].
    pub(super) fn path(self, job: &Job) -> Option<Path> {
        let Self { right, down, .. } = self;
        let numbering = right.numbering;
        let exits = dispatch!(job.level, simd => {
            Exits::new(simd, numbering, &Direction::ALL[..4], #[inline(always)] |word, way| match way {
                Direction::Right => right.words[word],
                Direction::Down => down.words[word],
                Direction::Left => right.shifted(word, numbering.offset(way)),
                _ => down.words[word - numbering.stride / 64],
            })
        });
        exits.path(job, |place| Point::new(place.x / 2, place.y / 2), 2)
    }

    /// The job's open cells, less the dead ends. With diagonals the passage into a dead end stays:
    /// it touches the passages on both sides, so a path may step through it.
    pub(super) fn unfilled(mut self, job: &Job) -> Plane {
        dispatch!(job.level, _ => {
            let nodes = self.right.numbering;
            for word in nodes.inner_words() {
                self.pinned.words[word] |= self.right.words[word] | self.down.words[word]
                    | self.right.shifted(word, nodes.offset(Direction::Left))
                    | self.down.words[word - nodes.stride / 64];
            }
            self.mask(job, Plane::of(job.grid))
        })
    }

    #[inline(always)]
    fn mask(&self, job: &Job, mut open: Plane) -> Plane {
        let (nodes, cells) = (self.pinned.numbering, open.numbering);
        let mouths = if job.diagonals().is_some() { u64::MAX } else { 0 };
        let passage = |one: u64, other: u64| one & other | (one | other) & mouths;
        // The pinned plane is padded, so the rows and columns just outside it read as filled.
        let kept = |x: usize, row: usize| {
            let first = nodes.origin + (row * nodes.stride + x / 2) - nodes.stride;
            let even = |first: usize| spread_bits(self.pinned.shifted(0, first) as u32);
            (even(first - self.first.x as usize), even(first + 1 - self.first.x as usize))
        };
        for y in 0..job.grid.height() {
            let row = (y + 2 - self.first.y) as usize / 2;
            for x in (0..job.grid.width() as usize).step_by(64) {
                let (before, after) = kept(x, row);
                let keep = match (y % 2 == self.first.y, self.first.x == 0) {
                    (true, true) => before | passage(before, after) << 1,
                    (true, false) => passage(before, after) | after << 1,
                    (false, true) => passage(before, kept(x, row + 1).0),
                    (false, false) => passage(after, kept(x, row + 1).1) << 1,
                };
                let number = cells.number(Point::new(x as u32, y));
                let filled =
                    u128::from(!keep & job.grid.row_word(Point::new(x as u32, y))) << (number % 64);
                open.words[number / 64] &= !(filled as u64);
                open.words[number / 64 + 1] &= !((filled >> 64) as u64);
            }
        }
        for &end in job.starts.iter().chain(job.goals.iter()) {
            open.words[cells.number(end) / 64] |= 1 << (cells.number(end) % 64);
        }
        open
    }

    #[inline(always)]
    fn read(job: &Job, first: Point) -> Self {
        let (width, height) = (job.grid.width().div_ceil(2), job.grid.height().div_ceil(2));
        let numbering = Numbering::whole_words(width, height);
        let (mut right, mut down) = (Plane::empty(numbering), Plane::empty(numbering));
        let pairs = width.div_ceil(64) as usize;
        let mut rows = [(); 3].map(|()| vec![0; 2 * pairs + 1]);
        let load = |row: &mut [u64], y: u32| {
            for (x, word) in (first.x..).step_by(64).zip(row) {
                *word = job.grid.row_word(Point::new(x, y));
            }
        };
        let [nodes, between, below] = &mut rows;
        load(below, first.y);
        for y in 0..height {
            std::mem::swap(nodes, below);
            load(between, first.y + 2 * y + 1);
            load(below, first.y + 2 * y + 2);
            let row = numbering.number(Point::new(0, y)) / 64;
            for word in 0..2 * pairs {
                let (here, next) = (nodes[word], nodes[word + 1]);
                between[word] = gather_bits(here & between[word] & below[word]);
                nodes[word] = gather_bits(here & (here >> 1) & (here >> 2 | next << 62));
            }
            for (plane, halves) in [(&mut right, &*nodes), (&mut down, &*between)] {
                for (word, halves) in plane.words[row..].iter_mut().zip(halves.as_chunks::<2>().0) {
                    *word = halves[0] | halves[1] << 32;
                }
            }
        }
        let ends = job.starts.iter().chain(job.goals.iter());
        let pinned = ends.flat_map(|end| {
            let node = |x: u32, y: u32| {
                Point::new(x.saturating_sub(first.x) / 2, y.saturating_sub(first.y) / 2)
            };
            let after = node(end.x + 1, end.y + 1);
            [node(end.x, end.y), Point::new(after.x.min(width - 1), after.y.min(height - 1))]
        });
        Self { first, right, down, pinned: Plane::of_cells(numbering, pinned) }
    }

    #[inline(always)]
    fn fill_dead_ends(&mut self) {
        let numbering = self.right.numbering;
        let (row, all) = (numbering.stride / 64, numbering.inner_words());
        let band = BAND.max(8 * row);
        let mut alive = vec![0; band.min(all.len()) + row];
        for first in all.clone().step_by(band) {
            let len = band.min(all.end - first);
            let (alive, pinned) =
                (&mut alive[..len + row], &self.pinned.words[first..][..len + row]);
            for _ in 0..DEPTH {
                let right = &self.right.words[first - 1..][..len + row + 1];
                let (up, down) = (
                    &self.down.words[first - row..][..len + row],
                    &self.down.words[first..][..len + row],
                );
                for at in 0..len + row {
                    let (left, right) = (right[at + 1] << 1 | right[at] >> 63, right[at + 1]);
                    alive[at] = pinned[at]
                        | left & right
                        | up[at] & down[at]
                        | (left | right) & (up[at] | down[at]);
                }
                let (right, down) =
                    (&mut self.right.words[first..][..len], &mut self.down.words[first..][..len]);
                let (here, next, below) = (&alive[..len], &alive[1..][..len], &alive[row..][..len]);
                let mut filled = 0;
                for at in 0..len {
                    let (on_right, under) =
                        (here[at] & (here[at] >> 1 | next[at] << 63), here[at] & below[at]);
                    filled |= right[at] & !on_right | down[at] & !under;
                    (right[at], down[at]) = (right[at] & on_right, down[at] & under);
                }
                if filled == 0 {
                    break;
                }
            }
        }
    }
}

/// The first node of a lattice whose posts are all walls in this grid.
#[inline(always)]
fn first_node(grid: &Grid) -> Option<Point> {
    [(1, 1), (0, 0), (0, 1), (1, 0)].into_iter().map(|(x, y)| Point::new(x, y)).find(|first| {
        (1 - first.y..grid.height()).step_by(2).all(|y| {
            let words = (0..grid.width()).step_by(64).map(|x| grid.row_word(Point::new(x, y)));
            words.fold(0, |all, word| all | word) & EVEN_BITS << (1 - first.x) == 0
        })
    })
}

/// Whether two open cells touch at a corner between two walls. Squeezing through there, past a node
/// that is a wall, is a way that the lattice does not have.
#[inline(always)]
fn has_corner_contact(grid: &Grid) -> bool {
    (1..grid.height()).any(|y| {
        let contacts = (0..grid.width()).step_by(63).map(|x| {
            let [above, here] = [y - 1, y].map(|y| grid.row_word(Point::new(x, y)));
            (above ^ here) & (above ^ above >> 1) & (here ^ here >> 1) & u64::MAX >> 1
        });
        contacts.fold(0, |all, word| all | word) != 0
    })
}

const HALVINGS: [(u32, u64); 5] = [
    (1, 0x3333_3333_3333_3333),
    (2, 0x0f0f_0f0f_0f0f_0f0f),
    (4, 0x00ff_00ff_00ff_00ff),
    (8, 0x0000_ffff_0000_ffff),
    (16, 0x0000_0000_ffff_ffff),
];

/// The even bits of a word, packed into its low half.
#[inline(always)]
fn gather_bits(word: u64) -> u64 {
    HALVINGS.iter().fold(word & EVEN_BITS, |word, (shift, mask)| (word | word >> shift) & mask)
}

/// The inverse of [`gather_bits`].
#[inline(always)]
fn spread_bits(half: u32) -> u64 {
    let masks = [HALVINGS[3].1, HALVINGS[2].1, HALVINGS[1].1, HALVINGS[0].1, EVEN_BITS];
    [16, 8, 4, 2, 1]
        .iter()
        .zip(masks)
        .fold(half.into(), |word, (shift, mask)| (word | word << shift) & mask)
}
