//! Whether two cells are joined, found by following walls.
//!
//! Walk from the start towards the goal along an L-shaped line. Where a wall blocks the line,
//! follow its outline until that meets the line further on. If the goal is on this side of the
//! wall, the line must come back to this side, and it does so on the outline. So an outline that
//! closes without meeting the line again proves that there is no path.
//!
//! The work grows with the outlines and not with the area. In corridors they are the same thing,
//! so the walk has a budget.

use mazeway_grid::{Grid, Point};

use super::problem::{Declined, UniformProblem};

/// Whether any start is joined to any goal, unless that takes more than `budget` steps.
pub(super) fn joined(problem: &UniformProblem, mut budget: u64) -> Result<bool, Declined> {
    for &start in problem.starts.iter() {
        for &goal in problem.goals.iter() {
            if follow(problem.grid, problem.joins_corners(), start, goal, &mut budget)? {
                return Ok(true);
            }
        }
    }
    Ok(false)
}

fn follow(
    grid: &Grid,
    joins_corners: bool,
    start: Point,
    goal: Point,
    budget: &mut u64,
) -> Result<bool, Declined> {
    let mut spend = || budget.checked_sub(1).map(|left| *budget = left).ok_or(Declined);
    let shift = |at: Point, (dx, dy): (i32, i32)| {
        Point::new(at.x.wrapping_add_signed(dx), at.y.wrapping_add_signed(dy))
    };
    // The line runs along the start's row, then along the goal's column.
    let on_line = |at: Point| at.y == start.y || at.x == goal.x;
    let remaining = |at: Point| at.x.abs_diff(goal.x) + at.y.abs_diff(goal.y);
    let between = |at: u32, a: u32, b: u32| a.min(b) <= at && at <= a.max(b);

    let mut at = start;
    while at != goal {
        spend()?;
        let (dx, dy) = (goal.x.cmp(&at.x) as i32, goal.y.cmp(&at.y) as i32);
        let onwards = if dx != 0 { (dx, 0) } else { (0, dy) };
        if grid.is_open(shift(at, onwards)) {
            at = shift(at, onwards);
            continue;
        }
        let (blocked, mut wall) = (at, onwards);
        loop {
            spend()?;
            let heading = (-wall.1, wall.0);
            let (ahead, round) = (shift(at, heading), shift(shift(at, heading), wall));
            if grid.is_open(round) && (joins_corners || grid.is_open(ahead)) {
                (at, wall) = (round, (-heading.0, -heading.1));
            } else if grid.is_open(ahead) {
                at = ahead;
            } else {
                wall = heading;
            }
            if on_line(at)
                && remaining(at) < remaining(blocked)
                && between(at.x, start.x, goal.x)
                && between(at.y, start.y, goal.y)
            {
                break;
            }
            if (at, wall) == (blocked, onwards) {
                return Ok(false);
            }
        }
    }
    Ok(true)
}
