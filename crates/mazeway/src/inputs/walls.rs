//! Draws the walls and the ends of a case.

use mazeway_generate::{Algorithm, Recipe, Solvable};
use mazeway_grid::{Distances, Grid, Maze, Point, Rules};
use mazeway_profile::{BlockedEnds, Case, Enclosure, WALL};

use super::{
    InputMaker,
    random::Random,
    ranges::{EndSource, Range},
};

/// How walls are laid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pattern {
    AllFloor,
    AllWall,
    /// Each cell is a wall with this percentage.
    Scattered(u8),
    /// A few scattered walls, and a straight wall from side to side that may have a gap.
    Divided,
    /// An algorithm, and the percentage of dead ends that become loops.
    Built(Algorithm, u8),
    /// One corridor through every other row: the longest path there can be.
    Serpentine,
    /// The most regions there can be.
    Checkered,
}

impl Pattern {
    pub(super) fn any(random: &mut Random) -> Self {
        match random.below(22) {
            0 => Self::AllFloor,
            1 | 9 | 10 => Self::Divided,
            2 => Self::AllWall,
            3 => random.pick(&[Self::Serpentine, Self::Checkered]),
            4..=8 => Self::Built(random.pick(&Algorithm::ALL), random.pick(&[0, 30, 100])),
            _ => Self::Scattered(random.pick(&[10, 15, 20, 25, 30, 35, 40, 50, 65])),
        }
    }

    fn grid(self, width: u32, height: u32, random: &mut Random) -> Grid {
        match self {
            Self::AllFloor => Grid::open(width, height),
            Self::AllWall => Grid::walled(width, height),
            Self::Scattered(percent) => Grid::from_fn(width, height, |_| !random.chance(percent)),
            Self::Divided => {
                let [line, gap] =
                    [(); 2].map(|()| [width, height].map(|it| random.below(it as usize) as u32));
                let (axis, has_gap) = (random.below(2), random.chance(50));
                Grid::from_fn(width, height, |Point { x, y }| match [x, y][axis] == line[axis] {
                    true => has_gap && [y, x][axis] == gap[1 - axis],
                    false => !random.chance(8),
                })
            }
            Self::Built(algorithm, braid) => {
                let recipe = Recipe::new(algorithm, width, height, random.seed());
                let recipe = Recipe { braid, border: false, solvable: Solvable::Maybe, ..recipe };
                recipe.generate().expect("the size is within the limits").grid
            }
            Self::Serpentine => Grid::from_fn(width, height, |Point { x, y }| {
                y % 2 == 0 || x == if y % 4 == 1 { width - 1 } else { 0 }
            }),
            Self::Checkered => Grid::from_fn(width, height, |Point { x, y }| (x + y) % 2 == 0),
        }
    }
}

impl InputMaker {
    /// A case of walls and plain floor, with its ends. It has walls even if the problem has none,
    /// since they also shape its costs. With `far_ends`, the goal is as far away as it can be.
    pub(super) fn draw_walls(
        &self,
        size: [u32; 3],
        pattern: Pattern,
        far_ends: bool,
        random: &mut Random,
    ) -> Case {
        let margin = 2 * self.margin(size[0], size[1]);
        let level = |_| pattern.grid(size[0] - margin, size[1] - margin, random);
        let mut case = self.frame(size, &Vec::from_iter((0..size[2]).map(level)));
        self.draw_ends(&mut case, far_ends, random);
        case
    }

    /// A case with no ends, which has these grids as its levels, each inside any outer wall.
    pub(super) fn frame<'a>(
        &self,
        [cols, rows, levels]: [u32; 3],
        grids: impl IntoIterator<Item = &'a Grid>,
    ) -> Case {
        let (margin, mut cells) = (self.margin(cols, rows), Vec::new());
        for grid in grids {
            for y in (0..rows).map(|y| y.wrapping_sub(margin)) {
                let is_open = |x: u32| grid.is_open(Point::new(x.wrapping_sub(margin), y));
                cells.extend((0..cols).map(|x| if is_open(x) { 0 } else { WALL }));
            }
        }
        Case { cols, rows, levels, cells, ..Case::default() }
    }

    /// The thickness of the outer wall: 1 if there is one, and room for it.
    pub(super) fn margin(&self, cols: u32, rows: u32) -> u32 {
        u32::from(self.has_outer_wall() && cols.min(rows) > 2)
    }

    pub(super) fn has_outer_wall(&self) -> bool {
        matches!(self.limits().enclosure, Some(Enclosure::OuterWall | Enclosure::OneExit))
            && self.alphabet().wall.is_some()
    }

    fn draw_ends(&self, case: &mut Case, far_ends: bool, random: &mut Random) {
        let mut free: Vec<_> = case.points_where(true).collect();
        let [starts, goals] = self.ranges.ends.each_ref().map(|source| match source {
            EndSource::Written(range) => {
                let count = count_of_ends(*range, free.len(), far_ends, random);
                let end = |_| random.take(&mut free).unwrap_or_else(|| self.any_cell(case, random));
                (0..count).map(end).collect()
            }
            _ => source.unwritten(case).unwrap_or_default(),
        });
        (case.starts, case.goals) = (starts, goals);
        let is_written = |end: usize| matches!(self.ranges.ends[end], EndSource::Written(_));
        if is_written(1) && !case.starts.is_empty() && !case.goals.is_empty() {
            if far_ends || random.chance(15) {
                case.goals[0] = farthest(case);
            } else if random.chance(10) && self.allows_equal_ends() {
                case.goals[0] = case.starts[0];
            }
        }
        let blocked = self.limits().blocked_ends.filter(|_| !far_ends && random.chance(25));
        let may_block = [blocked == Some(BlockedEnds::Both), blocked.is_some()];
        for (ends, may_block) in
            [case.starts.clone(), case.goals.clone()].into_iter().zip(may_block)
        {
            let symbol = if may_block && random.chance(60) { WALL } else { 0 };
            for end in ends {
                let index = case.index(end);
                case.cells[index] = symbol;
            }
        }
    }

    pub(super) fn allows_equal_ends(&self) -> bool {
        let alphabet = self.alphabet();
        !self.limits().distinct_ends && (alphabet.start.is_none() || alphabet.goal.is_none())
    }

    /// Any cell, wall or not, that is not part of an outer wall.
    pub(super) fn any_cell(&self, case: &Case, random: &mut Random) -> Point {
        let margin = i64::from(self.margin(case.cols, case.rows));
        let mut along = |side: u32| random.between(margin, i64::from(side) - 1 - margin) as u32;
        let (x, y) = (along(case.cols), along(case.rows));
        Point::new(x, y + random.below(case.levels as usize) as u32 * case.rows)
    }
}

/// Mostly a few, and sometimes as many as there is room for.
fn count_of_ends(range: Range, room: usize, is_least: bool, random: &mut Random) -> i64 {
    range.clamp(match random.below(10) {
        _ if is_least => 1,
        0 => 0,
        1 => room as i64,
        2..=4 => random.near(1, room as i64),
        _ => random.between(1, 3.min(room as i64)),
    })
}

/// The number of steps from the starts to each cell, as if the levels were one grid.
pub(super) fn distances(case: &Case, starts: &[Point]) -> Distances {
    let mut grid = Grid::from_fn(case.cols, case.height(), |cell| case.is_open(cell));
    starts.iter().for_each(|&start| grid.set_open(start, true));
    let maze = Maze { starts: starts.to_vec(), ..Maze::without_ends(grid) };
    mazeway_solve::distances(&maze, &Rules::FOUR)
}

fn farthest(case: &Case) -> Point {
    let distances = distances(case, &case.starts);
    let most = distances.farthest();
    let found = case.points_where(true).find(|&cell| distances.get(cell) == most);
    found.filter(|cell| !case.starts.contains(cell)).unwrap_or(case.goals[0])
}

/// Makes the walls the outline of a few overlapping rectangles.
pub(super) fn draw_ring(case: &mut Case, random: &mut Random) {
    let (width, height) = (case.cols, case.height());
    let mut inside = Grid::walled(width, height);
    let mut span = |side: u32, through: Option<u32>| {
        let last = i64::from(side) - 2;
        let through = through.map_or_else(|| random.between(1, last), i64::from);
        (random.between(1, through) as u32, random.between(through, last) as u32)
    };
    let mut corner: Option<Point> = None;
    for index in 0..1 + width.min(height) / 6 {
        let (left, right) = span(width, corner.map(|it| it.x));
        let (top, bottom) = span(height, corner.map(|it| it.y));
        let cells = (top..=bottom).flat_map(|y| (left..=right).map(move |x| Point::new(x, y)));
        cells
            .filter(|cell| cell.x < width && cell.y < height)
            .for_each(|it| inside.set_open(it, true));
        corner = Some([Point::new(left, bottom), Point::new(right, top)][index as usize % 2]);
    }
    for cell in inside.points() {
        let touches =
            mazeway_grid::Direction::ALL.iter().any(|&way| inside.is_open(cell.step(way)));
        case.cells[inside.index(cell)] = if touches && !inside.is_open(cell) { WALL } else { 0 };
    }
}
