//! Smaller jobs that have the same path.

use mazeway_grid::{Grid, Order, Path, Point, Rules};

use super::job::Job;

/// Searches only a window round the starts, if a goal is so near that the window is a small part
/// of the grid. A path too short to have left the window is the whole grid's path too.
pub(super) fn nearby(job: &Job, search: impl FnOnce(&Job) -> Option<Path>) -> Option<Path> {
    let first = job.starts[0];
    let gaps = job.goals.iter().map(|goal| goal.x.abs_diff(first.x) + goal.y.abs_diff(first.y));
    let radius = 2 * gaps.min()? + 32;
    let (low, high) = Point::bounds(&job.starts)?;
    let span =
        |low: u32, high: u32, size: u32| low.saturating_sub(radius)..size.min(high + radius + 1);
    let (columns, rows) =
        (span(low.x, high.x, job.grid.width()), span(low.y, high.y, job.grid.height()));
    if 8 * columns.len() * rows.len() > job.grid.bits().len() {
        return None;
    }
    let outside = |at: Point| Point::new(at.x + columns.start, at.y + rows.start);
    let inside =
        |at: &Point| Point::new(at.x.wrapping_sub(columns.start), at.y.wrapping_sub(rows.start));
    let grid = &Grid::from_row_words(columns.len() as u32, rows.len() as u32, |at| {
        job.grid.row_word(outside(at))
    });
    let ends = |ends: &[Point]| ends.iter().map(inside).filter(|&end| grid.contains(end)).collect();
    let path = search(&Job { grid, starts: ends(&job.starts), goals: ends(&job.goals), ..*job })?;
    (path.steps() <= radius.into())
        .then(|| Path::from_segments(outside(path.start()), path.into_segments()))
}

/// Works on a tall grid mirrored in its diagonal, so that its rows are long and fill their words.
/// The caller mirrors the result back.
pub(super) fn lying_down<T>(job: &Job, work: impl FnOnce(&Job) -> T) -> T {
    let order: Vec<_> = job.rules.directions().iter().map(|way| way.transposed()).collect();
    let order = Order::new(&order).expect("a mirrored order is an order");
    work(&Job {
        grid: &job.grid.transposed(),
        rules: Rules { order, ..job.rules },
        starts: job.starts.iter().map(|start| start.transposed()).collect(),
        goals: job.goals.iter().map(|goal| goal.transposed()).collect(),
        level: job.level,
    })
}
