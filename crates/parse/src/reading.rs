//! A maze, and the account of how it was read.

use std::{fmt, sync::Arc};

use mazeway_grid::{Grid, Maze, Moves};

use crate::{Format, Header};

/// One maze of a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Parsed {
    /// The maze. An end that a field or the caller gave may be on a wall or outside.
    pub maze: Maze,
    /// How it was read.
    pub reading: Reading,
    /// The picture file that it came from, kept so that a path can be drawn over it.
    pub picture: Option<Arc<[u8]>>,
    /// The water of a Moving AI map, if it has any: a grid that is open only there. A path stays
    /// on water or on land, so `maze` has walls in its place.
    pub water: Option<Grid>,
}

/// What was taken for what. It is displayed as one line, in which the file's text is escaped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reading {
    /// The form of the grid.
    pub format: Format,
    /// The number of columns of cells.
    pub width: u32,
    /// The number of rows of cells.
    pub height: u32,
    /// The numbers that gave the size.
    pub header: Header,
    /// The first symbol that stood for a wall or, in a picture, which tones did.
    pub wall: Option<String>,
    /// Where the starts came from.
    pub start: Option<Origin>,
    /// Where the goals came from.
    pub goal: Option<Origin>,
    /// The first line of the text that was skipped above the maze.
    pub title: Option<String>,
}

/// Where an end came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// [`Options::from`](crate::Options::from) or [`Options::to`](crate::Options::to).
    Caller,
    /// Coordinates in the file.
    Field,
    /// A marker in the grid.
    Marker,
    /// A gap in the outer wall.
    Gap,
    /// The rules of micromouse contests.
    Micromouse,
    /// The top left or the bottom right.
    Corner,
}

impl Format {
    /// The moves that files of this form are meant for.
    pub fn default_moves(self) -> Moves {
        if self == Self::Map { Moves::Octile } else { Moves::Four }
    }
}

impl fmt::Display for Reading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let form = match self.format {
            Format::Digits => "raw digits",
            Format::Separated => "separated cells",
            Format::Characters => "characters",
            Format::Array => "an array literal",
            Format::Walls => "posts and walls",
            Format::Map => "a Moving AI map",
            Format::Picture => "a picture",
        };
        write!(f, "{form}, {}×{}", self.width, self.height)?;
        if self.header != Header::None {
            write!(f, ", {} header", self.header)?;
        }
        match &self.wall {
            Some(tones) if self.format == Format::Picture => write!(f, ", walls {tones}")?,
            Some(symbol) => write!(f, ", wall {symbol:?}")?,
            None => {}
        }
        match (self.start, self.goal) {
            (Some(start), Some(goal)) if start == goal => {
                write!(f, ", ends from {}", start.both())?
            }
            (start, goal) => {
                for (end, origin) in [("start", start), ("goal", goal)] {
                    origin.map_or(Ok(()), |origin| write!(f, ", {end} from {}", origin.one()))?;
                }
            }
        }
        self.title.as_ref().map_or(Ok(()), |title| write!(f, ", title {title:?} skipped"))
    }
}

impl Origin {
    fn one(self) -> &'static str {
        match self {
            Self::Caller => "a flag",
            Self::Marker => "its marker",
            Self::Gap => "a gap in the outer wall",
            Self::Corner => "the corner",
            Self::Field | Self::Micromouse => self.both(),
        }
    }

    fn both(self) -> &'static str {
        match self {
            Self::Caller => "flags",
            Self::Field => "coordinates in the file",
            Self::Marker => "markers",
            Self::Gap => "the gaps in the outer wall",
            Self::Micromouse => "the micromouse rules",
            Self::Corner => "the corners",
        }
    }
}
