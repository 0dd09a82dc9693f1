//! A maze as a rectangle of colours, scaled down if need be: what the terminal and the canvas show.

use mazeway_grid::{Frame, Grid, Maze, Point, raw::low_bits};

use crate::palette::Colour;

/// One colour for each square of `scale` × `scale` positions of a maze's grid.
#[derive(Clone)]
pub(crate) struct Tiles {
    pub(crate) width: u32,
    pub(crate) height: u32,
    pub(crate) scale: u32,
    /// Whether the even rows and columns are the thin walls between cells.
    pub(crate) thin_walls: bool,
    pub(crate) colours: Vec<Colour>,
}

impl Tiles {
    /// The walls and the plain floor of `grid`, which is the size of the maze's own.
    pub(crate) fn new(maze: &Maze, grid: &Grid, scale: u32) -> Self {
        let (width, height) = (grid.width().div_ceil(scale), grid.height().div_ceil(scale));
        let mut colours = Vec::with_capacity(width as usize * height as usize);
        if scale == 1 {
            for word in grid.bits().words() {
                let colour = |bit| if word >> bit & 1 == 1 { Colour::FLOOR } else { Colour::WALL };
                colours.extend((0..64.min(grid.bits().len() - colours.len())).map(colour));
            }
        } else {
            for y in 0..height {
                colours.extend(
                    (0..width).map(|x| block(grid, Point::new(x * scale, y * scale), scale)),
                );
            }
        }
        Self { width, height, scale, thin_walls: maze.frame == Frame::Walls && scale == 1, colours }
    }

    /// Tints the floor. `tint` is asked about each tile that holds a cell, by position and index.
    pub(crate) fn tint(&mut self, tint: impl Fn(Point, usize) -> Colour) {
        let (first, pitch) = if self.thin_walls { (1, 2) } else { (0, 1) };
        for y in (first..self.height).step_by(pitch) {
            for x in (first..self.width).step_by(pitch) {
                let index = self.index(Point::new(x, y));
                self.colours[index] = self.colours[index].tinted(tint(Point::new(x, y), index));
            }
        }
        if self.thin_walls {
            self.tint_passages();
        }
    }

    /// Every tile, in reading order.
    pub(crate) fn points(&self) -> impl Iterator<Item = Point> + use<> {
        let width = self.width;
        (0..self.height).flat_map(move |y| (0..width).map(move |x| Point::new(x, y)))
    }

    /// The first cell of a tile, which stands for them all.
    pub(crate) fn cell_in(&self, tile: Point, maze: &Maze) -> Point {
        maze.frame.to_cell(Point::new(tile.x * self.scale, tile.y * self.scale))
    }

    /// The tile that holds a position of the grid.
    #[inline]
    pub(crate) fn holding(&self, position: Point) -> Point {
        Point::new(position.x / self.scale, position.y / self.scale)
    }

    #[inline]
    pub(crate) fn index(&self, tile: Point) -> usize {
        tile.y as usize * self.width as usize + tile.x as usize
    }

    /// The colour of a tile. Outside the maze there is none.
    pub(crate) fn get(&self, tile: Point) -> Option<Colour> {
        (tile.x < self.width && tile.y < self.height).then(|| self.colours[self.index(tile)])
    }

    /// A passage takes the older tint of the two cells that it joins.
    fn tint_passages(&mut self) {
        for y in 1..self.height - 1 {
            for x in (1 + y % 2..self.width - 1).step_by(2) {
                let index = self.index(Point::new(x, y));
                let across = if y % 2 == 1 { 1 } else { self.width as usize };
                if self.colours[index] == Colour::FLOOR {
                    self.colours[index] =
                        self.colours[index - across].min(self.colours[index + across]);
                }
            }
        }
    }
}

/// The colour of a square of positions, by how many are walls.
fn block(grid: &Grid, first: Point, side: u32) -> Colour {
    let (right, bottom) = (grid.width().min(first.x + side), grid.height().min(first.y + side));
    let mut open = 0;
    for y in first.y..bottom {
        for x in (first.x..right).step_by(64) {
            let inside = grid.row_word(Point::new(x, y)) & low_bits((right - x) as usize);
            open += u64::from(inside.count_ones());
        }
    }
    let positions = u64::from(right - first.x) * u64::from(bottom - first.y);
    Colour::partly_walled(positions - open, positions)
}
