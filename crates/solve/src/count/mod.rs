//! Lists paths, and counts them exactly however many there are.
//!
//! Shortest paths are counted in `shortest`. For simple paths, `blocks` splits the maze into
//! biconnected components, `edge_order` orders the edges of each, and `frontier` counts its paths.

mod all_paths;
mod arena;
mod blocks;
mod edge_order;
mod frontier;
mod layer_counts;
mod matrix;
mod ntt;
mod shortest;
mod terminal_graph;

use mazeway_grid::{Maze, Rules};
use num_bigint::BigUint;

pub use all_paths::all_paths;
use edge_order::EdgeOrder;
use matrix::Matrix;
pub use shortest::count_shortest;
use terminal_graph::TerminalGraph;

/// A count of simple paths that would take too much time or memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("counting the simple paths is out of reach: too many loops lie between the ends")]
pub struct TooExpensive;

/// The number of paths that [`all_paths`](crate::all_paths) lists, found without listing them.
///
/// The work is exponential in the width of the widest part that has loops, and nearly linear
/// otherwise. Its limit is a number of operations, not a time, so every machine refuses the same mazes.
///
/// ```
/// use mazeway_grid::{Grid, Maze, Rules};
///
/// let count = |side| {
///     mazeway_solve::count_paths(&Maze::corner_to_corner(Grid::open(side, side)), &Rules::FOUR)
/// };
/// assert_eq!(count(8).unwrap().to_string(), "789360053252");
/// assert!(count(80).is_err());
/// ```
pub fn count_paths(maze: &Maze, rules: &Rules) -> Result<BigUint, TooExpensive> {
    let graph = TerminalGraph::new(maze, rules)?;
    let mut counter = frontier::PathCounter::default();
    let mut factors = Vec::new();
    let connected = blocks::for_each_block(&graph, |block| {
        let count = counter.count(&EdgeOrder::best(&block).ok_or(TooExpensive)?)?;
        factors.push(Matrix(vec![vec![count]]));
        Ok(())
    })?;
    Ok(if connected { Matrix::count_through(&factors) } else { BigUint::ZERO })
}
