//! What the caller says about a picture, and what is found in it.

use mazeway_grid::{Frame, Grid, Maze, Point};

use crate::{hull::Hull, regions::Bounds};

/// What the caller knows about a picture. The default detects everything.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options<'a> {
    /// Whether the walls are lighter than the floor.
    pub light_walls: Option<bool>,
    /// The brightness below which a pixel is wall.
    pub threshold: Option<u8>,
    /// The starts and the goals that replace the picture's own.
    pub ends: [&'a [Point]; 2],
    /// Whether unclear ends are an error.
    pub needs_ends: bool,
}

/// The maze in a picture. Every grid in it has the picture's size.
#[derive(Clone, Debug)]
pub struct Scan {
    /// The floor that is searched, with the margin walled up. Its ends are its marks, or a central room.
    pub maze: Maze,
    /// The pixels of each unmarked gap in the outer wall, in reading order.
    pub gaps: Vec<Vec<Point>>,
    /// The starts and the goals, be they given, marked or gaps, if they are clear.
    pub ends: Option<[Vec<Point>; 2]>,
    /// A mask that is open at the maze's own walls, and not at titles, frames or specks.
    pub walls: Grid,
    /// The corners of the walls' convex hull, clockwise; or the picture's, if it has no margin.
    pub outline: Vec<Point>,
    /// The tones that count as wall, such as "darker than 128".
    pub wall: String,
}

impl Scan {
    /// A maze that fills its picture.
    pub(crate) fn new(floor: Grid, walls: Grid, marks: [Vec<Point>; 2], wall: String) -> Self {
        let (whole, [starts, goals]) = (Bounds::whole(&floor), marks);
        let maze = Maze { starts, goals, frame: Frame::Pixels, ..Maze::without_ends(floor) };
        let outline = Hull::of(whole, whole.runs()).corners;
        Self { maze, gaps: Vec::new(), ends: None, walls, outline, wall }
    }
}

/// The tones that count as wall at a threshold.
pub(crate) fn describe(threshold: u8, light_walls: bool) -> String {
    match light_walls {
        true => format!("lighter than {}", u8::MAX - threshold),
        false => format!("darker than {threshold}"),
    }
}
