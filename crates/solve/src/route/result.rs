//! A route that a searcher found, borrowed or owned.

use mazeway_grid::{Cost, Path, Point, Segment};
use serde::Serialize;

/// A cheapest path, which borrows the buffers of the [`Searcher`](super::Searcher) that found it.
pub struct Route<'searcher> {
    pub(super) cost: Cost,
    pub(super) start: Point,
    pub(super) segments: &'searcher [Segment],
    /// It never shrinks, so that it need not be initialised again for each route.
    pub(super) points: &'searcher mut Vec<Point>,
}

/// A copy of a [`Route`] that outlives the next query.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct OwnedRoute {
    /// See [`Route::exact_cost`].
    pub cost: Cost,
    /// Every move. It is serialised as the list of its cells.
    pub path: Path,
    /// See [`Route::waypoints`].
    pub waypoints: Vec<Point>,
}

impl<'searcher> Route<'searcher> {
    /// The cost, as [`Searcher::cost`](super::Searcher::cost) gives it.
    #[inline]
    pub fn cost(&self) -> f64 {
        self.cost.value()
    }

    /// The cost, as [`Searcher::exact_cost`](super::Searcher::exact_cost) gives it.
    #[inline]
    pub fn exact_cost(&self) -> Cost {
        self.cost
    }

    /// The number of moves. It takes a pass over the route.
    pub fn steps(&self) -> u64 {
        self.segments.iter().map(|segment| u64::from(segment.count())).sum()
    }

    /// Every cell, the start first.
    pub fn cells(self) -> &'searcher [Point] {
        // Most segments are short, and writing past their ends is cheaper than branching on length.
        const BURST: usize = 4;
        let len = self.steps() as usize + 1;
        let cells = at_least(self.points, len + BURST);
        let (mut at, mut next) = (self.start, 1);
        cells[0] = at;
        for segment in self.segments {
            let (direction, count) = (segment.direction(), segment.count() as usize);
            let (mut from, mut written) = (at, 0);
            while written < count {
                let burst: [_; BURST] =
                    std::array::from_fn(|before| from.step_by(direction, before as u32 + 1));
                cells[next + written..][..BURST].copy_from_slice(&burst);
                (from, written) = (burst[BURST - 1], written + BURST);
            }
            (at, next) = (at.step_by(direction, segment.count()), next + count);
        }
        &cells[..len]
    }

    /// The start, each cell where the route turns, and the goal unless it is the start.
    pub fn waypoints(self) -> &'searcher [Point] {
        let waypoints = at_least(self.points, self.segments.len() + 1);
        let (mut at, mut last, mut heading) = (self.start, 0, None);
        waypoints[0] = at;
        for segment in self.segments {
            at = at.step_by(segment.direction(), segment.count());
            last += usize::from(heading.replace(segment.direction()) != Some(segment.direction()));
            waypoints[last] = at;
        }
        &waypoints[..=last]
    }

    /// A copy of the moves.
    pub fn to_path(&self) -> Path {
        Path::from_segments(self.start, self.segments.to_vec())
    }

    /// A copy of the whole route.
    pub fn into_owned(self) -> OwnedRoute {
        OwnedRoute { cost: self.cost, path: self.to_path(), waypoints: self.waypoints().to_vec() }
    }
}

fn at_least(points: &mut Vec<Point>, len: usize) -> &mut [Point] {
    if points.len() < len {
        points.resize(len, Point::default());
    }
    points
}
