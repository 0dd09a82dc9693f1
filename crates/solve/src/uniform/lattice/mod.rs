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

use super::bitmap::Bitmap;
use super::cells::{self, Strips};
use super::problem::{Declined, UniformProblem};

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
    right: Bitmap,
    down: Bitmap,
    /// The nodes that are ends, or next to a passage that is one.
    pinned: Bitmap,
}

impl Lattice {
    /// The problem's grid as a lattice, if it is one.
    pub(super) fn of(problem: &UniformProblem) -> Option<Self> {
        dispatch!(problem.level, _ => Self::read(problem))
    }

    pub(super) fn path(mut self, problem: &UniformProblem, search: Search) -> Option<Path> {
        // A post is beside every diagonal move, so one that may pass no wall is never legal.
        let is_straight = problem.diagonals().is_none_or(|corners| !corners.passable(true, false));
        let stays_on_nodes = search == Search::Bfs && is_straight;
        dispatch!(problem.level, _ => self.fill_dead_ends(stays_on_nodes));
        if stays_on_nodes && let Ok(path) = self.path_on_nodes(problem) {
            return path;
        }
        let mut open = dispatch!(problem.level, _ => self.unfilled(problem));
        problem.starts.iter().chain(problem.goals.iter()).for_each(|&end| open.set_open(end, true));
        cells::path(&UniformProblem { grid: &open, ..problem.clone() }, search)
    }

    /// Breadth-first search with straight moves on the nodes alone, if the ends allow it.
    fn path_on_nodes(&self, problem: &UniformProblem) -> Result<Option<Path>, Declined> {
        let problem = &UniformProblem {
            rules: Rules { moves: Moves::Four, ..problem.rules },
            ..problem.clone()
        };
        if problem.starts.iter().chain(problem.goals.iter()).all(|&end| self.is_node(end)) {
            return Ok(self.search(problem));
        }
        let (start, goal) =
            problem.lone_ends().filter(|(start, goal)| start != goal).ok_or(Declined)?;
        let (first, last) = (self.way_in(problem, start)?, self.way_in(problem, goal)?);
        let inside = |end: Point, way: Option<_>| vec![way.map_or(end, |way| end.step(way))].into();
        let middle = self.search(&UniformProblem {
            starts: inside(start, first),
            goals: inside(goal, last),
            ..*problem
        });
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
    fn way_in(&self, problem: &UniformProblem, end: Point) -> Result<Option<Direction>, Declined> {
        let mut ways =
            Direction::ALL.into_iter().filter(|&way| problem.rules.allows(problem.grid, end, way));
        match (ways.next(), ways.next()) {
            _ if self.is_node(end) => Ok(None),
            (Some(way), None) => Ok(Some(way)),
            _ => Err(Declined),
        }
    }

    fn search(&self, problem: &UniformProblem) -> Option<Path> {
        let Self { right, down, .. } = self;
        let strips = Strips {
            width: problem.grid.width().div_ceil(2),
            height: problem.grid.height().div_ceil(2),
        };
        cells::path_in(
            problem,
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
