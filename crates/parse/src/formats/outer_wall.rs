//! Checks that a maze with blank floor is alone: blanks also lie round a maze, and between it and
//! whatever else the file holds.

use mazeway_grid::{Grid, Maze, Point};

use crate::ends::flood_fill;

/// How far from the edge of the grid an outer wall is looked for.
const MAX_MARGIN: u32 = 16;
/// The most gaps that an outer wall has.
const MAX_GAPS: usize = 4;

/// A straight line of cells.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    grid: &'a Grid,
    is_row: bool,
    /// Which row or column it is in, and the first and last cell along that.
    at: u32,
    range: [u32; 2],
}

impl<'a> Line<'a> {
    /// A whole row or column.
    pub(super) fn new(grid: &'a Grid, is_row: bool, at: u32) -> Self {
        Self { grid, is_row, at, range: [0, if is_row { grid.width() } else { grid.height() } - 1] }
    }

    fn cells(self) -> impl DoubleEndedIterator<Item = Point> + Clone {
        let point =
            move |n| if self.is_row { Point::new(n, self.at) } else { Point::new(self.at, n) };
        (self.range[0]..=self.range[1]).map(point)
    }

    fn open(self) -> impl DoubleEndedIterator<Item = bool> + Clone {
        self.cells().map(move |cell| self.grid.is_open(cell))
    }

    fn wall_share(self) -> f64 {
        self.open().filter(|open| !open).count() as f64
            / f64::from(self.range[1] - self.range[0] + 1)
    }

    pub(super) fn has_wall(self) -> bool {
        self.open().any(|open| !open)
    }

    /// The first cell of each run of floor.
    pub(super) fn gaps(self) -> impl Iterator<Item = Point> {
        let mut was_open = false;
        self.cells().filter(move |&cell| {
            !std::mem::replace(&mut was_open, self.grid.is_open(cell)) && was_open
        })
    }

    /// Whether it could be one side of an outer wall.
    pub(super) fn is_wall(self) -> bool {
        let ends_in_wall = [self.open().next(), self.open().next_back()] == [Some(false); 2];
        self.wall_share() >= if ends_in_wall { 0.5 } else { 0.75 }
    }
}

/// Whether a blank row or column lies between the far side of one maze and more walls.
pub(super) fn has_second_part(maze: &Maze) -> bool {
    let grid = &maze.grid;
    let is_cut = |is_row: bool, count: u32| {
        let line = |at| Line::new(grid, is_row, at);
        // The first maze may be the smaller, so its sides end where its first line does.
        let last = line(0).range[1] - line(0).open().rev().take_while(|&open| open).count() as u32;
        let is_side = |at| Line { range: [0, last], ..line(at) }.is_wall();
        let has_marker = |at| {
            maze.starts
                .iter()
                .chain(&maze.goals)
                .any(|end| at == if is_row { end.y } else { end.x })
        };
        let blank = (3..count.saturating_sub(3))
            .find(|&at| !line(at).has_wall())
            .filter(|&at| last > 1 && !has_marker(at));
        blank.is_some_and(|at| {
            is_side(0) && is_side(at - 1) && (at..count).any(|at| line(at).has_wall())
        })
    };
    !grid.is_open(Point::new(0, 0)) && (is_cut(true, grid.height()) || is_cut(false, grid.width()))
}

/// Whether the space outside the outer wall matters: it joins two gaps, so that a path could go
/// round the maze, or it holds a marker that is not the only end at a gap.
pub(super) fn has_route_outside(maze: &Maze) -> bool {
    let grid = &maze.grid;
    let Some([top, bottom, left, right]) = outer_wall(grid) else { return false };
    let is_inside = |cell: Point| {
        (left.at..=right.at).contains(&cell.x) && (top.at..=bottom.at).contains(&cell.y)
    };
    let mut outside =
        Grid::from_fn(grid.width(), grid.height(), |cell| grid.is_open(cell) && !is_inside(cell));
    let beyond = |side: Line, step: i32| {
        let moved = move |n: u32| n.wrapping_add_signed(step);
        side.gaps()
            .map(
                move |Point { x, y }| {
                    if side.is_row { Point::new(x, moved(y)) } else { Point::new(moved(x), y) }
                },
            )
            .collect::<Vec<_>>()
    };
    let gaps = [beyond(top, -1), beyond(bottom, 1), beyond(left, -1), beyond(right, 1)].concat();
    let edges = [(true, 0), (true, grid.height() - 1), (false, 0), (false, grid.width() - 1)];
    let seeds: Vec<_> =
        edges.into_iter().flat_map(|(is_row, at)| Line::new(&outside, is_row, at).gaps()).collect();
    let unvisited = |outside: &Grid| {
        [&gaps, &maze.starts, &maze.goals]
            .map(|cells| cells.iter().filter(|&&cell| outside.is_open(cell)).count())
    };
    let is_marked_inside =
        [&maze.starts, &maze.goals].map(|end| end.iter().copied().any(is_inside));
    seeds.into_iter().any(|seed| {
        if !outside.is_open(seed) {
            return false;
        }
        let before = unvisited(&outside);
        flood_fill(&mut outside, seed);
        let after = unvisited(&outside);
        let (gaps, ends) = (before[0] - after[0], [before[1] > after[1], before[2] > after[2]]);
        let is_stray =
            |end: usize| ends[end] && (gaps == 0 || ends[1 - end] || is_marked_inside[end]);
        gaps > 1 || is_stray(0) || is_stray(1)
    })
}

/// The top, bottom, left and right sides of an outer wall that has cells outside it.
fn outer_wall(grid: &Grid) -> Option<[Line<'_>; 4]> {
    let sides = |is_row: bool, range: [u32; 2]| {
        let count = if is_row { grid.height() } else { grid.width() };
        let line = |at| Line { grid, is_row, at, range };
        let is_side = |&at: &u32| line(at).wall_share() > 0.5;
        let first = (0..count.min(MAX_MARGIN)).find(is_side)?;
        let last = (count.saturating_sub(MAX_MARGIN)..count).rfind(is_side)?;
        (last > first + 1).then_some([first, last])
    };
    let (last_x, last_y) = (grid.width() - 1, grid.height() - 1);
    let rows = sides(true, [0, last_x])?;
    let columns = sides(false, rows)?;
    let [top, bottom] = rows.map(|at| Line { grid, is_row: true, at, range: columns });
    let [left, right] = columns.map(|at| Line { grid, is_row: false, at, range: rows });
    let margins = [
        (true, 0..top.at),
        (true, bottom.at + 1..last_y + 1),
        (false, 0..left.at),
        (false, right.at + 1..last_x + 1),
    ];
    let has_wall = |(is_row, lines): &&(bool, std::ops::Range<u32>)| {
        lines.clone().any(|at| Line::new(grid, *is_row, at).has_wall())
    };
    let walls = [top, bottom, left, right];
    // Neither a solid block nor the inner ring of a maze with no border is an outer wall.
    let is_outer = margins.iter().any(|(_, lines)| !lines.is_empty())
        && margins.iter().filter(has_wall).count() < 2
        && walls.iter().flat_map(|side| side.gaps()).count() <= MAX_GAPS
        && (top.at + 1..bottom.at).any(|at| Line { at, ..top }.gaps().next().is_some());
    is_outer.then_some(walls)
}
