//! Counts shortest paths by summing over the [`ShortestPathDag`], a layer at a time from the nearest
//! goals. Only positions on a shortest path are visited, and only two layers of counts are kept.
//!
//! In a long, narrow maze the counts lengthen steadily, so this alone takes quadratic time. Narrow
//! layers therefore cut the DAG into *stages*. Each stage's transfer matrix is found with short
//! numbers, and the matrices are multiplied at the end.

use mazeway_grid::{Maze, Rules};
use num_bigint::BigUint;

use super::{layer_counts::LayerCounts, matrix::Matrix};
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
    Matrix::count_through(&stages(&ShortestPathDag::new(maze, rules), is_worth_cutting))
}

/// The transfer matrices from the goals to the starts. `cut` is asked at each layer whether to end
/// a stage, given the stage's counts and the digits of all earlier stages.
///
/// Paths of equal cost have equally many moves, even octile ones, so all reach their starts in the
/// same layer.
fn stages(dag: &ShortestPathDag, cut: impl Fn(&LayerCounts, usize) -> bool) -> Vec<Matrix> {
    let mut layer = dag.goals.clone();
    let mut counts = LayerCounts::ones(layer.len());
    let (mut stages, mut earlier_digits, mut edges) = (Vec::new(), 0, Vec::new());
    while layer.first().is_some_and(|&index| dag.predecessors(index).next().is_some()) {
        if cut(&counts, earlier_digits) {
            earlier_digits += counts.digits();
            stages.push(counts.into_matrix());
            counts = LayerCounts::identity(layer.len());
        }
        edges.clear();
        for (node, index) in (0..).zip(layer.drain(..)) {
            edges.extend(dag.predecessors(index).map(|(_, predecessor)| (predecessor, node)));
        }
        edges.sort_by_key(|&(predecessor, _)| predecessor);
        layer.extend(edges.iter().map(|&(predecessor, _)| predecessor));
        layer.dedup();
        counts.advance(&edges, layer.len());
    }
    let Matrix(rows) = counts.into_matrix();
    stages.push(Matrix(rows.into_iter().map(|row| vec![row.into_iter().sum()]).collect()));
    stages
}

/// The fewest digits in a stage's counts. Below this, adding is cheaper than multiplying matrices.
const STAGE_DIGITS: usize = 30;

/// Whether a new stage is likely to cost less than going on with this one.
///
/// For a layer of `n` nodes, summing costs in proportion to `n` times the digits, and multiplying
/// matrices to `n³ + 25n²`: the products and the transforms. The constant is measured.
fn is_worth_cutting(counts: &LayerCounts, earlier_digits: usize) -> bool {
    let (nodes, origins, digits) = (counts.nodes(), counts.origins(), counts.digits());
    let break_even = nodes.saturating_mul(nodes + 25);
    // A stage that began at a much narrower layer is cheap, so it goes on until it is not.
    digits >= STAGE_DIGITS
        && earlier_digits + digits > break_even
        && (nodes <= 2 * origins || origins * digits > break_even)
}

#[cfg(test)]
mod tests {
    use mazeway_generate::{Algorithm, Recipe};

    use super::*;

    #[test]
    fn the_count_is_the_same_wherever_stages_are_cut() {
        for seed in 0..24 {
            let recipe = Recipe::new(Algorithm::Random, 3 + seed, 1200, seed.into());
            let maze = Recipe { density: Some(seed as u8 % 3 * 6), ..recipe }.generate().unwrap();
            let dag = ShortestPathDag::new(&maze, &Rules::EIGHT);
            let whole = Matrix::count_through(&stages(&dag, |_, _| false));
            let cut = stages(&dag, |counts, _| counts.digits() > 1 + seed as usize % 4);
            assert!(cut.len() > 1 || seed < 3, "seed {seed}");
            assert_eq!(Matrix::count_through(&cut), whole, "seed {seed}");
        }
    }
}
