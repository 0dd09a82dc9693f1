//! Counting shortest paths.
//!
//! The counts are carried from the nearest goals by the [`ShortestPathDag`] alone, a layer at a time, so big
//! numbers are kept for two layers only, and only for places on a cheapest path.
//!
//! Adding ever longer numbers would take quadratic time in a long, narrow maze. So a narrow layer
//! ends a *stage*: the counts start small again, one list for each of its places, and the stages are
//! multiplied at the end as matrices.

use std::mem;

use mazeway_grid::{Maze, Rules};
use num_bigint::BigUint;

use super::{matrix::Matrix, tallies::Tallies};
use crate::graph::ShortestPathDag;

/// The number of shortest paths or, with octile moves, of cheapest ones. With several ends, these
/// are the paths between all the nearest pairs.
///
/// ```
/// use mazeway_grid::{Grid, Maze, Rules};
///
/// let maze = Maze::corner_to_corner(Grid::open(35, 35));
/// let count = mazeway_solve::count_shortest(&maze, &Rules::FOUR);
/// assert_eq!(count.to_string(), "28453041475240576740");
/// ```
pub fn count_shortest(maze: &Maze, rules: &Rules) -> BigUint {
    count_back(&ShortestPathDag::new(maze, rules))
}

/// Equally cheap paths have equally many moves, even when these are octile, so layers are counted
/// in moves and all paths reach their starts in the same one.
fn count_back(ways_back: &ShortestPathDag) -> BigUint {
    let mut layer = ways_back.goals.clone();
    let (mut lists, mut next) = (vec![Tallies::of(vec![1; layer.len()])], Tallies::default());
    let (mut stages, mut moves) = (Vec::new(), Vec::new());
    while layer.first().is_some_and(|&place| ways_back.from(place).next().is_some()) {
        if is_worth_a_stage(&lists, layer.len()) {
            stages.push(Matrix(lists.iter().map(|list| list.numbers().collect()).collect()));
            let only = |one| Tallies::of((0..layer.len()).map(|at| u64::from(at == one)).collect());
            lists = (0..layer.len()).map(only).collect();
        }
        moves.clear();
        for (index, place) in layer.drain(..).enumerate() {
            moves.extend(ways_back.from(place).map(|(_, earlier)| (earlier, index)));
        }
        moves.sort_by_key(|&(place, _)| place);
        let by_place = || moves.chunk_by(|one, other| one.0 == other.0);
        layer.extend(by_place().map(|arrivals| arrivals[0].0));
        for list in &mut lists {
            next.follow(list);
            for (sum, arrivals) in by_place().enumerate() {
                next.push(list.get(arrivals[0].1));
                arrivals[1..].iter().for_each(|&(_, index)| next.add(sum, list.get(index)));
            }
            mem::swap(list, &mut next);
        }
    }
    stages.push(Matrix(lists.iter().map(|list| vec![list.numbers().sum()]).collect()));
    Matrix::product(&stages)
}

/// A stage costs a list for each place, and the cube of their number in multiplications, so the
/// counts must be long first. With several lists already, less of that cost is new.
fn is_worth_a_stage(lists: &[Tallies], places: usize) -> bool {
    let limbs = lists.iter().map(Tallies::width).sum::<usize>();
    limbs * lists.len() > places.saturating_pow(4)
}
