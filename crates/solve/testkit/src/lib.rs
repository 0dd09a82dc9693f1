//! Seeded mazes and reference answers, for the tests and for `cargo xtask differential`.

pub mod puzzle;
mod route;
mod weighted;

use mazeway_generate::{Algorithm, Recipe, Solvable};
use mazeway_grid::{
    Corners, Direction, Event, Frame, Grid, Maze, Moves, Order, Point, Rules, Search,
};
use mazeway_solve::{Farthest, trace};
use rand_pcg::{Pcg64Mcg, rand_core::Rng};

pub use route::check_routes;
pub use weighted::{check_uniform_distances, check_weighted};

/// Side lengths on both sides of each boundary: of a thin grid, a tile, a word and a lattice word.
const SIDES: [u32; 24] = [
    1, 2, 3, 4, 5, 7, 11, 12, 13, 20, 31, 32, 33, 63, 64, 65, 66, 96, 127, 128, 129, 130, 193, 257,
];

/// A seeded generator of random test cases.
pub struct Dice(Pcg64Mcg);

impl Dice {
    /// The same seed always gives the same cases.
    pub fn new(seed: usize) -> Self {
        Self(Pcg64Mcg::new(2 * seed as u128 + 0x9e37_79b9_7f4a_7c15_0000_0001))
    }

    /// A number in `0..bound`.
    pub fn below(&mut self, bound: u32) -> u32 {
        self.0.next_u32() % bound
    }

    /// One of the choices.
    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len() as u32) as usize]
    }

    /// Four or eight moves, with any corner rule and direction order.
    pub fn rules(&mut self) -> Rules {
        let mut directions = Direction::ALL;
        (1..8).for_each(|last| directions.swap(last, self.below(last as u32 + 1) as usize));
        let moves = self.pick(&[Moves::Four, Moves::Eight]);
        Rules {
            moves,
            corners: Some(self.pick(&Corners::ALL)),
            order: Order::new(&directions).unwrap(),
        }
    }

    /// A maze of a random size.
    pub fn maze(&mut self) -> Maze {
        let mut size = (self.pick(&SIDES), self.pick(&SIDES));
        // From 384 a side, the wavefront looks for an upper bound first.
        if self.below(100) == 0 {
            size = (size.0 + 384, size.1 + 384);
        }
        self.maze_of(size)
    }

    /// A crop of a generated maze, so that a lattice has any alignment, with a few cells changed.
    pub fn maze_of(&mut self, (width, height): (u32, u32)) -> Maze {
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
        if self.below(12) == 0 {
            grid = self.corridors(width, height);
        }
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
        if self.below(5) != 0 {
            self.move_ends(&mut maze);
        }
        maze
    }

    /// Straight or stepped corridors side by side, joined at alternate ends: the engines have
    /// special code for periodic paths.
    fn corridors(&mut self, width: u32, height: u32) -> Grid {
        let (across, down) = self.pick(&[(1, 0), (0, 1), (1, 1), (1, 2)]);
        let (floor, wall) = (1 + self.below(3), 1 + self.below(2));
        Grid::from_fn(width, height, |Point { x, y }| {
            let (sideways, upright) = (down != 0, across != 0);
            let ends = [
                upright && y == 0 || sideways && x + 1 == width,
                upright && y + 1 == height || sideways && x == 0,
            ];
            let phase = x * across + y * down;
            phase % (floor + wall) < floor || ends[(phase / (floor + wall) % 2) as usize]
        })
    }

    /// Chooses new starts and goals, one or several of each, sometimes on a wall or outside.
    pub fn move_ends(&mut self, maze: &mut Maze) {
        let edge_cases = [Point::new(0, 0), Point::new(maze.grid.width(), 0)];
        let cells: Vec<_> = open_cells(maze).chain(edge_cases).collect();
        [maze.starts, maze.goals] =
            [(); 2].map(|()| (0..self.pick(&[1, 1, 1, 2, 5])).map(|_| self.pick(&cells)).collect());
    }
}

/// The cells within reach and the greatest distance, by the textbook search.
pub fn reference_reach(maze: &Maze, rules: &Rules) -> (Grid, Farthest) {
    let (mut reached, mut distance) = (Grid::walled(maze.width(), maze.height()), 0);
    trace(&Maze { goals: Vec::new(), ..maze.clone() }, rules, Search::Bfs, |event| {
        if let Event::Visit { node, depth } = event {
            reached.set_open(node, true);
            distance = depth as u64;
        }
    });
    let unreached = open_cells(maze).count() as u64 - reached.open_count();
    (reached, Farthest { distance, unreached })
}

/// [`reference_reach`] in the maze's underlying grid: the positions reached and the distance.
pub fn reference_flood_fill(maze: &Maze, rules: &Rules) -> (Grid, u64) {
    let starts = maze.open_positions(&maze.starts).collect();
    let underlying = Maze { frame: Frame::Plain, starts, ..maze.clone() };
    let (reached, farthest) = reference_reach(&underlying, &maze.frame.grid_rules(rules));
    (reached, farthest.distance)
}

/// The number of connected components, by a simple flood fill of each.
pub fn reference_components(maze: &Maze, rules: &Rules) -> u64 {
    let (mut unvisited, mut count) = (Grid::open(maze.width(), maze.height()), 0);
    for first in open_cells(maze) {
        count += u64::from(unvisited.is_open(first));
        let mut stack = vec![first];
        while let Some(cell) = stack.pop() {
            if unvisited.is_open(cell) {
                unvisited.set_open(cell, false);
                stack.extend(maze.neighbours(cell, rules));
            }
        }
    }
    count
}

fn open_cells(maze: &Maze) -> impl Iterator<Item = Point> {
    let row = |y| (0..maze.width()).map(move |x| Point::new(x, y));
    (0..maze.height()).flat_map(row).filter(|&cell| maze.is_open(cell))
}
