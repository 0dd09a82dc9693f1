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
use mazeway_grid::{Bits, Direction, Grid, Moves, Path, Point, Rules, Run};

use super::job::{Job, Unsuited};
use super::plane::Plane;
use super::{queue, strips::Strips};

/// How many nodes deep dead ends are filled. Past that, searching what is left is cheaper.
const DEPTH: usize = 24;
/// The words of a plane that are filled together, so that they stay in the cache.
const BAND: usize = 4096;
const LOW_HALF: u64 = 0xffff_ffff;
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

    /// Breadth-first search on the nodes alone, if the job's moves and ends allow it.
    pub(super) fn path(&self, job: &Job) -> Result<Option<Path>, Unsuited> {
        // A post is beside every diagonal move, so one that may pass no wall is never legal.
        if job.diagonals().is_some_and(|corners| corners.passable(true, false)) {
            return Err(Unsuited);
        }
        let job = &Job { rules: Rules { moves: Moves::Four, ..job.rules }, ..job.clone() };
        if job.starts.iter().chain(job.goals.iter()).all(|&end| self.is_node(end)) {
            return Ok(self.search(job));
        }
        let (start, goal) =
            job.lone_ends().filter(|(start, goal)| start != goal).ok_or(Unsuited)?;
        let (first, last) = (self.way_in(job, start)?, self.way_in(job, goal)?);
        let inside = |end: Point, way: Option<_>| vec![way.map_or(end, |way| end.step(way))].into();
        let middle =
            self.search(&Job { starts: inside(start, first), goals: inside(goal, last), ..*job });
        Ok(middle.map(|middle| {
            let mut runs = middle.into_runs();
            runs.splice(..0, first.map(|way| Run::new(way, 1)));
            runs.extend(last.map(|way| Run::new(way.opposite(), 1)));
            Path::from_runs(start, runs)
        }))
    }

    fn is_node(&self, place: Point) -> bool {
        (place.x % 2, place.y % 2) == (self.first.x, self.first.y)
    }

    /// The one move to a node from an end that is not one, such as a gap in the outer wall.
    fn way_in(&self, job: &Job, end: Point) -> Result<Option<Direction>, Unsuited> {
        let mut ways =
            Direction::ALL.into_iter().filter(|&way| job.rules.allows(job.grid, end, way));
        match (ways.next(), ways.next()) {
            _ if self.is_node(end) => Ok(None),
            (Some(way), None) => Ok(Some(way)),
            _ => Err(Unsuited),
        }
    }

    fn search(&self, job: &Job) -> Option<Path> {
        let Self { right, down, .. } = self;
        let strips =
            Strips { width: job.grid.width().div_ceil(2), height: job.grid.height().div_ceil(2) };
        queue::path_in(
            job,
            strips,
            2,
            #[inline(always)]
            |second: Point| {
                let first = right.number(second) - 1;
                let (right, up) = (right.word_at(first), down.word_at(first - 64 * down.row));
                [down.word_at(first), right << 1, right, up]
            },
        )
    }

    /// The job's open cells, less the dead ends. With diagonals the passage into a dead end stays:
    /// it touches the passages on both sides, so a path may step through it.
    pub(super) fn unfilled(self, job: &Job) -> Grid {
        let mut open = dispatch!(job.level, _ => self.mask(job));
        job.starts.iter().chain(job.goals.iter()).for_each(|&end| open.set_open(end, true));
        open
    }

    #[inline(always)]
    fn mask(self, job: &Job) -> Grid {
        let Self { first, right, down, pinned: mut kept } = self;
        let (row, all) = (kept.row, kept.inner_words());
        for word in all.clone() {
            let left = right.words[word] << 1 | right.words[word - 1] >> 63;
            kept.words[word] |=
                right.words[word] | left | down.words[word] | down.words[word - row];
        }
        let mouths = if job.diagonals().is_some() { u64::MAX } else { 0 };
        let passage = |one: u64, other: u64| one & other | (one | other) & mouths;
        // The last two rows of nodes, in the grid's own columns, between two words of zeros.
        let [mut above, mut below] = [(); 2].map(|()| vec![0; 2 * row + 2]);
        let nodes = |y: u32| &kept.words[all.start + y as usize * row..][..row];
        widen(nodes(0), first.x, &mut below[1..]);
        // Rows of whole words are quicker to make, and more wall on the right changes nothing.
        let words = job.grid.width().div_ceil(64) as usize;
        let mut open = vec![0; words * job.grid.height() as usize];
        for (y, cells) in (0..).zip(open.chunks_exact_mut(words)) {
            job.grid.read_row(Point::new(0, y), cells);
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
        Grid::from_bits(64 * words as u32, job.grid.height(), Bits::from_words(open, cells))
    }

    #[inline(always)]
    fn read(job: &Job, first: Point) -> Self {
        let (width, height) = (job.grid.width().div_ceil(2), job.grid.height().div_ceil(2));
        let [mut right, mut down, mut pinned] = [(); 3].map(|()| Plane::empty(width, height));
        let words = 2 * width.div_ceil(64) as usize;
        let [mut nodes, mut between, mut below] = [(); 3].map(|()| vec![0; words + 1]);
        let mut packed = vec![0; words];
        job.grid.read_row(first, &mut below);
        for y in 0..height {
            std::mem::swap(&mut nodes, &mut below);
            job.grid.read_row(Point::new(first.x, first.y + 2 * y + 1), &mut between);
            job.grid.read_row(Point::new(first.x, first.y + 2 * y + 2), &mut below);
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
        for end in job.starts.iter().chain(job.goals.iter()) {
            let node =
                |at: u32, first: u32, size: u32| (at.saturating_sub(first) / 2).min(size - 1);
            for past in [0, 1] {
                pinned.insert(Point::new(
                    node(end.x + past, first.x, width),
                    node(end.y + past, first.y, height),
                ));
            }
        }
        Self { first, right, down, pinned }
    }

    #[inline(always)]
    fn fill_dead_ends(&mut self) {
        let (row, all) = (self.right.row, self.right.inner_words());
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

/// Puts a row of nodes in the grid's columns `first`, `first + 2` and so on.
#[inline(always)]
fn widen(nodes: &[u64], first: u32, cells: &mut [u64]) {
    for (pair, &word) in cells.as_chunks_mut().0.iter_mut().zip(nodes) {
        *pair = [spread_bits(word) << first, spread_bits(word >> 32) << first];
    }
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
fn spread_bits(word: u64) -> u64 {
    let masks = [HALVINGS[3].1, HALVINGS[2].1, HALVINGS[1].1, HALVINGS[0].1, EVEN_BITS];
    [16, 8, 4, 2, 1]
        .iter()
        .zip(masks)
        .fold(word & LOW_HALF, |word, (shift, mask)| (word | word << shift) & mask)
}
