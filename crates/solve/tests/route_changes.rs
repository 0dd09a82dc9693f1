//! Routing on maps with costs and with edits, against the textbook Dijkstra.

use mazeway_grid::{Grid, Maze, Point, Rules};
use mazeway_solve::route::{Preparation, Router};
use mazeway_testkit::{Dice, check_routes};

#[test]
fn routes_on_a_map_with_costs_are_cheapest() {
    for seed in 0..300 {
        let mut dice = Dice::new(seed);
        let mut maze = any_map(&mut dice);
        maze.costs = dice.costs(&maze);
        check_routes(maze, 12, false, &mut dice, |_, _| {});
    }
}

#[test]
fn routes_follow_edits() {
    for seed in 0..400 {
        let mut dice = Dice::new(seed);
        let mut maze = any_map(&mut dice);
        if seed % 4 == 0 {
            maze.costs = dice.costs(&maze);
        }
        check_routes(maze, 100, true, &mut dice, |_, _| {});
    }
}

#[test]
fn an_edit_drops_the_index_and_leaves_other_searchers_their_map() {
    let (from, middle, to) = (Point::new(0, 0), Point::new(1, 0), Point::new(2, 0));
    let mut router = Router::new(&Maze::without_ends(Grid::open(3, 1)), &Rules::FOUR);
    router.prepare();
    router.set_open(middle, true, &mut Vec::new());
    assert_eq!(router.preparation(), Preparation::Labels);
    let mut earlier = router.searcher();
    router.set_open(middle, false, &mut Vec::new());
    assert_eq!(router.preparation(), Preparation::None);
    assert_eq!((earlier.cost(from, to), router.searcher().cost(from, to)), (Some(2.0), None));
}

fn any_map(dice: &mut Dice) -> Maze {
    let (long, short) = (dice.pick(&[1, 7, 21, 31, 63, 64, 131]), 1 + dice.below(24));
    let size = dice.pick(&[(long, short), (short, long)]);
    dice.maze_of(size)
}
