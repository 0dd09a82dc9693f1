//! Seeded cases and their plain answers, for the tests and for `cargo xtask differential`.
#![allow(dead_code, reason = "each program uses a part of this")]

use mazeway_generate::{Algorithm, Recipe, Solvable};
use mazeway_grid::{
    Corners, Direction, Event, Frame, Grid, Maze, Moves, Order, Point, Rules, Search,
};
use mazeway_solve::{Farthest, plain, trace};
use rand_pcg::{Pcg64Mcg, rand_core::Rng};

/// Sizes on both sides of every edge of a tile, a word, a vector and a word of a lattice.
const SIDES: [u32; 24] = [
    1, 2, 3, 4, 5, 7, 11, 12, 13, 20, 31, 32, 33, 63, 64, 65, 66, 96, 127, 128, 129, 130, 193, 257,
];

/// A seeded source of cases.
pub(crate) struct Dice(Pcg64Mcg);

impl Dice {
    pub(crate) fn new(seed: usize) -> Self {
        Self(Pcg64Mcg::new(2 * seed as u128 + 0x9e37_79b9_7f4a_7c15_0000_0001))
    }

    pub(crate) fn below(&mut self, bound: u32) -> u32 {
        self.0.next_u32() % bound
    }

    pub(crate) fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len() as u32) as usize]
    }

    pub(crate) fn rules(&mut self) -> Rules {
        let mut ways = Direction::ALL;
        (1..8).for_each(|last| ways.swap(last, self.below(last as u32 + 1) as usize));
        let moves = self.pick(&[Moves::Four, Moves::Eight]);
        Rules { moves, corners: Some(self.pick(&Corners::ALL)), order: Order::new(&ways).unwrap() }
    }

    /// A window on a generated maze, so that a lattice has any offset, with a few cells changed.
    pub(crate) fn maze(&mut self) -> Maze {
        let mut size = (self.pick(&SIDES), self.pick(&SIDES));
        // From 384 a side, the wave seeks a bound first.
        if self.below(100) == 0 {
            size = (size.0 + 384, size.1 + 384);
        }
        self.maze_of(size)
    }

    pub(crate) fn maze_of(&mut self, (width, height): (u32, u32)) -> Maze {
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

    /// Straight or stepped corridors side by side, joined at alternate ends: the engines take
    /// their own way through whatever repeats.
    fn corridors(&mut self, width: u32, height: u32) -> Grid {
        let (across, down) = self.pick(&[(1, 0), (0, 1), (1, 1), (1, 2)]);
        let (floor, wall) = (1 + self.below(3), 1 + self.below(2));
        Grid::from_fn(width, height, |Point { x, y }| {
            let (sideways, upright) = (down != 0, across != 0);
            let ends = [
                upright && y == 0 || sideways && x + 1 == width,
                upright && y + 1 == height || sideways && x == 0,
            ];
            let place = x * across + y * down;
            place % (floor + wall) < floor || ends[(place / (floor + wall) % 2) as usize]
        })
    }

    /// One or several of each end, now and then on a wall or outside.
    pub(crate) fn move_ends(&mut self, maze: &mut Maze) {
        let odd_ones = [Point::new(0, 0), Point::new(maze.grid.width(), 0)];
        let cells: Vec<_> = open_cells(maze).chain(odd_ones).collect();
        [maze.starts, maze.goals] =
            [(); 2].map(|()| (0..self.pick(&[1, 1, 1, 2, 5])).map(|_| self.pick(&cells)).collect());
    }
}

/// The cells within reach and the greatest distance, by the plain search.
pub(crate) fn plain_spread(maze: &Maze, rules: &Rules) -> (Grid, Farthest) {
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

/// The number of regions, by the plain search.
pub(crate) fn plain_regions(maze: &Maze, rules: &Rules) -> u64 {
    let mut unseen = Grid::open(maze.width(), maze.height());
    let floods = open_cells(maze).filter(|&cell| {
        let new = unseen.is_open(cell);
        let mark = |&at: &Point| (unseen.is_open(at), unseen.set_open(at, false)).0;
        plain::bfs([cell], |&at| maze.neighbours(at, rules), mark, |_| false, |_| {});
        new
    });
    floods.count() as u64
}

fn open_cells(maze: &Maze) -> impl Iterator<Item = Point> {
    let row = |y| (0..maze.width()).map(move |x| Point::new(x, y));
    (0..maze.height()).flat_map(row).filter(|&cell| maze.is_open(cell))
}
