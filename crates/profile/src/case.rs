//! One case of an input, as data.

use mazeway_grid::Point;

use crate::{Symbol, WALL};

/// One case of an input. Its levels are stacked downwards.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Case {
    /// The number of columns.
    pub cols: u32,
    /// The number of rows on each level.
    pub rows: u32,
    /// The number of levels.
    pub levels: u32,
    /// The cells in reading order, without the markers.
    pub cells: Vec<Symbol>,
    /// The starts, whether markers, fields or nothing give them.
    pub starts: Vec<Point>,
    /// The goals, likewise.
    pub goals: Vec<Point>,
    /// The cells of `queries`.
    pub queries: Vec<Point>,
    /// The cells of `pairs`: a start, its goal, the next start, and so on.
    pub pairs: Vec<Point>,
    /// The `$name` fields, in order.
    pub numbers: Vec<i64>,
}

impl Case {
    /// The number of rows on all levels together.
    pub fn height(&self) -> u32 {
        self.rows * self.levels
    }

    /// A cell's index in [`Case::cells`].
    pub fn index(&self, cell: Point) -> usize {
        cell.y as usize * self.cols as usize + cell.x as usize
    }

    /// The cell at an index.
    pub fn point(&self, index: usize) -> Point {
        Point::new((index % self.cols as usize) as u32, (index / self.cols as usize) as u32)
    }

    /// Whether a cell is no wall.
    pub fn is_open(&self, cell: Point) -> bool {
        self.cells[self.index(cell)] != WALL
    }

    /// The cells that are open, or those that are not, in reading order.
    pub fn points_where(&self, is_open: bool) -> impl Iterator<Item = Point> {
        let cells = self.cells.iter().enumerate();
        cells.filter(move |&(_, &it)| (it != WALL) == is_open).map(|(index, _)| self.point(index))
    }
}
