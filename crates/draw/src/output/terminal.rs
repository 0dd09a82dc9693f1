//! Tiles as lines of text.
//!
//! A character is about twice as tall as it is wide. So a square tile is two characters, or, in a
//! maze too large for that, half of one. Every character that is coloured sets its background too,
//! so the terminal's own does not matter.

use std::fmt::Write;

use anstyle::{Ansi256Color, Style};
use mazeway_grid::{Direction, Maze, Path, Point};

use crate::{palette::Colour, picture, scene::Scene, tiles::Tiles};

/// The part of a terminal that a maze may fill.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Window {
    /// Its width in characters.
    pub columns: u16,
    /// Its height in lines.
    pub rows: u16,
    /// Whether to use colour. Without it, the lines hold no escape codes.
    pub colour: bool,
}

impl Window {
    /// Whether every cell of the maze can be shown.
    pub fn fits(self, maze: &Maze) -> bool {
        self.scale_for(maze) == 1
    }

    /// The smallest side of a tile, in grid positions, at which the maze fits.
    pub(crate) fn scale_for(self, maze: &Maze) -> u32 {
        let (columns, rows) = (u32::from(self.columns), u32::from(self.rows));
        let (across, down) = if self.colour { (columns, 2 * rows) } else { (columns / 2, rows) };
        maze.grid.width().div_ceil(across.max(1)).max(maze.grid.height().div_ceil(down.max(1)))
    }
}

impl Scene<'_> {
    /// The lines that show the scene in a terminal, unless it is too large for the window.
    pub fn lines(&self, window: Window) -> Option<Vec<String>> {
        window.fits(self.maze).then(|| {
            let tiles = self.tiles(&picture::visible_walls(self.maze, self.picture));
            lines(tiles, self.maze, self.path, 1.0, window)
        })
    }
}

/// Shows the tiles, with the maze's ends and the first `fraction` of the path.
pub(crate) fn lines(
    mut tiles: Tiles,
    maze: &Maze,
    path: Option<&Path>,
    fraction: f64,
    window: Window,
) -> Vec<String> {
    let mut arrows = vec![' '; tiles.colours.len()];
    if let Some(path) = path {
        let pitch = maze.frame.pitch() as usize;
        let moves = path.moves().take((path.steps() as f64 * fraction) as usize);
        let mut position = maze.frame.to_grid(path.start());
        for direction in moves.flat_map(|direction| std::iter::repeat_n(direction, pitch)) {
            let index = tiles.index(tiles.holding(position));
            (tiles.colours[index], arrows[index]) = (Colour::PATH, ARROWS[direction as usize]);
            position = position.step(direction);
        }
    }
    for (ends, colour) in [(&maze.starts, Colour::START), (&maze.goals, Colour::GOAL)] {
        for &end in ends.iter().filter(|&&end| maze.contains(end)) {
            let index = tiles.index(tiles.holding(maze.frame.to_grid(end)));
            tiles.colours[index] = colour;
        }
    }
    let fits_full_size =
        2 * tiles.width <= window.columns.into() && tiles.height <= window.rows.into();
    if window.colour && (!fits_full_size || tiles.scale > 1) {
        (0..tiles.height).step_by(2).map(|y| half_blocks(&tiles, y)).collect()
    } else {
        (0..tiles.height).map(|y| symbols(&tiles, &arrows, y, window.colour)).collect()
    }
}

/// In the order of [`Direction::ALL`].
const ARROWS: [char; 8] = ['↓', '←', '→', '↑', '↙', '↘', '↖', '↗'];
/// Box-drawing characters, indexed by the walls that meet: 1 down, 2 left, 4 right, 8 up.
const JOINTS: [char; 16] =
    ['·', '╷', '╴', '┐', '╶', '┌', '─', '┬', '╵', '│', '┘', '┤', '└', '├', '┴', '┼'];

/// One row of tiles, with a symbol for each colour so that it reads without them.
fn symbols(tiles: &Tiles, arrows: &[char], y: u32, styled: bool) -> String {
    let mut line = Line::default();
    for tile in (0..tiles.width).map(|x| Point::new(x, y)) {
        let colour = tiles.colours[tiles.index(tile)];
        let is_cell = !tiles.thin_walls || tile.x & tile.y & 1 == 1;
        let (symbol, fill) = match colour.unshadowed() {
            Colour::WALL if tiles.thin_walls => [joint(tiles, tile); 2].into(),
            Colour::WALL => ('█', '█'),
            _ if !is_cell => (' ', ' '),
            Colour::PATH => (arrows[tiles.index(tile)], ' '),
            Colour::START => ('S', ' '),
            Colour::GOAL => ('G', ' '),
            Colour::HEAD => ('@', ' '),
            Colour::FRONTIER => ('o', ' '),
            Colour::FLOOR if colour == Colour::FLOOR => (' ', ' '),
            Colour::FLOOR => ('░', '░'),
            _ => ('·', ' '),
        };
        let (fore, back) = match colour {
            Colour::WALL if tiles.thin_walls => (Colour::WALL, Colour::FLOOR),
            Colour::PATH | Colour::START | Colour::GOAL => (Colour::FLOOR, colour),
            _ => (Colour::WALL, colour),
        };
        let style = if styled { style(fore, Some(back)) } else { Style::new() };
        match (tiles.thin_walls, tile.x % 2) {
            (false, _) => line.push(style, &[symbol, fill]),
            (true, 0) => line.push(style, &[symbol]),
            (true, _) => line.push(style, &[fill, symbol, fill]),
        }
    }
    line.finish()
}

fn joint(tiles: &Tiles, tile: Point) -> char {
    let meets = |direction: &&Direction| tiles.get(tile.step(**direction)) == Some(Colour::WALL);
    JOINTS[Direction::ALL[..4]
        .iter()
        .filter(meets)
        .map(|&direction| 1 << direction as usize)
        .sum::<usize>()]
}

/// Two rows of tiles, as the upper and lower halves of one line.
fn half_blocks(tiles: &Tiles, y: u32) -> String {
    let mut line = Line::default();
    for x in 0..tiles.width {
        let upper = tiles.colours[tiles.index(Point::new(x, y))];
        line.push(style(upper, tiles.get(Point::new(x, y + 1))), &['▀']);
    }
    line.finish()
}

fn style(fore: Colour, back: Option<Colour>) -> Style {
    let ansi = |colour: Colour| Ansi256Color(colour.terminal_colour()).into();
    Style::new().fg_color(Some(ansi(fore))).bg_color(back.map(ansi))
}

/// Text that has an escape code only where the style changes.
#[derive(Default)]
struct Line {
    text: String,
    style: Style,
}

impl Line {
    fn push(&mut self, style: Style, characters: &[char]) {
        if style != self.style {
            // Writing to a string cannot fail.
            _ = write!(self.text, "{:#}{style}", self.style);
            self.style = style;
        }
        self.text.extend(characters);
    }

    fn finish(mut self) -> String {
        self.push(Style::new(), &[]);
        self.text
    }
}
