//! Searches on mazes, and on any other graph.
//!
//! State the question, and the crate picks the engine. "No path" is a value, not an error, and an
//! end that is a wall or outside the maze is ignored.
//!
//! ```
//! use mazeway_grid::{Grid, Maze, Point, Rules, Search};
//!
//! let maze = Maze::corner_to_corner(Grid::from_fn(3, 3, |cell| cell != Point::new(0, 2)));
//! let path = mazeway_solve::path(&maze, &Rules::FOUR, Search::Bfs).expect("there is a way");
//! assert_eq!(path.moves().map(|direction| direction.name()).collect::<String>(), "DRDR");
//! ```

pub mod puzzle;
pub mod route;
pub mod textbook;

mod check;
mod clearance;
mod count;
mod extent;
mod graph;
mod nearest;
mod search;
mod uniform;
mod weighted;

pub use check::{Accept, Attempt, PathError, StepError, verdict};
pub use clearance::with_clearance;
pub use count::{TooExpensive, all_paths, count_paths, count_shortest};
pub use extent::{
    Farthest, distance_bands, distances, distances_to, farthest, flow, reach, regions,
};
pub use nearest::nearest_reachable;
pub use search::{path, reachable};
pub use textbook::{plain, trace, trace_steps};
pub use weighted::Origin;
#[doc(hidden)]
pub use {uniform::testing, weighted::testing as weighted_testing};
