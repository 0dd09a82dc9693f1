//! Smaller jobs that have the same path.

use mazeway_grid::{Grid, Path, Point};

use super::job::Job;

/// Searches only a window round the starts, if a goal is so near that the window is a small part
/// of the grid. A path too short to have left the window is the whole grid's path too.
pub(super) fn nearby(job: &Job, search: impl FnOnce(&Job) -> Option<Path>) -> Option<Path> {
    let first = job.starts[0];
    let gaps = job.goals.iter().map(|goal| goal.x.abs_diff(first.x) + goal.y.abs_diff(first.y));
    let radius = 2 * gaps.min()? + 32;
    let span = |along: fn(&Point) -> u32, size: u32| {
        let (low, high) =
            (job.starts.iter().map(along).min()?, job.starts.iter().map(along).max()?);
        Some(low.saturating_sub(radius)..size.min(high + radius + 1))
    };
    let (columns, rows) = (span(|at| at.x, job.grid.width())?, span(|at| at.y, job.grid.height())?);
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

/// Moves an end that has only one way out a step along it. A gap in the outer wall is such an end,
/// and the step brings it to a node of the lattice.
pub(super) fn past_forced_moves(
    job: &Job,
    search: impl FnOnce(&Job) -> Option<Path>,
) -> Option<Path> {
    let Some((start, goal)) = job
        .lone_ends()
        .filter(|(start, goal)| start.x.abs_diff(goal.x) + start.y.abs_diff(goal.y) > 4)
    else {
        return search(job);
    };
    let forced = |end: Point| {
        let mut ways =
            job.rules.directions().iter().filter(|&&way| job.rules.allows(job.grid, end, way));
        ways.next().copied().filter(|_| ways.next().is_none())
    };
    let (first, last) = (forced(start), forced(goal));
    let moved = |end: Point, way: Option<_>| vec![way.map_or(end, |way| end.step(way))].into();
    let middle = search(&Job { starts: moved(start, first), goals: moved(goal, last), ..*job })?;
    let mut runs = middle.into_runs();
    runs.splice(..0, first.map(|way| mazeway_grid::Run::new(way, 1)));
    runs.extend(last.map(|way| mazeway_grid::Run::new(way.opposite(), 1)));
    Some(Path::from_runs(start, runs))
}
