//! Grows the walls by an agent's radius, so that the agent can be treated as one cell.

use mazeway_grid::{Frame, Grid, Maze, Point};

/// The maze for an agent of this radius, in cells: a cell is blocked if a wall's centre is at most
/// `radius` from its own. The outside of the maze is not a wall.
///
/// The time is linear in the maze, whatever the radius. A negative or NaN radius blocks nothing.
pub fn with_clearance(maze: &Maze, radius: f64) -> Maze {
    let (grid, mut clear) = (&maze.grid, maze.clone());
    let half_widths = disc(radius * f64::from(maze.frame.pitch()), grid);
    if half_widths.len() > 1 || half_widths.first() > Some(&0) {
        block(grid, &half_widths, 0..grid.height(), &mut clear.grid);
        block(grid, &half_widths, (0..grid.height()).rev(), &mut clear.grid);
    }
    if maze.frame == Frame::Walls {
        // Only cells are blocked, not the passages between them.
        for passage in grid.points().filter(|at| at.x % 2 != at.y % 2) {
            clear.grid.set_open(passage, grid.is_open(passage));
        }
    }
    clear
}

/// How far a disc reaches to each side in the row of its centre, in the next row, and so on. It is
/// cut off at the size of the grid.
fn disc(radius: f64, grid: &Grid) -> Vec<u32> {
    let is_inside = |x: u32, y: u32| (f64::from(x).powi(2) + f64::from(y).powi(2)).sqrt() <= radius;
    let mut half_width = (radius as u32).min(grid.width());
    let rows = (0..grid.height()).take_while(|&y| is_inside(0, y)).map(|y| {
        while !is_inside(half_width, y) {
            half_width -= 1;
        }
        half_width
    });
    rows.collect()
}

/// Walls up the cells of `clear` that are near a wall in their own row or an earlier one of `rows`.
///
/// Of each column's walls the latest blocks the most, and what it blocks in a row is an interval.
fn block(grid: &Grid, half_widths: &[u32], rows: impl Iterator<Item = u32>, clear: &mut Grid) {
    let width = grid.width() as usize;
    let mut rows_since_wall = vec![u32::MAX; width];
    // By column: the end of the longest interval that begins there.
    let mut ends = vec![0; width];
    for y in rows {
        for (x, since) in (0..).zip(&mut rows_since_wall) {
            *since = if grid.is_open(Point::new(x, y)) { since.saturating_add(1) } else { 0 };
            if let Some(&half_width) = half_widths.get(*since as usize) {
                let end = &mut ends[x.saturating_sub(half_width) as usize];
                *end = (x + half_width + 1).max(*end);
            }
        }
        let mut blocked_until = 0;
        for (x, end) in (0..).zip(&mut ends) {
            blocked_until = std::mem::take(end).max(blocked_until);
            if x < blocked_until {
                clear.set_open(Point::new(x, y), false);
            }
        }
    }
}
