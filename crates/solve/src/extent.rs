//! Questions about all that can be reached.

use mazeway_grid::{Event, Grid, Maze, Point, Rules, Search};

/// How far a search from all the starts spreads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Farthest {
    /// The most moves that any cell within reach is from its nearest start.
    pub distance: u64,
    /// The number of open cells out of reach.
    pub unreached: u64,
}

/// The cells within reach of a start, as the open cells of a grid the size of the maze.
pub fn reach(maze: &Maze, rules: &Rules) -> Grid {
    spread(maze, rules).0
}

/// The greatest distance from the starts, counting every move as one.
pub fn farthest(maze: &Maze, rules: &Rules) -> Farthest {
    let (reached, distance) = spread(maze, rules);
    let open = Grid::from_fn(maze.width(), maze.height(), |cell| maze.is_open(cell));
    Farthest { distance, unreached: open.open_count() - reached.open_count() }
}

/// The number of connected regions of open cells. The ends play no part.
pub fn regions(maze: &Maze, rules: &Rules) -> u64 {
    let mut unseen = Grid::from_fn(maze.width(), maze.height(), |cell| maze.is_open(cell));
    let mut count = 0;
    for index in 0..unseen.bits().len() {
        count += u64::from(unseen.bits().get(index));
        let start = unseen.point(index);
        let mark = |&cell: &Point| (unseen.is_open(cell), unseen.set_open(cell, false)).0;
        crate::plain::bfs([start], |&cell| maze.neighbours(cell, rules), mark, |_| false, |_| {});
    }
    count
}

fn spread(maze: &Maze, rules: &Rules) -> (Grid, u64) {
    let (mut reached, mut distance) = (Grid::walled(maze.width(), maze.height()), 0);
    crate::trace(&Maze { goals: Vec::new(), ..maze.clone() }, rules, Search::Bfs, |event| {
        if let Event::Visit { node, depth } = event {
            reached.set_open(node, true);
            distance = depth as u64;
        }
    });
    (reached, distance)
}
