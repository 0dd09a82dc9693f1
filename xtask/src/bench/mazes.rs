//! The mazes of the benchmarks, described as data.

use std::{fmt, sync::Mutex};

use baseline::Flat;
use mazeway_format::{RowStyle, write_rows};
use mazeway_generate::{Algorithm, Recipe};
use mazeway_grid::{Grid, Maze, Point, Rules};

/// The description of one maze, which [`Sample::maze`] generates on demand.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Sample {
    pub(super) family: Family,
    pub(super) width: u32,
    pub(super) height: u32,
    pub(super) seed: u64,
    /// Whether a wall goes round the maze, if it is of a seeded family.
    pub(super) border: bool,
    pub(super) ends: Ends,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Family {
    Open,
    /// This percentage of the cells are walls.
    Random(u8),
    Rooms,
    Caves,
    /// Random walls, and one that separates the left half from the right.
    Sealed,
    Kruskal,
    Backtracker,
    Prim,
    /// A backtracker's maze with half its dead ends opened.
    Braided,
    /// One corridor, down and up the columns.
    Serpentine,
    /// One corridor, to and fro along the rows.
    Switchback,
    /// One corridor, round and round to the middle.
    Spiral,
    /// One corridor, to and fro along the diagonals.
    Diagonal,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Ends {
    /// The family's own, as far apart as can be.
    Far,
    /// Well inside the maze, with the goal above the start.
    Inside,
    /// In the middle, a few cells apart.
    Close,
    /// With the start walled into a small room.
    ShutStart,
    /// With the goal walled into a small room.
    ShutGoal,
    /// Five starts on the left, and five goals on the right.
    Several,
}

impl Family {
    pub(super) const ALL: [Self; 14] = [
        Self::Open,
        Self::Random(20),
        Self::Random(35),
        Self::Rooms,
        Self::Caves,
        Self::Sealed,
        Self::Kruskal,
        Self::Backtracker,
        Self::Prim,
        Self::Braided,
        Self::Serpentine,
        Self::Switchback,
        Self::Spiral,
        Self::Diagonal,
    ];

    pub(super) fn square(self, side: u32) -> Sample {
        self.sized(side, side)
    }

    pub(super) fn sized(self, width: u32, height: u32) -> Sample {
        Sample { family: self, width, height, seed: 1, border: false, ends: Ends::Far }
    }
}

impl Sample {
    pub(super) fn cells(&self) -> u64 {
        u64::from(self.width) * u64::from(self.height)
    }

    pub(super) fn maze(self) -> Maze {
        // Many tables share mazes, which take longer to make than to solve.
        static CACHE: Mutex<Vec<(Sample, Maze)>> = Mutex::new(Vec::new());
        let mut cache = CACHE.lock().expect("no benchmark outlives a panic");
        let walls = Self { ends: Ends::Far, ..self };
        let at = cache.iter().position(|(sample, _)| *sample == walls).unwrap_or_else(|| {
            cache.push((walls, walls.generate()));
            cache.len() - 1
        });
        self.ends.place(cache[at].1.clone())
    }

    fn generate(self) -> Maze {
        let Self { width, height, seed, border, .. } = self;
        let seeded = |algorithm, density, braid| {
            let usual = Recipe::new(algorithm, width, height, seed);
            Recipe { border, density, braid, ..usual }.generate().expect("the size is a grid's")
        };
        let (right, bottom) = (width - 1, height - 1);
        let pattern = |is_open: &dyn Fn(u32, u32) -> bool| {
            Maze::corner_to_corner(Grid::from_fn(width, height, |at| is_open(at.x, at.y)))
        };
        let winding = |lane: u32, last_lane, along, end| {
            lane.is_multiple_of(2) || lane == last_lane || along == [end, 0][lane as usize / 2 % 2]
        };
        match self.family {
            Family::Open => Maze::corner_to_corner(Grid::open(width, height)),
            Family::Random(percent) => seeded(Algorithm::Random, Some(percent), 0),
            Family::Rooms => seeded(Algorithm::Rooms, None, 0),
            Family::Caves => seeded(Algorithm::Caves, None, 0),
            Family::Sealed => {
                let mut maze = seeded(Algorithm::Random, Some(20), 0);
                (0..height).for_each(|y| maze.grid.set_open(Point::new(width / 2, y), false));
                maze
            }
            Family::Kruskal => seeded(Algorithm::Kruskal, None, 0),
            Family::Backtracker => seeded(Algorithm::Backtracker, None, 0),
            Family::Prim => seeded(Algorithm::Prim, None, 0),
            Family::Braided => seeded(Algorithm::Backtracker, None, 50),
            Family::Serpentine => pattern(&|x, y| winding(x, right, y, bottom)),
            Family::Switchback => pattern(&|x, y| winding(y, bottom, x, right)),
            Family::Spiral => {
                let middle = (right.min(bottom) / 2) & !1;
                let rings = pattern(&|x, y| {
                    // Rings of floor and wall alternate, and each is broken near its top left.
                    let ring = x.min(y).min(right - x).min(bottom - y);
                    (ring % 2 == 0) != ((x, y) == (ring, ring + 1))
                });
                Maze { goals: vec![Point::new(middle, middle)], ..rings }
            }
            Family::Diagonal => pattern(&|x, y| {
                // The walls are two cells thick, so that no diagonal move squeezes through.
                let edges = [y == 0 || x == right, x == 0 || y == bottom];
                (x + y) % 4 < 2 || edges[(x + y) as usize / 4 % 2] || x + y + 2 >= right + bottom
            }),
        }
    }
}

impl Ends {
    fn place(self, mut maze: Maze) -> Maze {
        let (width, height) = (maze.width(), maze.height());
        let at = |across: u32, down: u32| Point::new(width * across / 100, height * down / 100);
        let (starts, goals) = match self {
            Self::Far => return maze,
            Self::ShutStart | Self::ShutGoal => {
                let end = if self == Self::ShutStart { maze.starts[0] } else { maze.goals[0] };
                let apart = |cell: Point| cell.x.abs_diff(end.x).max(cell.y.abs_diff(end.y));
                let is_open = |cell| maze.grid.is_open(cell) && apart(cell) != 16;
                maze.grid = Grid::from_fn(width, height, is_open);
                return maze;
            }
            Self::Inside => (vec![at(70, 80)], vec![at(25, 30)]),
            Self::Close => (vec![at(50, 50)], vec![Point::new(width / 2 + 12, height / 2 + 8)]),
            Self::Several => {
                let percentages = [(5, 50), (20, 10), (12, 90), (25, 70), (8, 30)];
                percentages.into_iter().map(|(x, y)| (at(x, y), at(100 - x, y + 3))).unzip()
            }
        };
        // Move each end to the next cell, in reading order, that the original start can reach.
        let reachable = mazeway_solve::reach(&maze, &Rules::FOUR);
        let next_reachable = |cell| {
            let later =
                (reachable.index(cell)..reachable.bits().len()).map(|index| reachable.point(index));
            { later }.find(|&cell| reachable.is_open(cell))
        };
        maze.starts = starts.into_iter().filter_map(next_reachable).collect();
        maze.goals = goals.into_iter().filter_map(next_reachable).collect();
        maze
    }
}

impl fmt::Display for Sample {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let word =
            |name: &dyn fmt::Debug| format!("{name:?}").to_lowercase().replace(['(', ')'], "");
        write!(f, "{} {}x{}", word(&self.family), self.width, self.height)?;
        if self.seed != 1 {
            write!(f, " seed{}", self.seed)?;
        }
        if self.border {
            write!(f, " bordered")?;
        }
        if self.ends != Ends::Far {
            write!(f, " {}", word(&self.ends))?;
        }
        Ok(())
    }
}

/// Pairs each row of a [`Bench::table`](super::Bench::table) with itself as its label.
pub(super) fn named<Row: Copy>(rows: impl IntoIterator<Item = Row>) -> Vec<(Row, Row)> {
    rows.into_iter().map(|row| (row, row)).collect()
}

/// A maze as text.
pub(super) fn text(maze: &Maze, style: &RowStyle) -> Vec<u8> {
    let mut text = Vec::new();
    write_rows(&mut text, maze, style).expect("a vector takes all that is written");
    text
}

/// Raw digits, with no markers.
pub(super) const DIGITS: RowStyle = RowStyle { start: "0", goal: "0", ..RowStyle::DIGITS };

/// A maze as the baseline holds it.
pub(super) fn flat(maze: &Maze) -> Flat {
    let text = text(maze, &DIGITS);
    Flat::read(&text[..], maze.width() as usize, text.len()).expect("a slice can be read")
}
