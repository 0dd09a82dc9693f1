//! A maze, and the account of how it was read.

use std::fmt;

use mazeway_grid::{Grid, Maze, Moves, Point, Symbols};
use serde::Serialize;

use crate::{Format, Header};

/// One maze of a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Parsed {
    /// The maze. An end that a field or the caller gave may be on a wall or outside.
    pub maze: Maze,
    /// How it was read.
    pub reading: Reading,
    /// The picture file that it came from, kept so that a path can be drawn over it.
    pub picture: Option<crate::Picture>,
    /// The water of a Moving AI map, if it has any: a grid that is open only there. A path stays
    /// on water or on land, so `maze` has walls in its place.
    pub water: Option<Grid>,
    /// Each cell's symbol, if [`Options::keep_symbols`](crate::Options::keep_symbols) asked for it
    /// and the input has a grid.
    pub symbols: Option<Symbols>,
    /// What its fields gave besides the maze.
    pub fields: FieldValues,
    /// Where its cells lie in the world, if it is a ROS map.
    pub world: Option<crate::WorldFrame>,
}

/// What the fields of a case gave besides its grid and its ends.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct FieldValues {
    /// The number of levels, if there is a `levels` field. They share the maze's height equally.
    pub levels: Option<u32>,
    /// Each `$name` field, without its `$`, and its value.
    pub numbers: Vec<(String, i64)>,
    /// The cells of `queries`. One that is outside the maze is an error when it is read.
    pub queries: Vec<Point>,
    /// The starts and goals of `pairs`, likewise.
    pub pairs: Vec<(Point, Point)>,
}

/// How a file was read. It is displayed as one line, in which the file's text is escaped.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Reading {
    /// The format of the grid.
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
    /// The markers of the starts, if those were used.
    pub start_markers: Option<Markers>,
    /// The markers of the goals, if those were used.
    pub goal_markers: Option<Markers>,
    /// The first line of the text that was skipped above the maze.
    pub title: Option<String>,
}

/// The markers of one end.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Markers {
    /// Their symbols: several only if several were named, and none in a picture.
    pub symbols: Vec<String>,
    /// The number of marked cells.
    pub count: usize,
}

/// Where an end came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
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
    /// The moves that files of this format are meant for.
    pub fn default_moves(self) -> Moves {
        if self == Self::Map { Moves::Octile } else { Moves::Four }
    }
}

impl Reading {
    /// The reading as one line. `setting_noun` is what the front end calls a setting.
    pub fn describe(&self, setting_noun: &str) -> String {
        let format = match self.format {
            Format::Digits => "raw digits",
            Format::Separated => "separated cells",
            Format::Characters => "characters",
            Format::Array => "an array literal",
            Format::Walls => "posts and walls",
            Format::Map => "a Moving AI map",
            Format::Picture => "a picture",
            Format::Hex => "hexadecimal wall masks",
            Format::Num => "a micromouse .num file",
            Format::Maz => "a micromouse .maz file",
            Format::Npy => "a NumPy array",
            Format::Xlsx => "an Excel sheet",
            Format::Tiled => "a Tiled map",
            Format::Ros => "a ROS map",
        };
        let mut parts = vec![format!("{format}, {}×{}", self.width, self.height)];
        parts.extend((self.header != Header::None).then(|| format!("{} header", self.header)));
        parts.extend(self.wall.iter().map(|wall| match self.format {
            Format::Picture => format!("walls {wall}"),
            _ => format!("wall {wall:?}"),
        }));
        let markers = [&self.start_markers, &self.goal_markers];
        let mut add = |ends: &str, origin: Origin, markers: &[&Option<Markers>]| {
            let source = origin.describe(markers.len() > 1, setting_noun);
            let counts: Vec<_> =
                markers.iter().filter_map(|markers| markers.as_ref()?.describe()).collect();
            let counts =
                if counts.is_empty() { String::new() } else { format!(" ({})", counts.join(", ")) };
            parts.push(format!("{ends} from {source}{counts}"));
        };
        match (self.start, self.goal) {
            (Some(start), Some(goal)) if start == goal => add("ends", start, &markers),
            (start, goal) => {
                start.inspect(|&start| add("start", start, &markers[..1]));
                goal.inspect(|&goal| add("goal", goal, &markers[1..]));
            }
        }
        parts.extend(self.title.iter().map(|title| format!("title {title:?} skipped")));
        parts.join(", ")
    }
}

impl fmt::Display for Reading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.describe("setting"))
    }
}

impl Markers {
    fn describe(&self) -> Option<String> {
        let symbols: Vec<_> = self.symbols.iter().map(|symbol| format!("{symbol:?}")).collect();
        (!symbols.is_empty()).then(|| format!("{} ×{}", symbols.join(" or "), self.count))
    }
}

impl Origin {
    fn describe(self, is_both: bool, setting_noun: &str) -> String {
        let phrases = match self {
            Self::Caller => [&*format!("a {setting_noun}"), &*format!("{setting_noun}s")],
            Self::Field => ["coordinates in the file"; 2],
            Self::Marker => ["its marker", "markers"],
            Self::Gap => ["a gap in the outer wall", "the gaps in the outer wall"],
            Self::Micromouse => ["the micromouse rules"; 2],
            Self::Corner => ["the corner", "the corners"],
        };
        phrases[usize::from(is_both)].into()
    }
}
