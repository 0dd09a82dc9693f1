//! How far each cell of a maze is from the starts.

use crate::Point;

/// The fewest moves from a start to each cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Distances {
    width: u32,
    /// In reading order: one more than the distance, or 0 for a cell out of reach.
    ranks: Vec<u32>,
    farthest: u32,
}

impl Distances {
    /// Distances from *ranks* in reading order: 1 for a start, 2 for a cell that is one move from
    /// it, and so on, with 0 for a cell out of reach.
    pub fn from_ranks(width: u32, ranks: Vec<u32>) -> Self {
        let farthest = ranks.iter().copied().fold(1, u32::max) - 1;
        Self { width, ranks, farthest }
    }

    /// The distance to a cell, unless it is out of reach, a wall or outside the maze.
    #[inline]
    pub fn get(&self, cell: Point) -> Option<u32> {
        let index = cell.y as usize * self.width as usize + cell.x as usize;
        self.ranks.get(index).filter(|_| cell.x < self.width)?.checked_sub(1)
    }

    /// The greatest distance to a cell within reach.
    #[inline]
    pub fn farthest(&self) -> u32 {
        self.farthest
    }
}
