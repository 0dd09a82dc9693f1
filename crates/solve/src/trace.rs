//! The plain searches, on a maze.

use mazeway_grid::{Event, Grid, Maze, Path, Point, Rules, Search};

use crate::plain;

/// Runs the plain search on a maze, and tells `observe` of every step. Every move counts as one.
pub fn trace(
    maze: &Maze,
    rules: &Rules,
    search: Search,
    mut observe: impl FnMut(Event),
) -> Option<Path> {
    let mut goals = Grid::walled(maze.width(), maze.height());
    let mut unseen = Grid::open(maze.width(), maze.height());
    for &goal in maze.goals.iter().filter(|&&goal| maze.contains(goal)) {
        goals.set_open(goal, true);
    }
    let starts = maze.starts.iter().copied().filter(|&start| maze.is_open(start));
    let successors = |&cell: &Point| maze.neighbours(cell, rules);
    let mark = |&cell: &Point| {
        let new = unseen.is_open(cell);
        unseen.set_open(cell, false);
        new
    };
    let is_goal = |&cell: &Point| goals.is_open(cell);
    let observe = |event: Event<&Point>| {
        observe(match event {
            Event::Queue { node: &node, depth } => Event::Queue { node, depth },
            Event::Visit { node: &node, depth } => Event::Visit { node, depth },
            Event::Backtrack { node: &node, depth } => Event::Backtrack { node, depth },
        });
    };
    Path::from_cells(match search {
        Search::Bfs => plain::bfs(starts, successors, mark, is_goal, observe)?,
        Search::Dfs => plain::dfs(starts, successors, mark, is_goal, observe)?,
    })
}
