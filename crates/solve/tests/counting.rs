//! Listing and counting paths, against brute force and known sequences.

use std::ops::ControlFlow;

use mazeway_generate::{Algorithm, Recipe};
use mazeway_grid::{Frame, Grid, Maze, Moves, Path, Point, Rules};
use mazeway_solve::{TooExpensive, all_paths, count_paths, count_shortest};
use mazeway_testkit::Dice;
use num_bigint::BigUint;

#[test]
fn small_mazes_agree_with_brute_force() {
    for seed in 0..6000 {
        let (maze, rules) = small_case(seed);
        let case = format!("seed {seed}: {maze:?} {rules:?}");
        let wanted = brute_force(&maze, &rules);
        assert_eq!(listed(&maze, &rules), wanted, "{case}");
        assert_eq!(count_paths(&maze, &rules), Ok(wanted.len().into()), "{case}");

        let cost = |path: &Path| match rules.moves {
            Moves::Octile => path.move_counts().octile(),
            Moves::Four | Moves::Eight => path.steps() as f64,
        };
        let least = wanted.iter().map(cost).fold(f64::INFINITY, f64::min);
        let shortest = wanted.iter().filter(|path| cost(path) == least).count();
        assert_eq!(count_shortest(&maze, &rules), shortest.into(), "{case}");
    }
}

#[test]
fn braided_mazes_have_as_many_paths_as_are_listed() {
    for seed in 0..60 {
        let algorithm = [Algorithm::Backtracker, Algorithm::Kruskal][seed as usize % 2];
        let recipe = Recipe { braid: 15, ..Recipe::new(algorithm, 61 + seed as u32, 11, seed) };
        let maze = recipe.generate().unwrap();
        let paths = listed(&maze, &Rules::FOUR);
        assert_eq!(count_paths(&maze, &Rules::FOUR), Ok(paths.len().into()), "{maze:?}");
        let least = paths.iter().map(Path::steps).min();
        let shortest = paths.iter().filter(|path| Some(path.steps()) == least).count();
        assert_eq!(count_shortest(&maze, &Rules::FOUR), shortest.into(), "{maze:?}");
    }
}

#[test]
fn a_count_is_the_same_backwards_and_transposed() {
    // Too many paths for brute force, and each variant has different blocks, edge orders and layers.
    for seed in 0..30 {
        let mut dice = Dice::new(seed);
        let grid = Grid::from_fn(16, 9, |_| dice.below(5) != 0);
        let [start, goal] = [(); 2].map(|()| Point::new(dice.below(16), dice.below(9)));
        let flip = |at: Point| Point::new(at.y, at.x);
        let other =
            Maze::new(Grid::from_fn(9, 16, |at| grid.is_open(flip(at))), flip(goal), flip(start));
        let maze = Maze::new(grid, start, goal);
        let count = |maze| count_paths(maze, &Rules::FOUR).unwrap();
        assert_eq!(count(&maze), count(&other), "{maze:?}");
        assert_eq!(count_shortest(&maze, &Rules::OCTILE), count_shortest(&other, &Rules::OCTILE));
    }
}

#[test]
fn open_squares_have_the_published_numbers_of_paths() {
    // OEIS A007764 and A140518.
    assert_eq!(count_paths(&open(10, 10), &Rules::FOUR), Ok(41044208702632496804_u128.into()));
    assert_eq!(count_paths(&open(5, 5), &Rules::EIGHT), Ok(447544629_u32.into()));
}

#[test]
fn long_counts_are_exact() {
    // A path along a ladder takes any odd number of its rungs.
    for ladder in [open(2, 3000), open(3000, 2)] {
        assert_eq!(count_paths(&ladder, &Rules::FOUR), Ok(BigUint::from(1_u8) << 2999));
    }
    let choose = |n: u32, k: u32| (0..k).fold(BigUint::from(1_u8), |c, i| c * (n - i) / (i + 1));
    assert_eq!(count_shortest(&open(201, 301), &Rules::FOUR), choose(500, 200));
    assert_eq!(count_shortest(&open(201, 301), &Rules::OCTILE), choose(300, 200));
}

#[test]
fn long_strips_are_counted_in_stages() {
    for (across, along) in [(2, 2000), (3, 9000), (4, 24_000), (7, 16_000)] {
        // With eight moves, every move of a shortest path goes along the strip.
        let mut ways = vec![BigUint::ZERO; across];
        ways[0] += 1_u8;
        for _ in 1..along {
            let beside = |at: usize| ways[at.saturating_sub(1)..across.min(at + 2)].iter().sum();
            ways = (0..across).map(beside).collect();
        }
        assert!(count_shortest(&open(across as u32, along), &Rules::EIGHT) == ways[across - 1]);
    }
}

#[test]
fn the_counts_of_rooms_in_a_row_multiply() {
    // 500 rooms of 2×2, each sharing a corner with the next.
    let maze = Maze::corner_to_corner(Grid::from_fn(501, 501, |at| at.x.abs_diff(at.y) <= 1));
    assert_eq!(count_shortest(&maze, &Rules::FOUR), BigUint::from(1_u8) << 500);
    assert_eq!(count_paths(&maze, &Rules::FOUR), Ok(BigUint::from(1_u8) << 500));
}

#[test]
fn a_narrow_maze_that_is_far_too_long_is_refused() {
    assert_eq!(count_paths(&open(12, 20_000), &Rules::FOUR), Err(TooExpensive));
}

#[test]
fn open_ground_in_a_dead_end_costs_nothing() {
    // A corridor along the top, with one door to a hall that is too large for brute force.
    let grid = Grid::from_fn(100, 100, |at| at.y != 1 || at.x == 50);
    let mut maze = Maze::new(grid, Point::new(0, 0), Point::new(99, 0));
    assert_eq!(listed(&maze, &Rules::FOUR).len(), 1);
    assert_eq!(count_paths(&maze, &Rules::FOUR), Ok(1_u8.into()));

    maze.starts = vec![Point::new(0, 99)];
    assert_eq!(count_paths(&maze, &Rules::FOUR), Err(TooExpensive));
    assert!(all_paths(&maze, &Rules::FOUR, |_| ControlFlow::Break(())).is_break());

    maze.grid.set_open(Point::new(50, 1), false);
    assert_eq!(listed(&maze, &Rules::FOUR), []);
    assert_eq!(count_paths(&maze, &Rules::FOUR), Ok(BigUint::ZERO));
}

fn open(width: u32, height: u32) -> Maze {
    Maze::corner_to_corner(Grid::open(width, height))
}

fn listed(maze: &Maze, rules: &Rules) -> Vec<Path> {
    let mut paths = Vec::new();
    let _ = all_paths(maze, rules, |path| {
        paths.push(path.clone());
        ControlFlow::<()>::Continue(())
    });
    paths
}

fn brute_force(maze: &Maze, rules: &Rules) -> Vec<Path> {
    fn extend(maze: &Maze, rules: &Rules, cells: &mut Vec<Point>, paths: &mut Vec<Path>) {
        let last = cells[cells.len() - 1];
        if maze.goals.contains(&last) {
            return paths.extend(Path::from_cells(cells.iter().copied()));
        }
        for next in maze.neighbours(last, rules) {
            if !cells.contains(&next) {
                cells.push(next);
                extend(maze, rules, cells, paths);
                cells.pop();
            }
        }
    }
    let mut paths = Vec::new();
    for (index, &start) in maze.starts.iter().enumerate() {
        if maze.is_open(start) && !maze.starts[..index].contains(&start) {
            extend(maze, rules, &mut vec![start], &mut paths);
        }
    }
    paths
}

/// Any rules and frame, with a few ends that may be repeated, shared, on walls or outside.
fn small_case(seed: usize) -> (Maze, Rules) {
    let mut dice = Dice::new(seed);
    let rules = Rules { moves: dice.pick(&Moves::ALL), ..dice.rules() };
    let mut below = |bound| dice.below(bound);
    let frame = if below(4) == 0 { Frame::Walls } else { Frame::Plain };
    let cells = if rules.has_diagonals() && frame == Frame::Plain { 12 } else { 24 };
    let width = 1 + below(6);
    let (height, walls) = (cells / width - below(2), below(4));
    let grid = match frame {
        Frame::Walls => Grid::from_fn(2 * width + 1, 2 * height + 1, |at| {
            (at.x | at.y) % 2 == 1 && below(12) >= walls
        }),
        _ => Grid::from_fn(width, height, |_| below(8) >= walls),
    };
    let [starts, goals] = [(); 2].map(|()| {
        let count = 1 + below(2) * below(4);
        (0..count).map(|_| Point::new(below(width) + below(20) / 19, below(height))).collect()
    });
    (Maze { grid, starts, goals, frame, costs: None }, rules)
}
