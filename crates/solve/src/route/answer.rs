//! A route, in the forms that users ask for.

use mazeway_grid::{Path, Point, Segment};

/// A cheapest path, lent by the [`Searcher`](super::Searcher) that found it.
pub struct Route<'searcher> {
    pub(super) cost: f64,
    pub(super) start: Point,
    pub(super) runs: &'searcher [Segment],
    /// Never shortened, so that it need not be filled before it is written.
    pub(super) points: &'searcher mut Vec<Point>,
}

impl<'searcher> Route<'searcher> {
    /// The cost, as [`Searcher::cost`](super::Searcher::cost) gives it.
    #[inline]
    pub fn cost(&self) -> f64 {
        self.cost
    }

    /// The number of moves. It takes a pass over the route.
    pub fn steps(&self) -> u64 {
        self.runs.iter().map(|run| u64::from(run.count())).sum()
    }

    /// Every cell, the start first.
    pub fn cells(self) -> &'searcher [Point] {
        // Most runs are short, and writing past their ends costs less than a branch on their length.
        const BURST: usize = 4;
        let len = self.steps() as usize + 1;
        let cells = at_least(self.points, len + BURST);
        let (mut at, mut next) = (self.start, 1);
        cells[0] = at;
        for run in self.runs {
            let (direction, count) = (run.direction(), run.count() as usize);
            let (mut from, mut written) = (at, 0);
            while written < count {
                let burst: [_; BURST] =
                    std::array::from_fn(|before| from.step_by(direction, before as u32 + 1));
                cells[next + written..][..BURST].copy_from_slice(&burst);
                (from, written) = (burst[BURST - 1], written + BURST);
            }
            (at, next) = (at.step_by(direction, run.count()), next + count);
        }
        &cells[..len]
    }

    /// The start, each cell where the route turns, and the goal unless it is the start.
    pub fn waypoints(self) -> &'searcher [Point] {
        let waypoints = at_least(self.points, self.runs.len() + 1);
        let (mut at, mut last, mut heading) = (self.start, 0, None);
        waypoints[0] = at;
        for run in self.runs {
            at = at.step_by(run.direction(), run.count());
            last += usize::from(heading.replace(run.direction()) != Some(run.direction()));
            waypoints[last] = at;
        }
        &waypoints[..=last]
    }

    /// A copy that outlives the next query.
    pub fn to_path(&self) -> Path {
        Path::from_segments(self.start, self.runs.to_vec())
    }
}

fn at_least(points: &mut Vec<Point>, len: usize) -> &mut [Point] {
    if points.len() < len {
        points.resize(len, Point::default());
    }
    points
}
