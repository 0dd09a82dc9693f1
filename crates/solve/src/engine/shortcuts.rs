//! Smaller jobs that have the same path.

use mazeway_grid::{Grid, Path, Point};

use super::job::Job;

/// Searches only a window round the starts, if a goal is so near that the window is a small part
/// of the grid. A path too short to have left the window is the whole grid's path too.
pub(super) fn nearby(job: &Job, search: impl FnOnce(&Job) -> Option<Path>) -> Option<Path> {
    let first = job.starts[0];
    let gaps = job.goals.iter().map(|goal| goal.x.abs_diff(first.x) + goal.y.abs_diff(first.y));
    let radius = 2 * gaps.min()? + 32;
    let (low, high) = job.box_round_starts()?;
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
        .then(|| Path::from_runs(outside(path.start()), path.into_runs()))
}
