//! One search from many starts to many goals.

use std::collections::HashSet;

use mazeway_grid::{Maze, Path, Point, Rules};

use super::{
    metric::Metric,
    online::{Online, Target},
    terrain::{Span, Terrain},
};

/// A cheapest path from any of a maze's starts to any of its goals, the same one every time.
///
/// It prepares nothing that only a second query would use; for those, keep a
/// [`Router`](super::Router).
pub fn cheapest_path(maze: &Maze, rules: &Rules) -> Option<Path> {
    let [starts, goals] =
        [&maze.starts, &maze.goals].map(|ends| maze.open_places(ends).collect::<Vec<_>>());
    let target = Goals::new(&goals)?;
    let terrain = Terrain::new(maze, rules, &goals);
    let mut online = Online::once(&terrain);
    let arrival = online.search(&terrain, &starts, &target)?;
    let mut runs = Vec::new();
    let start = online.trace(&terrain, arrival, &mut runs);
    Some(Path::from_runs(maze.frame.to_cell(start), runs))
}

/// Goals at which every scan stops, aimed at by the box that bounds them.
struct Goals {
    cells: HashSet<Point>,
    top_left: Point,
    bottom_right: Point,
}

impl Goals {
    fn new(cells: &[Point]) -> Option<Self> {
        let (top_left, bottom_right) = Point::bounds(cells)?;
        Some(Self { cells: cells.iter().copied().collect(), top_left, bottom_right })
    }

    #[inline(always)]
    fn nearest_in_box(&self, cell: Point) -> Point {
        let x = cell.x.max(self.top_left.x).min(self.bottom_right.x);
        Point::new(x, cell.y.max(self.top_left.y).min(self.bottom_right.y))
    }
}

impl Target for Goals {
    #[inline(always)]
    fn estimate(&self, metric: Metric, from: Point) -> u64 {
        metric.between(from, self.nearest_in_box(from))
    }

    #[inline(always)]
    fn seen(&self, _: &Terrain, from: Point, _: Span) -> Option<Point> {
        (self.nearest_in_box(from) == from && self.cells.contains(&from)).then_some(from)
    }
}
