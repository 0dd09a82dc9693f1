//! The textbook searches, over any state space. They define the right answer for every fast engine.
//!
//! A [`Space`] lists the moves, and a [`CostTable`] remembers which states have been reached. Each
//! search is iterative, so its depth is bounded by memory and not by the call stack. Each reports its
//! steps to an observer; `|_| {}` compiles to nothing.
//!
//! ```
//! use std::collections::HashMap;
//! use mazeway_solve::textbook::{Space, dijkstra};
//!
//! /// From 1 to 10, where adding one costs 1 and doubling costs 2.
//! struct Arithmetic;
//!
//! impl Space for Arithmetic {
//!     type State = u32;
//!     type Cost = u32;
//!
//!     fn starts(&self) -> impl Iterator<Item = u32> {
//!         [1].into_iter()
//!     }
//!     fn successors(&self, &n: &u32, _: u32, mut visit: impl FnMut(u32, u32)) {
//!         visit(n + 1, 1);
//!         visit(n * 2, 2);
//!     }
//!     fn is_goal(&self, &n: &u32) -> bool {
//!         n == 10
//!     }
//! }
//!
//! let found = dijkstra(&Arithmetic, &mut HashMap::new(), |_| {}).unwrap();
//! assert_eq!((found.states, found.cost), (vec![1, 2, 4, 5, 10], 6));
//! ```

mod maze;
mod maze_cost;
pub mod plain;
mod searches;
mod space;

pub use maze::{trace, trace_steps};
pub(crate) use searches::search_with_costs;
pub use searches::{Solution, astar, bfs, dfs, dijkstra};
pub use space::{CostTable, DenseTable, Marker, Space, Weight};
