//! What the border of a grid says about its ends.

use mazeway_grid::{Direction, Grid, Maze, Point};

/// A smaller grid looks inverted too easily by chance.
const SMALLEST_INVERTED: u32 = 7;

pub(super) fn has_wall_corners(grid: &Grid) -> bool {
    let (right, bottom) = (grid.width() - 1, grid.height() - 1);
    let corners = [(0, 0), (right, 0), (0, bottom), (right, bottom)];
    corners.iter().all(|&(x, y)| !grid.is_open(Point::new(x, y)))
}

/// The runs of floor along the border, in reading order. Each is the cells in it or just inside it.
/// A single row or column has no outer wall, and so no gaps.
pub(super) fn gaps(maze: &Maze) -> Vec<Vec<Point>> {
    let grid = &maze.grid;
    if grid.width() == 1 || grid.height() == 1 {
        return Vec::new();
    }
    let (mut gaps, mut run) = (Vec::new(), Vec::new());
    border(grid).for_each(|place| {
        if grid.is_open(place) {
            run.push(place);
        } else if !run.is_empty() {
            gaps.push(std::mem::take(&mut run));
        }
    });
    match gaps.first_mut() {
        Some(first) if first[0] == Point::new(0, 0) => first.extend(run),
        _ if !run.is_empty() => gaps.push(run),
        _ => {}
    }
    gaps.iter_mut().for_each(|gap| gap.sort_unstable_by_key(|place| grid.index(*place)));
    gaps.sort_unstable_by_key(|gap| grid.index(gap[0]));
    for place in gaps.iter_mut().flatten() {
        let cell = maze.frame.to_cell(*place);
        *place = Point::new(cell.x.min(maze.width() - 1), cell.y.min(maze.height() - 1));
    }
    gaps
}

/// Whether the whole border is floor, and the walls are one region that touches all four sides of
/// the interior: what the corridors of a closed maze look like when taken for walls.
pub(super) fn looks_inverted(grid: &Grid) -> bool {
    let (width, height) = (grid.width(), grid.height());
    let is_wall = |cell: &Point| !grid.is_open(*cell);
    let wall_in_row = |y| (1..width - 1).map(|x| Point::new(x, y)).find(is_wall);
    let wall_in_column = |x| (1..height - 1).map(|y| Point::new(x, y)).find(is_wall);
    let spans_interior = width.min(height) >= SMALLEST_INVERTED
        && border(grid).all(|cell| grid.is_open(cell))
        && wall_in_row(height - 2).and(wall_in_column(1)).and(wall_in_column(width - 2)).is_some();
    let Some(first) = spans_interior.then(|| wall_in_row(1)).flatten() else { return false };
    let (mut rest, mut stack) = (grid.clone(), vec![first]);
    rest.set_open(first, true);
    while let Some(cell) = stack.pop() {
        for next in Direction::ALL[..4].iter().map(|&direction| cell.step(direction)) {
            if !rest.is_open(next) {
                rest.set_open(next, true);
                stack.push(next);
            }
        }
    }
    rest.open_count() == rest.bits().len() as u64
}

/// The places of the border, clockwise from the top left.
fn border(grid: &Grid) -> impl Iterator<Item = Point> {
    let (right, bottom) = (grid.width() - 1, grid.height() - 1);
    (0..right)
        .map(|x| Point::new(x, 0))
        .chain((0..bottom).map(move |y| Point::new(right, y)))
        .chain((0..right).map(move |x| Point::new(right - x, bottom)))
        .chain((0..bottom).map(move |y| Point::new(0, bottom - y)))
}
