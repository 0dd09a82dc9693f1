//! Merges blocks that are only fractions of the real ones.

use mazeway_grid::{Grid, Point};

use super::sampling::SampledGrid;

/// The largest blocks that show the same walls. A speck in the middle of one block is enough to make
/// a finer lattice fit better.
pub(super) fn coarsest(fine: SampledGrid) -> SampledGrid {
    let [width, height] = fine.size();
    let fits = |&n: &u32| {
        let corner = |Point { x, y }| Point::new(x - x % n, y - y % n);
        width % n == 0
            && height % n == 0
            && fine.grid.points().all(|at| fine.grid.is_open(at) == fine.grid.is_open(corner(at)))
    };
    let Some(n) = (2..width.min(height)).rev().find(fits) else { return fine };
    let is_open = |Point { x, y }| fine.grid.is_open(Point::new(n * x, n * y));
    let grid = Grid::from_fn(width / n, height / n, is_open);
    let lines = fine.lines.map(|lines| lines.into_iter().step_by(n as usize).collect());
    SampledGrid { grid, lines, frame: fine.frame }
}
