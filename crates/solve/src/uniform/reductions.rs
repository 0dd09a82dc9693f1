//! Transformations that make a problem cheaper and keep its path.

use mazeway_grid::{Grid, Order, Path, Point, Rules};

use super::problem::UniformProblem;

/// Searches only a window round the starts, if a goal is so near that the window is a small part of
/// the grid. A path no longer than the margin of the window is also the path in the whole grid.
/// `None` means that the whole grid must be searched.
pub(super) fn search_window(
    problem: &UniformProblem,
    search: impl FnOnce(&UniformProblem) -> Option<Path>,
) -> Option<Path> {
    let first = *problem.starts.first()?;
    let distances =
        problem.goals.iter().map(|goal| goal.x.abs_diff(first.x) + goal.y.abs_diff(first.y));
    let radius = 2 * distances.min()? + 32;
    let (low, high) = Point::bounds(&problem.starts)?;
    let span =
        |low: u32, high: u32, size: u32| low.saturating_sub(radius)..size.min(high + radius + 1);
    let (columns, rows) =
        (span(low.x, high.x, problem.grid.width()), span(low.y, high.y, problem.grid.height()));
    if 8 * columns.len() * rows.len() > problem.grid.bits().len() {
        return None;
    }
    let to_grid = |at: Point| Point::new(at.x + columns.start, at.y + rows.start);
    let to_window =
        |at: &Point| Point::new(at.x.wrapping_sub(columns.start), at.y.wrapping_sub(rows.start));
    let grid = &Grid::from_row_words(columns.len() as u32, rows.len() as u32, |at| {
        problem.grid.row_word(to_grid(at))
    });
    let ends =
        |ends: &[Point]| ends.iter().map(to_window).filter(|&end| grid.contains(end)).collect();
    let path = search(&UniformProblem {
        grid,
        starts: ends(&problem.starts),
        goals: ends(&problem.goals),
        ..*problem
    })?;
    (path.steps() <= radius.into())
        .then(|| Path::from_segments(to_grid(path.start()), path.into_segments()))
}

/// Runs `work` on the transposed problem, whose long rows fill their words. The caller transposes
/// the result back.
pub(super) fn with_transposed<T>(
    problem: &UniformProblem,
    work: impl FnOnce(&UniformProblem) -> T,
) -> T {
    let order: Vec<_> =
        problem.rules.directions().iter().map(|direction| direction.transposed()).collect();
    let order = Order::new(&order).expect("transposing keeps an order valid");
    work(&UniformProblem {
        grid: &problem.grid.transposed(),
        rules: Rules { order, ..problem.rules },
        starts: problem.starts.iter().map(|start| start.transposed()).collect(),
        goals: problem.goals.iter().map(|goal| goal.transposed()).collect(),
        level: problem.level,
    })
}
