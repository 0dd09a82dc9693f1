//! Generates mazes from seeds. The same [`Recipe`] gives the same maze on every platform.
//!
//! ```
//! use mazeway_generate::{Algorithm, Recipe};
//! use mazeway_grid::Point;
//!
//! let maze = Recipe::new(Algorithm::Wilson, 21, 11, 7).generate()?;
//! assert_eq!((maze.starts[0], maze.goals[0]), (Point::new(1, 0), Point::new(19, 10)));
//!
//! // With loops, and from corner to corner, as on online judges.
//! let recipe = Recipe { braid: 50, border: false, ..Recipe::new(Algorithm::Kruskal, 21, 11, 7) };
//! assert_eq!(recipe.generate()?.goals, [Point::new(20, 10)]);
//! # Ok::<(), mazeway_generate::Error>(())
//! ```

mod carve;
mod kruskal;
mod random;
mod recipe;
mod rooms;
mod scatter;
mod solvable;
mod terrain;

pub use random::Random;
pub use recipe::{Algorithm, Error, Recipe, Solvable};
