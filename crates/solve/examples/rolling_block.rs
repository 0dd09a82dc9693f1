//! A rule that no profile can state, as a `Space` of your own: a block two cells tall rolls over its
//! edges, and must end upright on the goal.
//!
//! ```text
//! cargo run -p mazeway-solve --example rolling_block
//! ```

use std::collections::HashMap;

use mazeway_grid::{Grid, Maze, Point, Rules};
use mazeway_solve::textbook::{Space, bfs};

struct RollingBlock(Maze);

impl Space for RollingBlock {
    /// The cells under the two halves of the block. They are the same when it is upright.
    type State = [Point; 2];
    type Cost = u32;

    fn starts(&self) -> impl Iterator<Item = [Point; 2]> {
        self.0.starts.iter().map(|&start| [start; 2])
    }

    fn successors(&self, &[a, b]: &[Point; 2], _: u32, mut visit: impl FnMut([Point; 2], u32)) {
        for &way in Rules::FOUR.directions() {
            let next = match (a.step(way), b.step(way)) {
                (near, _) if a == b => [near, near.step(way)],
                (moved, ahead) if moved == b => [ahead; 2],
                (ahead, moved) if moved == a => [ahead; 2],
                (a, b) => [a, b],
            };
            if next.iter().all(|&cell| self.0.is_open(cell)) {
                visit(next, 1);
            }
        }
    }

    fn is_goal(&self, &[a, b]: &[Point; 2]) -> bool {
        a == b && self.0.goals.contains(&a)
    }
}

/// The fewest rolls from corner to corner of an open floor.
fn rolls(width: u32, height: u32) -> Option<u32> {
    let space = RollingBlock(Maze::corner_to_corner(Grid::open(width, height)));
    bfs(&space, &mut HashMap::new(), |_| {}).map(|solution| solution.cost)
}

fn main() {
    println!("{:?}", rolls(8, 5));
}

#[test]
fn two_rolls_advance_three_cells() {
    assert_eq!([rolls(7, 1), rolls(6, 1), rolls(4, 4)], [Some(4), None, Some(4)]);
}
