//! The fast engines against the plain search, and the plain search against another crate's.

mod common;

use std::collections::HashSet;

use common::{Dice, plain_regions, plain_spread};
use mazeway_generate::{Algorithm, Recipe};
use mazeway_grid::{Frame, Grid, Maze, Point, Rules, Search};
use mazeway_solve::testing::{Engine, levels};
use mazeway_solve::{farthest, path, reach, reachable, regions, trace};

#[test]
fn every_engine_finds_the_very_path_of_the_plain_search() {
    let mut answered = HashSet::new();
    for (seed, maze, rules) in cases(1500) {
        for search in Search::ALL {
            let expected = trace(&maze, &rules, search, |_| {});
            let level = levels()[seed % levels().len()];
            for engine in Engine::ALL {
                let Ok(found) = engine.path(level, &maze, &rules, search) else { continue };
                assert_eq!(found, expected, "{engine} {search}, seed {seed}: {rules:?} {maze:?}");
                answered.insert((engine, found.is_some()));
            }
            assert_eq!(reachable(&maze, &rules), expected.is_some(), "seed {seed}");
        }
    }
    assert_eq!(answered.len(), 2 * Engine::ALL.len(), "an engine was hardly tested: {answered:?}");
}

#[test]
fn a_wave_that_leaves_out_tiles_keeps_its_path() {
    for seed in 0..60 {
        let mut dice = Dice::new(seed);
        let size = (384 + dice.below(500), 384 + dice.below(500));
        let (maze, rules) = (dice.maze_of(size), dice.rules());
        let found = Engine::Wave.path(dice.pick(&levels()), &maze, &rules, Search::Bfs);
        assert_eq!(found, Ok(trace(&maze, &rules, Search::Bfs, |_| {})), "seed {seed}");
    }
}

#[test]
fn reach_and_distance_are_those_of_the_plain_search() {
    for (seed, maze, rules) in cases(600) {
        let found = (reach(&maze, &rules), farthest(&maze, &rules));
        assert_eq!(found, plain_spread(&maze, &rules), "seed {seed}");
    }
}

#[test]
fn regions_are_those_of_the_plain_search() {
    for (seed, maze, rules) in cases(400) {
        assert_eq!(regions(&maze, &rules), plain_regions(&maze, &rules), "seed {seed}");
    }
}

#[test]
fn lengths_agree_with_the_pathfinding_crate() {
    for (seed, maze, rules) in cases(300).filter(|case| case.1.frame == Frame::Plain) {
        // The move rules are spelt out again here, so that they are checked too.
        let walls_allowed = [2, 1, 0][rules.corner_rule() as usize];
        let successors = |&(x, y): &(i32, i32)| {
            let wall = |x: i32, y: i32| !maze.grid.is_open(Point::new(x as u32, y as u32));
            let around = (x - 1..=x + 1).flat_map(|u| (y - 1..=y + 1).map(move |v| (u, v)));
            let diagonal = |u, v| {
                rules.has_diagonals()
                    && u8::from(wall(u, y)) + u8::from(wall(x, v)) <= walls_allowed
            };
            around
                .filter(|&(u, v)| !wall(u, v) && (u == x || v == y || diagonal(u, v)))
                .collect::<Vec<_>>()
        };
        let is_goal = |&(x, y): &(i32, i32)| maze.goals.contains(&Point::new(x as u32, y as u32));
        let starts = maze.starts.iter().filter(|&&start| maze.is_open(start));
        let paths = starts.filter_map(|at| {
            pathfinding::prelude::bfs(&(at.x as i32, at.y as i32), successors, is_goal)
        });
        let expected = paths.map(|cells| cells.len() as u64 - 1).min();
        assert_eq!(
            path(&maze, &rules, Search::Bfs).map(|path| path.steps()),
            expected,
            "seed {seed}"
        );
    }
}

#[test]
fn ends_close_together_in_a_large_maze_keep_their_path() {
    let mut dice = Dice::new(7);
    for (algorithm, density) in [(Algorithm::Random, Some(38)), (Algorithm::Backtracker, None)] {
        let mut maze =
            Recipe { density, ..Recipe::new(algorithm, 401, 401, 7) }.generate().unwrap();
        for _ in 0..150 {
            let mut near =
                |at: Point, span| Point::new(at.x + dice.below(span), at.y + dice.below(span));
            let start = near(Point::new(0, 0), 401);
            (maze.starts, maze.goals) =
                (vec![start, near(start, 3)], vec![near(start, 9), near(start, 60)]);
            let rules = dice.rules();
            assert_eq!(path(&maze, &rules, Search::Bfs), trace(&maze, &rules, Search::Bfs, |_| {}));
        }
    }
}

#[test]
fn depth_first_search_goes_sixteen_million_cells_deep() {
    let maze = Maze::corner_to_corner(Grid::open(4095, 4095));
    let rules = Rules { order: "D,L,U,R".parse().unwrap(), ..Rules::FOUR };
    let found = path(&maze, &rules, Search::Dfs).unwrap();
    assert_eq!((found.steps(), found.end()), (4095 * 4095 - 1, maze.goals[0]));
}

fn cases(count: usize) -> impl Iterator<Item = (usize, Maze, Rules)> {
    (0..count).map(|seed| {
        let mut dice = Dice::new(seed);
        (seed, dice.maze(), dice.rules())
    })
}
