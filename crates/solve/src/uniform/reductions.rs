//! Transformations that make a problem cheaper and keep its path.

use std::ops::Range;

use mazeway_grid::{Grid, Order, Path, Point, Rules, raw::join};

use super::problem::{Declined, UniformProblem};

/// How many columns are examined for a cut cell.
const CUT_CANDIDATES: usize = 1024;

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
    with_cropped(problem, columns, rows, search).filter(|path| path.steps() <= radius.into())
}

/// Searches both sides of a *cut cell* at once, on two threads. That is the only open cell of a
/// column between the ends, so every path passes it, and neither side affects the path in the other.
/// Declines unless there is one just past the middle.
pub(super) fn search_halves(
    problem: &UniformProblem,
    search: impl Fn(&UniformProblem) -> Option<Path> + Sync,
) -> Result<Option<Path>, Declined> {
    let (grid, (start, goal)) = (problem.grid, problem.single_ends().ok_or(Declined)?);
    let only_open_cell = |x: u32| {
        let mut open = (0..grid.height()).map(|y| Point::new(x, y)).filter(|&at| grid.is_open(at));
        open.next().filter(|_| open.next().is_none())
    };
    let columns = start.x.midpoint(goal.x) + 1..start.x.max(goal.x);
    let cut = columns.take(CUT_CANDIDATES).find_map(only_open_cell).ok_or(Declined)?;
    let half = |from: Point, to: Point| {
        let columns = if from.x.min(to.x) < cut.x { 0..cut.x + 1 } else { cut.x..grid.width() };
        let half = UniformProblem { starts: vec![from].into(), goals: vec![to].into(), ..*problem };
        with_cropped(&half, columns, 0..grid.height(), &search).map(Path::into_segments)
    };
    let (first, second) = join(|| half(start, cut), || half(cut, goal));
    Ok(first.zip(second).map(|(mut segments, rest)| {
        segments.extend(rest);
        Path::from_segments(start, segments)
    }))
}

/// The path that `search` finds in a rectangle of the grid.
fn with_cropped(
    problem: &UniformProblem,
    columns: Range<u32>,
    rows: Range<u32>,
    search: impl FnOnce(&UniformProblem) -> Option<Path>,
) -> Option<Path> {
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
    Some(Path::from_segments(to_grid(path.start()), path.into_segments()))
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
