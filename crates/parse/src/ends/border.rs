//! What the border of a grid says about its ends.

use mazeway_grid::{Direction, Grid, Maze, Point};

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
    border(grid).for_each(|position| {
        if grid.is_open(position) {
            run.push(position);
        } else if !run.is_empty() {
            gaps.push(std::mem::take(&mut run));
        }
    });
    match gaps.first_mut() {
        Some(first) if first[0] == Point::new(0, 0) => first.extend(run),
        _ if !run.is_empty() => gaps.push(run),
        _ => {}
    }
    gaps.iter_mut().for_each(|gap| gap.sort_unstable_by_key(|position| grid.index(*position)));
    gaps.sort_unstable_by_key(|gap| grid.index(gap[0]));
    for position in gaps.iter_mut().flatten() {
        let cell = maze.frame.to_cell(*position);
        *position = Point::new(cell.x.min(maze.width() - 1), cell.y.min(maze.height() - 1));
    }
    gaps
}

/// Whether the grid looks like a walled maze whose corridors were taken for walls: the border is
/// floor, but for two gaps or none, and the walls and markers are one connected component that
/// touches all four sides of the interior.
pub(super) fn looks_inverted(maze: &Maze, has_digits: bool) -> bool {
    let (grid, markers) = (&maze.grid, || maze.starts.iter().chain(&maze.goals).copied());
    let (right, bottom) = (grid.width() - 1, grid.height() - 1);
    // A smaller grid looks inverted too easily by chance.
    let min_side = if has_digits && markers().next().is_some() { 5 } else { 7 };
    let is_corner = |cell: Point| [0, right].contains(&cell.x) && [0, bottom].contains(&cell.y);
    let is_wall = |cell: &Point| !grid.is_open(*cell);
    let gaps: Vec<_> = border(grid).filter(is_wall).take(3).collect();
    // The walls of a perfect maze with no border may also be connected, but touch it only once.
    let has_gaps = matches!(gaps.len(), 0 | 2) || gaps.len() == 1 && markers().next().is_some();
    if right.min(bottom) + 1 < min_side || !has_gaps || markers().chain(gaps).any(is_corner) {
        return false;
    }
    let in_row =
        |y| (1..right).any(|x| is_wall(&Point::new(x, y))) || markers().any(|cell| cell.y == y);
    let in_column =
        |x| (1..bottom).any(|y| is_wall(&Point::new(x, y))) || markers().any(|cell| cell.x == x);
    if !(in_row(1) && in_row(bottom - 1) && in_column(1) && in_column(right - 1)) {
        return false;
    }
    let mut corridors = Grid::from_row_words(right + 1, bottom + 1, |first| !grid.row_word(first));
    markers().for_each(|cell| corridors.set_open(cell, true));
    let first = corridors.points().find(|&cell| corridors.is_open(cell));
    first.inspect(|&first| flood_fill(&mut corridors, first));
    corridors.open_count() == 0
}

/// Turns the connected component of an open cell into walls.
pub(crate) fn flood_fill(grid: &mut Grid, seed: Point) {
    let mut stack = vec![seed];
    while let Some(cell) = stack.pop() {
        if grid.is_open(cell) {
            grid.set_open(cell, false);
            stack.extend(Direction::ALL[..4].iter().map(|&direction| cell.step(direction)));
        }
    }
}

/// The positions of the border, clockwise from the top left.
fn border(grid: &Grid) -> impl Iterator<Item = Point> {
    let (right, bottom) = (grid.width() - 1, grid.height() - 1);
    (0..right)
        .map(|x| Point::new(x, 0))
        .chain((0..bottom).map(move |y| Point::new(right, y)))
        .chain((0..right).map(move |x| Point::new(right - x, bottom)))
        .chain((0..bottom).map(move |y| Point::new(0, bottom - y)))
}
