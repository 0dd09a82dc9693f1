//! Perfect mazes, which have no cycles. The only simple path between two nodes is the answer to
//! every search with straight moves, and cutting its corners gives the shortest with diagonal ones.

use fearless_simd::dispatch;
use mazeway_grid::{Direction, Path, Point, Segment, raw::ones};

use super::passages::Lattice;
use crate::uniform::cells::{self, Census};
use crate::uniform::problem::{Declined, UniformProblem};

impl Lattice {
    /// The only simple path between one start and one goal, both nodes. Declines if there may be
    /// several. A second thread may share a path of at least `long` steps.
    pub(super) fn only_path(
        &self,
        problem: &UniformProblem,
        long: usize,
    ) -> Result<Option<Path>, Declined> {
        let (start, goal) = problem.single_ends().ok_or(Declined)?;
        let census = dispatch!(problem.level, _ => self.census());
        let ends = [start, goal].map(|end| Point::new(end.x / 2, end.y / 2));
        let strips = Self::strips(problem);
        let segments =
            cells::only_path(problem.level, (strips, 2), self.legal_moves(), &census, ends, long)?;
        Ok(segments.map(|segments| Path::from_segments(start, segments)))
    }

    /// A graph with no cycles has fewer passages than nodes, unless it has neither.
    #[inline(always)]
    pub(super) fn may_be_perfect(&self) -> bool {
        let (mut nodes, mut passages) = (0, 0);
        for [down, left, right, up] in self.moves(self.right.inner_words()) {
            nodes += u64::from((down | left | right | up).count_ones());
            passages += u64::from(down.count_ones() + right.count_ones());
        }
        passages < nodes.max(1)
    }

    #[inline(always)]
    fn census(&self) -> Census {
        let (mut tips, mut cells, stride) = (Vec::new(), 0, self.right.stride);
        for (word, [down, left, right, up]) in self.moves(self.right.inner_words()).enumerate() {
            cells += (down | left | right | up).count_ones() as usize;
            for bit in ones((down ^ left ^ right ^ up) & !(down & up | left & right)) {
                tips.push(Point::new((word % stride * 64 + bit) as u32, (word / stride) as u32));
            }
        }
        Census { tips, cells }
    }
}

/// The path with a diagonal move in place of the two moves round each corner.
pub(super) fn cut_corners(path: &Path) -> Path {
    let straight = |at: usize| Direction::ALL[at].delta();
    let diagonals: [[_; 4]; 4] = std::array::from_fn(|one| {
        std::array::from_fn(|next| {
            let ((x, y), (u, v)) = (straight(one), straight(next));
            let diagonal = Direction::from_delta((x + u).into(), (y + v).into());
            diagonal.map(|diagonal| Segment::new(diagonal, 1)).unwrap_or_default()
        })
    });
    let segments = path.segments();
    let (mut cut, mut len, mut has_turned) = (vec![Segment::default(); 2 * segments.len()], 0, 0);
    for (at, segment) in segments.iter().enumerate() {
        let (direction, next) = (segment.direction(), segments.get(at + 1).unwrap_or(segment));
        let turns = u32::from(next.direction() != direction);
        let count = segment.count() - has_turned - turns;
        // Both are written and perhaps overwritten, as turns are too irregular for branches.
        cut[len] = Segment::new(direction, count.max(1));
        len += usize::from(count > 0);
        cut[len] = diagonals[direction as usize % 4][next.direction() as usize % 4];
        (len, has_turned) = (len + turns as usize, turns);
    }
    cut.truncate(len);
    Path::from_segments(path.start(), cut)
}
