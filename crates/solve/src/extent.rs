//! Questions about all that can be reached.

use std::collections::VecDeque;

use mazeway_grid::{Distances, Grid, Maze, Point, Rules};

use crate::{
    graph::{MoveMasks, directions, open_indices},
    uniform::{self as engine, Level, Spread, UniformProblem as Job},
};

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

/// The distance from the starts to every cell, counting every move as one.
///
/// ```
/// use mazeway_grid::{Grid, Maze, Point, Rules};
///
/// let maze = Maze::corner_to_corner(Grid::open(4, 3));
/// assert_eq!(mazeway_solve::distances(&maze, &Rules::EIGHT).get(Point::new(3, 2)), Some(3));
/// ```
pub fn distances(maze: &Maze, rules: &Rules) -> Distances {
    let links = MoveMasks::new(maze, rules);
    let mut ranks = vec![0_u32; links.masks.len()];
    let mut queue = VecDeque::from(open_indices(maze, &maze.starts));
    queue.iter().for_each(|&start| ranks[start as usize] = 1);
    while let Some(place) = queue.pop_front() {
        let rank = ranks[place as usize].saturating_add(1);
        for next in directions(links.masks[place as usize]).map(|way| links.follow(place, way)) {
            if ranks[next as usize] == 0 {
                ranks[next as usize] = rank;
                queue.push_back(next);
            }
        }
    }
    if let pitch @ 2.. = maze.frame.pitch() {
        let row = |y| (0..maze.width()).map(move |x| maze.frame.to_grid(Point::new(x, y)));
        let cells = (0..maze.height()).flat_map(row);
        ranks = cells.map(|place| ranks[maze.grid.index(place)].div_ceil(pitch)).collect();
    }
    Distances::from_ranks(maze.width(), ranks)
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
