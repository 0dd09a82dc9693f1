//! The distance to every cell, and the textbook searches, against one another.

use std::collections::HashMap;

use mazeway_grid::{Moves, Point, Rules, Search};
use mazeway_solve::{
    distances, path,
    textbook::{MazeSpace, astar, dijkstra},
};
use mazeway_testkit::Dice;

#[test]
fn distances_and_paths_cost_what_dijkstra_and_astar_find() {
    let is_same =
        |a: Option<f64>, b: Option<f64>| a.zip(b).map_or(a == b, |(a, b)| (a - b).abs() < 1e-6);
    for seed in 0..300 {
        let mut dice = Dice::new(seed);
        let (mut maze, rules) =
            (dice.maze(), Rules { moves: Moves::ALL[seed % 3], ..dice.rules() });
        let (space, fast) = (MazeSpace::new(&maze, &rules), path(&maze, &rules, Search::Bfs));
        let wanted = fast.map(|path| maze_cost(&path, &rules));
        for found in [
            dijkstra(&space, &mut HashMap::new(), |_| {}),
            astar(&space, &mut HashMap::new(), |_| {}),
        ] {
            assert!(is_same(found.map(|it| it.cost), wanted), "seed {seed}");
        }

        maze.goals.clear();
        let (field, mut table) = (distances(&maze, &rules), HashMap::new());
        dijkstra(&MazeSpace::new(&maze, &rules), &mut table, |_| {});
        for cell in maze.grid.points().chain([Point::new(maze.width(), 0)]) {
            assert!(
                is_same(field.get(cell).map(|it| it.value()), table.get(&cell).copied()),
                "seed {seed}"
            );
        }
        assert!(is_same(
            field.farthest().map(|it| it.value()),
            table.into_values().reduce(f64::max)
        ));
    }
}

fn maze_cost(path: &mazeway_grid::Path, rules: &Rules) -> f64 {
    if rules.moves == Moves::Octile { path.move_counts().octile() } else { path.steps() as f64 }
}
