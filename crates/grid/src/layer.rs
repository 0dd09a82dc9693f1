//! A value for each cell of a maze.

use crate::Point;

/// One value a cell, in reading order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layer<T> {
    width: u32,
    values: Vec<T>,
}

/// The symbol that each cell was written as. Puzzle rules give symbols their meanings.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symbols {
    /// For each cell, the index of its symbol in the legend.
    pub cells: Layer<u32>,
    /// Each distinct symbol once. A number has its plainest spelling, so `1.0` is `1`.
    pub legend: Vec<String>,
}

impl<T> Layer<T> {
    /// A layer of these values, cut into rows of `width`.
    ///
    /// # Panics
    /// Unless the values fill a whole number of rows.
    pub fn new(width: u32, values: Vec<T>) -> Self {
        assert!(width > 0 && values.len().is_multiple_of(width as usize), "rows must be whole");
        Self { width, values }
    }

    /// A layer whose values `value` gives. It is asked in reading order.
    pub fn from_fn(width: u32, height: u32, value: impl FnMut(Point) -> T) -> Self {
        let cells = (0..height).flat_map(|y| (0..width).map(move |x| Point::new(x, y)));
        Self::new(width, cells.map(value).collect())
    }

    /// The number of columns.
    #[inline]
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The number of rows.
    #[inline]
    pub fn height(&self) -> u32 {
        (self.values.len() / self.width as usize) as u32
    }

    /// Every value, in reading order.
    #[inline]
    pub fn values(&self) -> &[T] {
        &self.values
    }

    /// Every value, in reading order, to change.
    #[inline]
    pub fn values_mut(&mut self) -> &mut [T] {
        &mut self.values
    }

    /// Every value, in reading order, without the layer.
    pub fn into_values(self) -> Vec<T> {
        self.values
    }

    /// The value of a cell, unless it is outside the layer.
    #[inline]
    pub fn get(&self, cell: Point) -> Option<&T> {
        let index = (cell.y as usize).checked_mul(self.width as usize)?;
        self.values.get(index.checked_add(cell.x as usize)?).filter(|_| cell.x < self.width)
    }

    /// A layer of the same size, with `convert` applied to each value.
    pub fn map<U>(&self, convert: impl FnMut(&T) -> U) -> Layer<U> {
        Layer { width: self.width, values: self.values.iter().map(convert).collect() }
    }
}

impl Symbols {
    /// The symbol of a cell, unless it is outside the maze.
    pub fn get(&self, cell: Point) -> Option<&str> {
        self.cells.get(cell).map(|&index| &*self.legend[index as usize])
    }
}
