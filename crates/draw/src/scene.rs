//! A still drawing: a maze, its path, and the colouring of its floor.

use mazeway_grid::{Cost, Distances, Grid, Maze, Path, Point};

use crate::{palette::Colour, tiles::Tiles};

/// What a still drawing shows.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    /// The walls and the ends.
    pub maze: &'a Maze,
    /// The picture to draw over: an RGB colour for each cell, in reading order.
    pub picture: Option<&'a [[u8; 3]]>,
    /// A path through that maze, if there is one.
    pub path: Option<&'a Path>,
    /// What the colour of the floor shows.
    pub shading: Shading<'a>,
}

/// What the colour of the floor shows.
#[derive(Clone, Copy)]
pub enum Shading<'a> {
    /// Nothing: the floor is white.
    None,
    /// Which cells the start can reach: those that are open in this grid.
    Reach(&'a Grid),
    /// How far each cell is from the start, and the greatest such distance.
    Distance(&'a Distances, f64),
}

impl<'a> Scene<'a> {
    /// A maze and its path, on a plain floor.
    pub fn new(maze: &'a Maze, path: Option<&'a Path>) -> Self {
        Self { maze, picture: None, path, shading: Shading::None }
    }

    /// The tinted floor, between the walls of `grid`.
    pub(crate) fn tiles(&self, grid: &Grid) -> Tiles {
        let mut tiles = Tiles::new(self.maze, grid, 1);
        if !matches!(self.shading, Shading::None) {
            tiles.tint(|position, _| self.shading.of(self.maze.frame.to_cell(position)));
        }
        tiles
    }
}

impl<'a> Shading<'a> {
    /// Shading by these distances.
    pub fn by_distance(distances: &'a Distances) -> Self {
        Self::Distance(distances, distances.farthest().map_or(0.0, Cost::value))
    }

    #[inline]
    pub(crate) fn of(self, cell: Point) -> Colour {
        match self {
            Self::Reach(reach) if reach.is_open(cell) => Colour::VISITED,
            Self::None | Self::Reach(_) => Colour::FLOOR,
            Self::Distance(distances, farthest) => {
                // Real distances may be small, so scale them to whole numbers.
                let scale =
                    if matches!(distances, Distances::Small(_)) { 1.0 } else { 1e6 / farthest };
                let shade = |it: Cost| {
                    Colour::shade((it.value() * scale) as u32, (farthest * scale) as u32)
                };
                distances.get(cell).map_or(Colour::FLOOR, shade)
            }
        }
    }
}
