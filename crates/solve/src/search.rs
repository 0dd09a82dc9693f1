//! Questions about getting from the starts to the goals.

use mazeway_grid::{Grid, Maze, Moves, Path, Point, Rules, Search};

use crate::{
    engine::{self, Job, Level},
    route,
};

/// The path from a start to a goal: the very one that [`trace`](crate::trace) finds.
/// With octile moves, breadth-first search gives way to [`route::cheapest_path`].
pub fn path(maze: &Maze, rules: &Rules, search: Search) -> Option<Path> {
    if (rules.moves, search) == (Moves::Octile, Search::Bfs) {
        return route::cheapest_path(maze, rules);
    }
    let job = Job::new(maze, rules, Level::new());
    engine::chosen_path(&job, search).map(|path| maze.frame.path_in_cells(path))
}

/// Whether any path joins a start to a goal.
pub fn reachable(maze: &Maze, rules: &Rules) -> bool {
    engine::joined(&Job::new(maze, rules, Level::new()))
}

/// A shortest path from a start to any of the [`border_cells`]. The maze's own goals play no part.
pub fn nearest_border(maze: &Maze, rules: &Rules) -> Option<Path> {
    path(&Maze { goals: border_cells(maze), ..maze.clone() }, rules, Search::Bfs)
}

/// The open cells in the first and last rows and columns that are not starts, in reading order.
pub fn border_cells(maze: &Maze) -> Vec<Point> {
    let (right, bottom) = (maze.width() - 1, maze.height() - 1);
    let mut free = Grid::open(maze.width(), maze.height());
    for &start in maze.starts.iter().filter(|&&start| maze.contains(start)) {
        free.set_open(start, false);
    }
    let row = |y| {
        let stride = if y == 0 || y == bottom { 1 } else { right.max(1) };
        (0..=right).step_by(stride as usize).map(move |x| Point::new(x, y))
    };
    (0..=bottom).flat_map(row).filter(|&cell| maze.is_open(cell) && free.is_open(cell)).collect()
}
