//! A connectivity test by wall following, as in the Bug2 algorithm of robot motion planning.
//!
//! Walk from the start towards the goal along an L-shaped line. Where a wall blocks the line,
//! follow the wall's boundary until it meets the line nearer the goal. If the goal is on this side
//! of the wall, the line must cross that boundary again. So a boundary that closes without meeting
//! the line proves that there is no path.
//!
//! The work is proportional to the length of the boundaries, not to the area. In corridors the two
//! are about equal, so the walk has a step budget.

use mazeway_grid::{Grid, Point};

use super::problem::{Declined, UniformProblem};

/// Whether any start is connected to any goal. Declines after `budget` steps.
pub(super) fn is_connected(problem: &UniformProblem, mut budget: u64) -> Result<bool, Declined> {
    for &start in problem.starts.iter() {
        for &goal in problem.goals.iter() {
            if follow(problem.grid, problem.is_eight_connected(), start, goal, &mut budget)? {
                return Ok(true);
            }
        }
    }
    Ok(false)
}

fn follow(
    grid: &Grid,
    is_eight_connected: bool,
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
    let is_between = |at: u32, a: u32, b: u32| a.min(b) <= at && at <= a.max(b);

    let mut at = start;
    while at != goal {
        spend()?;
        let (dx, dy) = (goal.x.cmp(&at.x) as i32, goal.y.cmp(&at.y) as i32);
        let forward = if dx != 0 { (dx, 0) } else { (0, dy) };
        if grid.is_open(shift(at, forward)) {
            at = shift(at, forward);
            continue;
        }
        // `wall` points from the walker to the wall that it follows.
        let (blocked, mut wall) = (at, forward);
        loop {
            spend()?;
            let heading = (-wall.1, wall.0);
            let (ahead, round_corner) = (shift(at, heading), shift(shift(at, heading), wall));
            if grid.is_open(round_corner) && (is_eight_connected || grid.is_open(ahead)) {
                (at, wall) = (round_corner, (-heading.0, -heading.1));
            } else if grid.is_open(ahead) {
                at = ahead;
            } else {
                wall = heading;
            }
            if on_line(at)
                && remaining(at) < remaining(blocked)
                && is_between(at.x, start.x, goal.x)
                && is_between(at.y, start.y, goal.y)
            {
                break;
            }
            if (at, wall) == (blocked, forward) {
                return Ok(false);
            }
        }
    }
    Ok(true)
}
