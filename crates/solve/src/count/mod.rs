//! Exact counts of paths, at any magnitude.

mod all_paths;
mod blocks;
mod frontier;
mod matrix;
mod network;
mod plan;
mod shortest;
mod tallies;

pub use all_paths::all_paths;

use mazeway_grid::{Maze, Rules};
use num_bigint::BigUint;

use matrix::Matrix;
pub use shortest::count_shortest;

/// A count of simple paths that would take too much time or memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("counting the simple paths is out of reach: too many loops lie between the ends")]
pub struct TooExpensive;

/// The number of paths that [`all_paths`](crate::all_paths) lists, found without listing them.
///
/// The work is exponential in the width of the widest part that has loops in it, and little more
/// than linear otherwise. It is foreseen and bounded by counting it, so a maze that is refused once
/// is refused every time, on every machine.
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
    let network = network::Network::new(maze, rules)?;
    let mut counter = frontier::Counter::default();
    let mut factors = Vec::new();
    let joined = blocks::for_each_block(&network, |block| {
        let count = counter.count(&plan::Plan::best(&block).ok_or(TooExpensive)?)?;
        factors.push(Matrix(vec![vec![count]]));
        Ok(())
    })?;
    Ok(if joined { Matrix::product(&factors) } else { BigUint::ZERO })
}
