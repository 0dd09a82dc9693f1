//! Routing on maps with costs and with edits, against the textbook Dijkstra.

use std::{f64::consts::SQRT_2, sync::Arc};

use mazeway_grid::{Corners, Cost, CostsBuilder, Grid, Maze, Moves, Point, Rules};
use mazeway_solve::route::{Preparation, Router, Searcher};
use mazeway_testkit::Dice;
use pathfinding::prelude::dijkstra;

#[test]
fn routes_on_a_map_with_costs_are_cheapest() {
    for seed in 0..300 {
        let mut dice = Dice::new(seed);
        let (maze, rules) = (with_costs(any_map(&mut dice), &mut dice), any_rules(&mut dice));
        let mut router = Router::new(&maze, &rules);
        router.prepare();
        let mut searchers = [router.searcher()];
        (0..12).for_each(|_| check_any_query(&maze, &rules, &mut searchers, &mut dice));
    }
}

#[test]
fn routes_follow_edits() {
    for seed in 0..300 {
        let mut dice = Dice::new(seed);
        let (mut maze, rules) = (any_map(&mut dice), any_rules(&mut dice));
        if seed % 4 == 0 {
            maze = with_costs(maze, &mut dice);
        }
        let (mut router, openness) = (Router::new(&maze, &rules), dice.pick(&[1, 5, 9]));
        let mut searchers = vec![router.searcher()];
        for _ in 0..60 {
            if dice.below(40) == 0 {
                router.prepare();
                searchers = vec![router.searcher()];
                check_any_query(&maze, &rules, &mut searchers, &mut dice);
            }
            for _ in 0..dice.pick(&[1, 1, 1, 12]) {
                let (cell, open) = (any_cell(&maze, &mut dice), dice.below(10) < openness);
                maze.grid.set_open(maze.frame.to_grid(cell), open);
                router.set_open(cell, open, &mut searchers);
            }
            assert_eq!(searchers.len(), 1);
            check_any_query(&maze, &rules, &mut searchers, &mut dice);
        }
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

fn check_any_query(maze: &Maze, rules: &Rules, searchers: &mut [Searcher], dice: &mut Dice) {
    let (from, to) = (any_cell(maze, dice), any_cell(maze, dice));
    let (expected, case) = (reference(maze, rules, from, to), (from, to, rules, maze));
    let agrees = |cost: Option<Cost>| match (cost, expected) {
        (Some(Cost::Real(ours)), Some(Cost::Real(theirs))) => {
            (ours - theirs).abs() <= 1e-9 * theirs
        }
        _ => cost == expected,
    };
    for searcher in searchers {
        let cost = searcher.exact_cost(from, to);
        assert!(agrees(cost), "{cost:?}, not {expected:?}: {case:?}");
        let route = searcher.route(from, to);
        assert_eq!(route.as_ref().map(|route| route.exact_cost()), cost, "{case:?}");
        let Some(path) = route.map(|route| route.to_path()) else { continue };
        let end = path.moves().try_fold(from, |at, direction| maze.step(at, direction, rules));
        assert_eq!((path.start(), end), (from, Some(to)), "{case:?}");
        assert!(agrees(Some(maze.cost_of(&path, rules.moves))), "{case:?}");
    }
}

/// Adds up in fixed point, with 40 bits after the point.
fn reference(maze: &Maze, rules: &Rules, from: Point, to: Point) -> Option<Cost> {
    const ONE: u128 = 1 << 40;
    let is_octile = rules.moves == Moves::Octile;
    let move_cost = |from: Point, to: Point| {
        let is_long = is_octile && from.x != to.x && from.y != to.y;
        match maze.costs.as_ref().map_or(Cost::Whole(1), |costs| costs.get(to)) {
            Cost::Whole(cost) if !is_long => u128::from(cost) * ONE,
            cost => (cost.value() * if is_long { SQRT_2 } else { 1.0 } * ONE as f64) as u128,
        }
    };
    let successors =
        |&at: &Point| maze.neighbours(at, rules).map(move |to| (to, move_cost(at, to)));
    let (_, sum) = dijkstra(maze.is_open(from).then_some(&from)?, successors, |&at| at == to)?;
    let is_whole = maze.costs.as_ref().map_or(!is_octile, |costs| costs.are_whole(rules.moves));
    Some(if is_whole {
        Cost::Whole((sum / ONE) as u64)
    } else {
        Cost::Real(sum as f64 / ONE as f64)
    })
}

fn any_map(dice: &mut Dice) -> Maze {
    let (long, short) = (dice.pick(&[1, 7, 21, 31, 63, 64, 131]), 1 + dice.below(24));
    let size = dice.pick(&[(long, short), (short, long)]);
    dice.maze_of(size)
}

fn any_rules(dice: &mut Dice) -> Rules {
    let moves = dice.pick(&[Moves::Four, Moves::Eight, Moves::Octile]);
    Rules::new(moves).with_corners(dice.pick(&Corners::ALL))
}

/// Small, zero, large, real or wildly mixed costs. A path of the largest is past 2^53.
fn with_costs(maze: Maze, dice: &mut Dice) -> Maze {
    let (mut costs, kind) = (CostsBuilder::default(), dice.below(7));
    for _ in 0..maze.width() * maze.height() {
        let digit = u64::from(1 + dice.below(9));
        costs.push(match kind {
            0 => Cost::Whole(digit),
            1 => Cost::Whole(digit / 6),
            2 => Cost::Whole(digit + 1_000_003),
            3 => Cost::Whole(digit + (1 << 51)),
            4 => Cost::Whole(digit << dice.pick(&[0, 0, 20, 48])),
            5 => Cost::Real(digit as f64 * 0.1),
            _ => Cost::Real(digit as f64 * dice.pick(&[0.0, 0.013, 1.0, 1e12])),
        });
    }
    Maze { costs: Some(Arc::new(costs.finish(maze.width()).unwrap())), ..maze }
}

fn any_cell(maze: &Maze, dice: &mut Dice) -> Point {
    Point::new(dice.below(maze.width()), dice.below(maze.height()))
}
