//! Recovers the breadth-first path from distances to the goals.

use mazeway_grid::{Direction, Path, Point};

use crate::uniform::problem::UniformProblem;

/// Walks from `start` to a goal `distance` moves away. Each step takes the first legal move for
/// which `is_nearer(from, direction, distance left after the move)` holds.
///
/// This is the textbook BFS path: of all shortest paths, BFS finds the one whose moves are
/// lexicographically first in the direction order. So the distances may be computed in any order.
#[inline(always)]
pub(super) fn reconstruct_path(
    problem: &UniformProblem,
    start: Point,
    distance: u64,
    is_nearer: impl Fn(Point, Direction, u64) -> bool,
) -> Path {
    let (mut path, mut at) = (Path::new(start), start);
    for left in (0..distance).rev() {
        let legal = |direction: Direction| {
            !direction.is_diagonal() || problem.rules.allows(problem.grid, at, direction)
        };
        let mut directions = problem.rules.directions().iter().copied();
        let direction = directions
            .find(|&direction| is_nearer(at, direction, left) && legal(direction))
            .expect("a goal is nearer");
        path.push(direction, 1);
        at = at.step(direction);
    }
    path
}
