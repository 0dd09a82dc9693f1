//! A maze as text, in each of the formats that can be read.

mod rows;
mod walls;

use std::io::{self, Write};

use mazeway_grid::{Frame, Maze, Point, named_enum};

pub use rows::{RowStyle, write_rows};
pub use walls::LatticeError;

named_enum! {
    /// A way of writing a maze as text.
    pub enum MazeFormat {
        /// `#` for a wall and `.` for floor, from `S` to `G`.
        Characters = "characters",
        /// `1` for a wall and `0` for floor, from `3` to `4`.
        Digits = "digits",
        /// Digits with spaces between them.
        Spaced = "spaced",
        /// Digits with commas between them.
        Csv = "csv",
        /// Spaced digits under the numbers of rows and columns.
        RowsCols = "rows-cols",
        /// Spaced digits under the width and the height.
        WidthHeight = "width-height",
        /// Digits in nested brackets, which are both JSON and Python.
        Array = "array",
        /// Posts and walls: `+---+`.
        Walls = "walls",
        /// A Moving AI map, which has no symbols for ends.
        MovingAi = "movingai",
    }
}

/// A maze that has been checked against a format and is ready to write.
///
/// ```
/// use mazeway_format::{MazeFormat, MazeText};
/// use mazeway_grid::{Grid, Maze, Point};
///
/// let maze = Maze::corner_to_corner(Grid::from_fn(3, 2, |cell| cell != Point::new(1, 0)));
/// let mut text = Vec::new();
/// MazeText::new(&maze, MazeFormat::Characters)?.write(&mut text)?;
/// assert_eq!(text, b"S#.\n..G\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct MazeText {
    maze: Maze,
    format: MazeFormat,
}

impl MazeText {
    /// Every format keeps the grid. [`MazeFormat::Walls`] needs a lattice of posts, and its
    /// coordinates count only the cells between the walls.
    pub fn new(maze: &Maze, format: MazeFormat) -> Result<Self, LatticeError> {
        let maze = match format {
            MazeFormat::Walls => walls::fit(maze)?,
            _ => reframe(maze, Frame::Plain),
        };
        Ok(Self { maze, format })
    }

    /// The maze in the coordinates of the format.
    pub fn maze(&self) -> &Maze {
        &self.maze
    }

    /// Writes the maze, and marks its ends if the format has markers. `out` needs no buffer.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let (width, height) = (self.maze.width(), self.maze.height());
        let digits = RowStyle::DIGITS;
        let spaced = RowStyle { separator: " ", ..digits };
        let (header, style) = match self.format {
            MazeFormat::Walls => return walls::write(out, &self.maze),
            MazeFormat::Characters => {
                (String::new(), RowStyle { wall: "#", open: ".", start: "S", goal: "G", ..digits })
            }
            MazeFormat::Digits => (String::new(), digits),
            MazeFormat::Spaced => (String::new(), spaced),
            MazeFormat::Csv => (String::new(), RowStyle { separator: ",", ..digits }),
            MazeFormat::RowsCols => (format!("{height} {width}\n"), spaced),
            MazeFormat::WidthHeight => (format!("{width} {height}\n"), spaced),
            MazeFormat::Array => (
                "[[".into(),
                RowStyle { separator: ", ", between: "],\n [", after: "]]\n", ..digits },
            ),
            MazeFormat::MovingAi => (
                format!("type octile\nheight {height}\nwidth {width}\nmap\n"),
                RowStyle { wall: "@", open: ".", start: ".", goal: ".", ..digits },
            ),
        };
        out.write_all(header.as_bytes())?;
        write_rows(out, &self.maze, &style)
    }
}

/// The same grid in another frame. An end that is not a cell there moves to an adjacent one.
fn reframe(maze: &Maze, frame: Frame) -> Maze {
    let mut moved =
        Maze { grid: maze.grid.clone(), starts: Vec::new(), goals: Vec::new(), frame, costs: None };
    let cell = |&end: &Point| {
        let cell = moved.frame.to_cell(maze.frame.to_grid(end));
        Point::new(cell.x.min(moved.width() - 1), cell.y.min(moved.height() - 1))
    };
    let ends = |ends: &[Point]| ends.iter().filter(|&&end| maze.is_open(end)).map(cell).collect();
    (moved.starts, moved.goals) = (ends(&maze.starts), ends(&maze.goals));
    moved
}
