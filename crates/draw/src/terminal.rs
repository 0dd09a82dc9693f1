//! Tiles as lines of text.
//!
//! A character is about twice as tall as it is wide. So a square tile is two characters, or, in a
//! maze too large for that, half of one. Every character that is coloured sets its background too,
//! so the terminal's own does not matter.

use std::fmt::Write;

use anstyle::{Ansi256Color, Style};
use mazeway_grid::{Direction, Maze, Path, Point};

use crate::{paint::Paint, tiles::Tiles};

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

    /// The least number of places, each way, that a tile must hold for the maze to fit.
    pub(crate) fn scale_for(self, maze: &Maze) -> u32 {
        let (columns, rows) = (u32::from(self.columns), u32::from(self.rows));
        let (across, down) = if self.colour { (columns, 2 * rows) } else { (columns / 2, rows) };
        maze.grid.width().div_ceil(across.max(1)).max(maze.grid.height().div_ceil(down.max(1)))
    }
}

/// Shows the tiles, with the maze's ends and the first `share` of the path.
pub(crate) fn lines(
    mut tiles: Tiles,
    maze: &Maze,
    path: Option<&Path>,
    share: f64,
    window: Window,
) -> Vec<String> {
    let mut arrows = vec![' '; tiles.paints.len()];
    if let Some(path) = path {
        let pitch = maze.frame.pitch() as usize;
        let moves = path.moves().take((path.steps() as f64 * share) as usize);
        let mut place = maze.frame.to_grid(path.start());
        for direction in moves.flat_map(|direction| std::iter::repeat_n(direction, pitch)) {
            let index = tiles.index(tiles.holding(place));
            (tiles.paints[index], arrows[index]) = (Paint::PATH, ARROWS[direction as usize]);
            place = place.step(direction);
        }
    }
    for (ends, paint) in [(&maze.starts, Paint::START), (&maze.goals, Paint::GOAL)] {
        for &end in ends.iter().filter(|&&end| maze.contains(end)) {
            let index = tiles.index(tiles.holding(maze.frame.to_grid(end)));
            tiles.paints[index] = paint;
        }
    }
    let roomy = 2 * tiles.width <= window.columns.into() && tiles.height <= window.rows.into();
    if window.colour && (!roomy || tiles.scale > 1) {
        (0..tiles.height).step_by(2).map(|y| half_blocks(&tiles, y)).collect()
    } else {
        (0..tiles.height).map(|y| symbols(&tiles, &arrows, y, window.colour)).collect()
    }
}

/// In the order of [`Direction::ALL`].
const ARROWS: [char; 8] = ['↓', '←', '→', '↑', '↙', '↘', '↖', '↗'];
/// By the walls that meet there: 1 down, 2 left, 4 right, 8 up.
const JOINTS: [char; 16] =
    ['·', '╷', '╴', '┐', '╶', '┌', '─', '┬', '╵', '│', '┘', '┤', '└', '├', '┴', '┼'];

/// One row of tiles, each with a symbol that says what its colour says.
fn symbols(tiles: &Tiles, arrows: &[char], y: u32, colour: bool) -> String {
    let mut line = Line::default();
    for tile in (0..tiles.width).map(|x| Point::new(x, y)) {
        let paint = tiles.paints[tiles.index(tile)];
        let is_cell = !tiles.thin_walls || tile.x & tile.y & 1 == 1;
        let (symbol, fill) = match paint.unshadowed() {
            Paint::WALL if tiles.thin_walls => [joint(tiles, tile); 2].into(),
            Paint::WALL => ('█', '█'),
            _ if !is_cell => (' ', ' '),
            Paint::PATH => (arrows[tiles.index(tile)], ' '),
            Paint::START => ('S', ' '),
            Paint::GOAL => ('G', ' '),
            Paint::HEAD => ('@', ' '),
            Paint::FRONTIER => ('o', ' '),
            Paint::FLOOR if paint == Paint::FLOOR => (' ', ' '),
            Paint::FLOOR => ('░', '░'),
            _ => ('·', ' '),
        };
        let (fore, back) = match paint {
            Paint::WALL if tiles.thin_walls => (Paint::WALL, Paint::FLOOR),
            Paint::PATH | Paint::START | Paint::GOAL => (Paint::FLOOR, paint),
            _ => (Paint::WALL, paint),
        };
        let style = if colour { style(fore, Some(back)) } else { Style::new() };
        match (tiles.thin_walls, tile.x % 2) {
            (false, _) => line.push(style, &[symbol, fill]),
            (true, 0) => line.push(style, &[symbol]),
            (true, _) => line.push(style, &[fill, symbol, fill]),
        }
    }
    line.finish()
}

fn joint(tiles: &Tiles, tile: Point) -> char {
    let meets = |direction: &&Direction| tiles.get(tile.step(**direction)) == Some(Paint::WALL);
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
        let upper = tiles.paints[tiles.index(Point::new(x, y))];
        line.push(style(upper, tiles.get(Point::new(x, y + 1))), &['▀']);
    }
    line.finish()
}

fn style(fore: Paint, back: Option<Paint>) -> Style {
    let colour = |paint: Paint| Ansi256Color(paint.terminal_colour()).into();
    Style::new().fg_color(Some(colour(fore))).bg_color(back.map(colour))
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
