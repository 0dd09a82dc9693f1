//! Dijkstra's algorithm, A* and greedy best-first search on mazes.

use std::{collections::HashMap, sync::Arc};

use mazeway_grid::{Cost, Costs, Event, Grid, Maze, Moves, Point, Rules, Search};
use mazeway_solve::{Accept, Attempt, path, trace, trace_steps, verdict};
use mazeway_testkit::Dice;

const WITH_PRIORITIES: [Search; 3] = [Search::Dijkstra, Search::Astar, Search::Greedy];

fn random_case(seed: usize) -> (Maze, Rules) {
    let mut dice = Dice::new(seed);
    let mut maze = dice.maze_of((21, 17));
    maze.costs = dice.costs(&maze).filter(|_| !seed.is_multiple_of(4));
    (maze, Rules { moves: dice.pick(&Moves::ALL), ..dice.rules() })
}

#[test]
fn every_path_is_legal_and_those_of_dijkstra_and_astar_are_cheapest() {
    for seed in 0..400 {
        let (maze, rules) = random_case(seed);
        let cheapest = path(&maze, &rules, Search::Cheapest).map(|path| path.cost(rules.moves));
        for search in WITH_PRIORITIES.into_iter().chain([Search::Dfs]) {
            let found = path(&maze, &rules, search);
            assert_eq!(found, trace(&maze, &rules, search, |_| {}), "{search}, seed {seed}");
            assert_eq!(found.is_some(), cheapest.is_some(), "{search}, seed {seed}");
            let Some((found, cheapest)) = found.zip(cheapest) else { continue };
            let cells = Vec::from_iter(found.cells());
            let walked = verdict(&maze, &rules, Attempt::Cells(&cells), Accept::Simple, search);
            let cost = found.cost(rules.moves);
            assert_eq!(walked.unwrap().cost(rules.moves), cost, "{search}, seed {seed}");
            if matches!(search, Search::Dijkstra | Search::Astar) {
                assert_eq!(cost.whole(), cheapest.whole(), "{search}, seed {seed}");
                assert!(cost.value() <= cheapest.value() * (1.0 + 1e-9), "{search}, seed {seed}");
            }
        }
    }
}

#[test]
fn the_events_alone_tell_which_cell_is_visited_next() {
    for (seed, search) in (0..300).zip(WITH_PRIORITIES.into_iter().cycle()) {
        let (maze, rules) = random_case(seed);
        let (mut queue, mut clock) = (HashMap::new(), 0);
        trace_steps(&maze, &rules, search, |step| {
            let (cell, key) = (*step.event.node(), step.priority.unwrap().key);
            clock += 1;
            if matches!(step.event, Event::Queue { .. }) {
                queue.insert(cell, (key, clock));
            } else {
                let first = queue.values().min().copied();
                assert_eq!(queue.remove(&cell), first, "{search}, seed {seed}");
            }
        });
    }
}

#[test]
fn astar_crosses_an_open_grid_without_a_detour() {
    let (width, height) = (700, 333);
    for (moves, cost) in Moves::ALL.into_iter().flat_map(|it| [1.0, 7.0, 0.1].map(|c| (it, c))) {
        let mut maze = Maze::new(Grid::open(width, height), Point::new(690, 3), Point::new(5, 320));
        let costs = Costs::from_numbers(width, &vec![cost; (width * height) as usize]);
        maze.costs = Some(Arc::new(costs.unwrap()));
        let mut visits = 0;
        let found = trace(&maze, &Rules::new(moves), Search::Astar, |event| {
            visits += u64::from(matches!(event, Event::Visit { .. }))
        });
        assert_eq!(visits, found.unwrap().steps() + 1, "{moves} moves, cells of cost {cost}");
    }
}

#[test]
fn whole_costs_are_exact_beyond_the_range_of_floats() {
    let large = 1_u64 << 62;
    let costs = Costs::from_numbers(2, &[1, large, large + 1, 1]).ok().map(Arc::new);
    let maze = Maze { costs, ..Maze::corner_to_corner(Grid::open(2, 2)) };
    for search in [Search::Dijkstra, Search::Astar] {
        let found = path(&maze, &Rules::FOUR, search).unwrap();
        assert_eq!(found.cost(Moves::Four), Cost::Whole(large + 1));
    }
}
