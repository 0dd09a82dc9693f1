//! The fast engines against the plain search, and the plain search against another crate's.

use std::collections::HashSet;

use mazeway_generate::{Algorithm, Recipe, Solvable};
use mazeway_grid::{
    Corners, Direction, Event, Frame, Grid, Maze, Moves, Order, Point, Rules, Search,
};
use mazeway_solve::engine::{Engine, levels};
use mazeway_solve::{Farthest, farthest, path, plain, reach, reachable, regions, trace};
use rand_pcg::{Pcg64Mcg, rand_core::Rng};

/// Sizes on both sides of every edge of a tile, a word, a vector and a word of a lattice.
const SIDES: [u32; 24] = [
    1, 2, 3, 4, 5, 7, 11, 12, 13, 20, 31, 32, 33, 63, 64, 65, 66, 96, 127, 128, 129, 130, 193, 257,
];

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
fn reach_and_distance_are_those_of_the_plain_search() {
    for (seed, maze, rules) in cases(600) {
        let (mut reached, mut distance) = (Grid::walled(maze.width(), maze.height()), 0);
        trace(&Maze { goals: Vec::new(), ..maze.clone() }, &rules, Search::Bfs, |event| {
            if let Event::Visit { node, depth } = event {
                reached.set_open(node, true);
                distance = depth as u64;
            }
        });
        let unreached = open_cells(&maze).count() as u64 - reached.open_count();
        assert_eq!(reach(&maze, &rules), reached, "seed {seed}");
        assert_eq!(farthest(&maze, &rules), Farthest { distance, unreached }, "seed {seed}");
    }
}

#[test]
fn regions_are_those_of_the_plain_search() {
    for (seed, maze, rules) in cases(400) {
        let mut seen = HashSet::new();
        let floods = open_cells(&maze).filter(|&cell| {
            let (before, next) = (seen.len(), |&at: &Point| maze.neighbours(at, &rules));
            plain::bfs([cell], next, |&at| seen.insert(at), |_| false, |_| {});
            seen.len() > before
        });
        assert_eq!(regions(&maze, &rules), floods.count() as u64, "seed {seed}");
    }
}

#[test]
fn lengths_agree_with_the_pathfinding_crate() {
    for (seed, maze, rules) in cases(300).filter(|case| case.1.frame == Frame::Plain) {
        // The move rules are spelt out again here, so that they are checked too.
        let walls_allowed = [2, 1, 0][rules.corners as usize];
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

fn open_cells(maze: &Maze) -> impl Iterator<Item = Point> {
    let row = |y| (0..maze.width()).map(move |x| Point::new(x, y));
    (0..maze.height()).flat_map(row).filter(|&cell| maze.is_open(cell))
}

fn cases(count: usize) -> impl Iterator<Item = (usize, Maze, Rules)> {
    (0..count).map(|seed| {
        let mut dice = Dice::new(seed);
        (seed, dice.maze(), dice.rules())
    })
}

struct Dice(Pcg64Mcg);

impl Dice {
    fn new(seed: usize) -> Self {
        Self(Pcg64Mcg::new(2 * seed as u128 + 0x9e37_79b9_7f4a_7c15_0000_0001))
    }

    fn below(&mut self, bound: u32) -> u32 {
        self.0.next_u32() % bound
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len() as u32) as usize]
    }

    fn rules(&mut self) -> Rules {
        let mut ways = Direction::ALL;
        (1..8).for_each(|last| ways.swap(last, self.below(last as u32 + 1) as usize));
        let moves = self.pick(&[Moves::Four, Moves::Eight]);
        Rules { moves, corners: self.pick(&Corners::ALL), order: Order::new(&ways).unwrap() }
    }

    /// A window on a generated maze, so that a lattice has any offset, with a few cells changed.
    fn maze(&mut self) -> Maze {
        let (width, height) = (self.pick(&SIDES), self.pick(&SIDES));
        let algorithm = self.pick(&[&Algorithm::ALL[..], &[Algorithm::Random; 4]].concat());
        let recipe = Recipe {
            border: false,
            braid: self.pick(&[0, 30, 100]),
            density: (algorithm == Algorithm::Random).then(|| self.pick(&[0, 5, 20, 35, 42, 58])),
            solvable: Solvable::Maybe,
            ..Recipe::new(algorithm, width + 1, height + 1, self.0.next_u64())
        };
        let (whole, left, top) = (recipe.generate().unwrap().grid, self.below(2), self.below(2));
        let mut grid =
            Grid::from_fn(width, height, |at| whole.is_open(Point::new(at.x + left, at.y + top)));
        for _ in 0..self.pick(&[0, 0, 1, 8]) {
            grid.set_open(Point::new(self.below(width), self.below(height)), self.below(3) == 0);
        }
        let mut maze = Maze::corner_to_corner(grid);
        if width % 2 + height % 2 == 2 && width.min(height) > 1 && self.below(3) == 0 {
            maze.frame = Frame::Walls;
            maze.grid = Grid::from_fn(width, height, |at| match at.x % 2 + at.y % 2 {
                1 => self.below(10) < 6,
                odd_coordinates => odd_coordinates == 2,
            });
        }
        let cells: Vec<_> =
            open_cells(&maze).chain([Point::new(0, 0), Point::new(width, 0)]).collect();
        if self.below(5) != 0 {
            [maze.starts, maze.goals] = [(); 2]
                .map(|()| (0..self.pick(&[1, 1, 1, 2, 5])).map(|_| self.pick(&cells)).collect());
        }
        maze
    }
}
