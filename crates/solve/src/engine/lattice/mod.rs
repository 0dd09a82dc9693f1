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

mod fill;
mod read;

use fearless_simd::dispatch;
use mazeway_grid::{Direction, Moves, Path, Point, Rules, Search, Segment};

use super::cells::{self, Strips};
use super::job::{Job, Unsuited};
use super::plane::Plane;

const LOW_HALF: u64 = 0xffff_ffff;
const EVEN_BITS: u64 = 0x5555_5555_5555_5555;
/// The steps that pack a word's even bits together: a shift, and the bits in use after it.
const HALVINGS: [(u32, u64); 5] = [
    (1, 0x3333_3333_3333_3333),
    (2, 0x0f0f_0f0f_0f0f_0f0f),
    (4, 0x00ff_00ff_00ff_00ff),
    (8, 0x0000_ffff_0000_ffff),
    (16, LOW_HALF),
];

pub(super) struct Lattice {
    /// The column and row of the first node: 0 or 1.
    first: Point,
    right: Plane,
    down: Plane,
    /// The nodes that are ends, or next to a passage that is one.
    pinned: Plane,
}

impl Lattice {
    /// The job's grid as a lattice, if it is one.
    pub(super) fn of(job: &Job) -> Option<Self> {
        dispatch!(job.level, _ => Self::read(job))
    }

    pub(super) fn path(mut self, job: &Job, search: Search) -> Option<Path> {
        // A post is beside every diagonal move, so one that may pass no wall is never legal.
        let is_straight = job.diagonals().is_none_or(|corners| !corners.passable(true, false));
        let stays_on_nodes = search == Search::Bfs && is_straight;
        dispatch!(job.level, _ => self.fill_dead_ends(stays_on_nodes));
        if stays_on_nodes && let Ok(path) = self.path_on_nodes(job) {
            return path;
        }
        let mut open = dispatch!(job.level, _ => self.unfilled(job));
        job.starts.iter().chain(job.goals.iter()).for_each(|&end| open.set_open(end, true));
        cells::path(&Job { grid: &open, ..job.clone() }, search)
    }

    /// Breadth-first search with straight moves on the nodes alone, if the ends allow it.
    fn path_on_nodes(&self, job: &Job) -> Result<Option<Path>, Unsuited> {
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
            let mut runs = middle.into_segments();
            runs.splice(..0, first.map(|way| Segment::new(way, 1)));
            runs.extend(last.map(|way| Segment::new(way.opposite(), 1)));
            Path::from_segments(start, runs)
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
        cells::path_in(
            job,
            strips,
            2,
            #[inline(always)]
            |node: Point| {
                let first = right.number(node) - 1;
                let (right, up) = (right.word_at(first), down.word_at(first - 64 * down.row));
                [down.word_at(first), right << 1, right, up]
            },
        )
    }
}
