//! The distance to every cell, against the plain search.

mod common;

use common::Dice;
use mazeway_grid::{Distances, Event, Maze, Point, Search};
use mazeway_solve::{distances, trace};

#[test]
fn distances_are_the_depths_of_the_plain_search() {
    for seed in 0..400 {
        let mut dice = Dice::new(seed);
        let (maze, rules) = (Maze { goals: Vec::new(), ..dice.maze() }, dice.rules());
        let (mut ranks, mut farthest) = (vec![0; (maze.width() * maze.height()) as usize], 0);
        let found = distances(&maze, &rules);
        trace(&maze, &rules, Search::Bfs, |event| {
            if let Event::Visit { node, depth } = event {
                farthest = depth as u32;
                assert_eq!(found.get(node), Some(farthest), "seed {seed}");
                ranks[(node.y * maze.width() + node.x) as usize] = farthest + 1;
            }
        });
        assert!(found == Distances::from_ranks(maze.width(), ranks), "seed {seed}");
        assert_eq!((found.farthest(), found.get(Point::new(maze.width(), 0))), (farthest, None));
    }
}
