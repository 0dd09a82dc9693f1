//! One search from many starts to many goals.

use std::collections::HashSet;

use mazeway_grid::{Maze, Path, Point, Rules};

use super::{
    online::{Online, Target},
    terrain::{Span, Terrain},
};
use crate::metric::Metric;
use crate::ways_back::WaysBack;

/// A cheapest path from any of a maze's starts to any of its goals, the same one every time.
///
/// It prepares nothing that only a second query would use; for those, keep a
/// [`Router`](super::Router).
pub fn cheapest_path(maze: &Maze, rules: &Rules) -> Option<Path> {
    let [starts, goals] =
        [&maze.starts, &maze.goals].map(|ends| maze.open_positions(ends).collect::<Vec<_>>());
    let target = Goals { bounds: Point::bounds(&goals)?, cells: goals.iter().copied().collect() };
    let terrain = Terrain::new(maze, rules, &goals);
    if is_crowded(&terrain) {
        drop(terrain);
        return WaysBack::new(maze, rules).path(maze);
    }
    let mut online = Online::once(&terrain);
    let arrival = online.search(&terrain, &starts, &target)?;
    let mut runs = Vec::new();
    let start = online.trace(&terrain, arrival, &mut runs);
    Some(Path::from_segments(maze.frame.to_cell(start), runs))
}

/// Where a large map has a corner every few cells, jumps are so short that they save no time, and
/// each takes the memory of dozens of cells.
fn is_crowded(terrain: &Terrain) -> bool {
    terrain.corners.len() > (terrain.open_cells / 3).max(1 << 20)
}

/// Goals at which every scan stops, aimed at by the rectangle that bounds them.
struct Goals {
    cells: HashSet<Point>,
    bounds: (Point, Point),
}

impl Target for Goals {
    #[inline(always)]
    fn estimate(&self, metric: Metric, from: Point) -> u64 {
        metric.to_bounds(from, self.bounds)
    }

    #[inline(always)]
    fn seen(&self, terrain: &Terrain, from: Point, _: Span) -> Option<Point> {
        (self.estimate(terrain.metric, from) == 0 && self.cells.contains(&from)).then_some(from)
    }
}
