//! Questions about every cell that can be reached.

use mazeway_grid::{Direction, Distances, Grid, Layer, Maze, Rules};

use crate::{
    uniform::{self, FloodFill, Level, UniformProblem},
    weighted::{Origin, WeightedProblem},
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
    flood_fill(maze, rules).reached
}

/// The greatest distance from the starts, counting every move as one. For the greatest cost, see
/// [`Distances::farthest`].
pub fn farthest(maze: &Maze, rules: &Rules) -> Farthest {
    let FloodFill { reached, distance } = flood_fill(maze, rules);
    let open = if maze.frame.pitch() == 1 {
        maze.grid.open_count()
    } else {
        cells_of(maze, &maze.grid).open_count()
    };
    Farthest { distance, unreached: open - reached.open_count() }
}

/// The cost of a cheapest path from the starts to every cell.
///
/// ```
/// use mazeway_grid::{Cost, Grid, Maze, Rules};
///
/// let maze = Maze::corner_to_corner(Grid::open(4, 3));
/// assert_eq!(mazeway_solve::distances(&maze, &Rules::EIGHT).get((3, 2)), Some(Cost::Whole(3)));
/// ```
pub fn distances(maze: &Maze, rules: &Rules) -> Distances {
    WeightedProblem::new(maze, rules).distances(Origin::Starts)
}

/// The cost of a cheapest path from every cell to its nearest goal. A move costs what it enters, so
/// this counts the goal's cost and not the cell's own.
pub fn distances_to(maze: &Maze, rules: &Rules) -> Distances {
    WeightedProblem::new(maze, rules).distances(Origin::Goals)
}

/// The distances from the starts or to the goals, as bands of whole rows from the top.
///
/// With costs or octile moves, a band is usually 31 rows that are worked out when it is asked for, so
/// the whole field is never in memory. That takes longer than [`distances`].
pub fn distance_bands<'a>(
    maze: &'a Maze,
    rules: &Rules,
    origin: Origin,
) -> impl Iterator<Item = Distances> + use<'a> {
    WeightedProblem::new(maze, rules).distance_bands(origin)
}

/// Each cell's first move on a cheapest path to a goal. Goals, walls and cells with no path have
/// none. Following the moves always ends at a goal, even where costs are zero.
pub fn flow(maze: &Maze, rules: &Rules) -> Layer<Option<Direction>> {
    WeightedProblem::new(maze, rules).flow()
}

/// The number of connected regions of open cells. The ends play no part.
pub fn regions(maze: &Maze, rules: &Rules) -> u64 {
    uniform::count_components(&UniformProblem::new(maze, rules, Level::new()))
}

fn flood_fill(maze: &Maze, rules: &Rules) -> FloodFill {
    let fill = uniform::flood_fill(&UniformProblem::new(maze, rules, Level::new()));
    match u64::from(maze.frame.pitch()) {
        1 => fill,
        pitch => {
            FloodFill { reached: cells_of(maze, &fill.reached), distance: fill.distance / pitch }
        }
    }
}

/// The cells of a grid of positions, without the walls and posts between them.
fn cells_of(maze: &Maze, positions: &Grid) -> Grid {
    Grid::from_fn(maze.width(), maze.height(), |cell| positions.is_open(maze.frame.to_grid(cell)))
}
