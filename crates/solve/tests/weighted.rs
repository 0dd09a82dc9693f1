//! Searches on mazes with costs.

use std::collections::BTreeMap;

use mazeway_grid::{Moves, Rules};
use mazeway_solve::testing::levels;
use mazeway_testkit::{Dice, check_weighted};

#[test]
fn every_engine_agrees_with_dijkstra_at_every_level() {
    let (levels, mut answers) = (levels(), BTreeMap::<_, u32>::new());
    for seed in 0..600 {
        let mut dice = Dice::new(seed);
        let mut maze = dice.maze();
        maze.costs = dice.costs(&maze);
        let rules = Rules { moves: dice.pick(&Moves::ALL), ..dice.rules() };
        check_weighted(&maze, &rules, levels[seed % levels.len()], |question, engine| {
            *answers.entry((question, engine)).or_default() += 1;
        });
    }
    assert!(answers.len() == 8 && answers.values().all(|&count| count > 400), "{answers:?}");
}
