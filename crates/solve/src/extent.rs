//! Questions about all that can be reached.

use mazeway_grid::{Grid, Maze, Rules};

use crate::engine::{self, Job, Level, Spread};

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
    spread(maze, rules).reached
}

/// The greatest distance from the starts, counting every move as one.
pub fn farthest(maze: &Maze, rules: &Rules) -> Farthest {
    let Spread { reached, distance } = spread(maze, rules);
    let open = if maze.frame.pitch() == 1 {
        maze.grid.open_count()
    } else {
        cells_of(maze, &maze.grid).open_count()
    };
    Farthest { distance, unreached: open - reached.open_count() }
}

/// The number of connected regions of open cells. The ends play no part.
pub fn regions(maze: &Maze, rules: &Rules) -> u64 {
    engine::regions(&Job::new(maze, rules, Level::new()))
}

fn spread(maze: &Maze, rules: &Rules) -> Spread {
    let spread = engine::spread(&Job::new(maze, rules, Level::new()));
    match u64::from(maze.frame.pitch()) {
        1 => spread,
        pitch => {
            Spread { reached: cells_of(maze, &spread.reached), distance: spread.distance / pitch }
        }
    }
}

/// Leaves out of a grid like the maze's all that lies between cells.
fn cells_of(maze: &Maze, places: &Grid) -> Grid {
    Grid::from_fn(maze.width(), maze.height(), |cell| places.is_open(maze.frame.to_grid(cell)))
}
