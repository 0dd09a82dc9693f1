//! The fast engines against the textbook search, and path lengths against another crate's.

use std::collections::HashMap;

use mazeway_generate::{Algorithm, Recipe};
use mazeway_grid::{Frame, Grid, Maze, Point, Rules, Search};
use mazeway_solve::testing::{self, Engine, levels};
use mazeway_solve::{farthest, path, reach, reachable, regions, trace};
use mazeway_testkit::{Dice, reference_components, reference_flood_fill, reference_reach};

#[test]
fn every_engine_finds_the_textbook_path_at_every_vector_level() {
    let (levels, mut answers) = (levels(), HashMap::<_, u32>::new());
    for (seed, maze, rules) in cases(1500) {
        for search in [Search::Bfs, Search::Dfs] {
            let (expected, level) = (trace(&maze, &rules, search, |_| {}), seed % levels.len());
            for engine in Engine::ALL {
                let Ok(found) = engine.path(levels[level], &maze, &rules, search) else { continue };
                assert_eq!(found, expected, "{engine} {search}, seed {seed}: {rules:?} {maze:?}");
                *answers.entry((engine, level, search, found.is_some())).or_default() += 1;
            }
        }
    }
    // These mazes are too small for a window, which has a test of its own.
    for engine in Engine::ALL.into_iter().filter(|&engine| engine != Engine::Window) {
        let is_bfs_only = matches!(engine, Engine::Sweep | Engine::Wavefront);
        for search in
            [Search::Bfs, Search::Dfs].into_iter().filter(|&it| it == Search::Bfs || !is_bfs_only)
        {
            for (level, has_path) in (0..levels.len()).flat_map(|it| [(it, false), (it, true)]) {
                let key = (engine, level, search, has_path);
                assert!(answers.get(&key) >= Some(&5), "hardly tested: {key:?}");
            }
        }
    }
}

#[test]
fn wall_following_tells_whether_there_is_a_path() {
    let mut answers = [0; 2];
    for (seed, maze, rules) in cases(1500) {
        let expected = trace(&maze, &rules, Search::Bfs, |_| {}).is_some();
        assert_eq!(testing::wall_follow(&maze, &rules), expected, "seed {seed}");
        assert_eq!(reachable(&maze, &rules), expected, "seed {seed}");
        answers[usize::from(expected)] += 1;
    }
    assert!(answers.iter().all(|&count| count >= 100), "one answer is rare: {answers:?}");
}

#[test]
fn a_wavefront_that_prunes_tiles_keeps_its_path() {
    let mut pruned = 0;
    for seed in 0..60 {
        let mut dice = Dice::new(seed);
        let size = (384 + dice.below(500), 384 + dice.below(500));
        let (maze, rules, level) = (dice.maze_of(size), dice.rules(), dice.pick(&levels()));
        let found = Engine::Wavefront.path(level, &maze, &rules, Search::Bfs);
        assert_eq!(found, Ok(trace(&maze, &rules, Search::Bfs, |_| {})), "seed {seed}");
        pruned += u32::from(testing::wavefront_prunes(level, &maze, &rules));
    }
    assert!(pruned >= 20, "only {pruned} searches pruned tiles");
}

#[test]
fn reach_and_farthest_match_the_reference_at_every_vector_level() {
    for (seed, maze, rules) in cases(600) {
        let found = (reach(&maze, &rules), farthest(&maze, &rules));
        assert_eq!(found, reference_reach(&maze, &rules), "seed {seed}");
        let expected = Ok(reference_flood_fill(&maze, &rules));
        for level in levels() {
            for engine in [Engine::Chosen, Engine::Wavefront, Engine::Cells] {
                let found = engine.flood_fill(level, &maze, &rules);
                assert_eq!(found, expected, "{engine} at {level:?}, seed {seed}");
            }
        }
    }
}

#[test]
fn regions_match_the_reference_at_every_vector_level() {
    for (seed, maze, rules) in cases(400) {
        let expected = reference_components(&maze, &rules);
        assert_eq!(regions(&maze, &rules), expected, "seed {seed}");
        for level in levels() {
            let found = testing::count_components(level, &maze, &rules);
            assert_eq!(found, expected, "{level:?}, seed {seed}");
        }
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
fn a_search_in_a_window_round_close_ends_keeps_its_path() {
    let mut dice = Dice::new(7);
    for (algorithm, density) in [(Algorithm::Random, Some(38)), (Algorithm::Backtracker, None)] {
        let mut maze =
            Recipe { density, ..Recipe::new(algorithm, 401, 401, 7) }.generate().unwrap();
        let mut in_window = 0;
        for _ in 0..150 {
            let mut near =
                |at: Point, span| Point::new(at.x + dice.below(span), at.y + dice.below(span));
            let start = near(Point::new(0, 0), 401);
            (maze.starts, maze.goals) =
                (vec![start, near(start, 3)], vec![near(start, 9), near(start, 60)]);
            let rules = dice.rules();
            let expected = trace(&maze, &rules, Search::Bfs, |_| {});
            assert_eq!(path(&maze, &rules, Search::Bfs), expected);
            if let Ok(found) = Engine::Window.path(dice.pick(&levels()), &maze, &rules, Search::Bfs)
            {
                assert_eq!(found, expected);
                in_window += 1;
            }
        }
        assert!((20..130).contains(&in_window), "{in_window} of 150 searches ended in the window");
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
