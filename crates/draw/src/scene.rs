//! A still picture: a maze, its path, and a tint for its floor.

use std::io::{self, Write};

use mazeway_grid::{Distances, Grid, Maze, Path, Point};

use crate::{
    paint::Paint,
    picture, png, svg,
    terminal::{self, Window},
    tiles::Tiles,
};

/// What a still picture shows.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    /// The walls and the ends.
    pub maze: &'a Maze,
    /// The picture file that the maze came from, to draw over.
    pub picture: Option<&'a [u8]>,
    /// A path through that maze, if there is one.
    pub path: Option<&'a Path>,
    /// What the colour of the floor says.
    pub tint: Tint<'a>,
}

/// What the colour of the floor says.
#[derive(Clone, Copy)]
pub enum Tint<'a> {
    /// Nothing.
    None,
    /// Which cells the start can reach: those that are open in this grid.
    Reach(&'a Grid),
    /// How far each cell is from the start.
    Distance(&'a Distances),
}

impl<'a> Scene<'a> {
    /// A maze and its path, on a bare floor.
    pub fn new(maze: &'a Maze, path: Option<&'a Path>) -> Self {
        Self { maze, picture: None, path, tint: Tint::None }
    }

    /// The lines that show the scene in a terminal, unless it is too large for the window.
    pub fn lines(&self, window: Window) -> Option<Vec<String>> {
        window.fits(self.maze).then(|| {
            let tiles = self.tiles(&picture::visible_walls(self.maze, self.picture));
            terminal::lines(tiles, self.maze, self.path, 1.0, window)
        })
    }

    /// Writes the scene as an SVG file.
    pub fn write_svg(&self, out: impl Write) -> io::Result<()> {
        svg::write(self, out)
    }

    /// Writes the scene as a PNG file, with at least a pixel for each cell.
    pub fn write_png(&self, out: impl Write) -> io::Result<()> {
        png::write(self, out)
    }

    /// The tinted floor, between the walls of `grid`.
    pub(crate) fn tiles(&self, grid: &Grid) -> Tiles {
        let mut tiles = Tiles::new(self.maze, grid, 1);
        if !matches!(self.tint, Tint::None) {
            tiles.tint(|place, _| self.tint.of(self.maze.frame.to_cell(place)));
        }
        tiles
    }
}

impl Tint<'_> {
    #[inline]
    pub(crate) fn of(self, cell: Point) -> Paint {
        match self {
            Self::Reach(reach) if reach.is_open(cell) => Paint::VISITED,
            Self::None | Self::Reach(_) => Paint::FLOOR,
            Self::Distance(distances) => {
                let shade = |distance| Paint::shade(distance, distances.farthest());
                distances.get(cell).map_or(Paint::FLOOR, shade)
            }
        }
    }
}
