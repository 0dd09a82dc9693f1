//! Writes a maze in another format. The output is read back, to find what the format loses.

use std::{collections::HashSet, fmt, path::Path, str::FromStr};

use mazeway_format::{MazeFormat, MazeText};
use mazeway_grid::{Frame, Help, InputError, Maze, Point, Setting, UnknownName};
use mazeway_parse::Origin;
use serde::Serialize;

use crate::{Instance, Result};

/// A format that a maze can be written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OutputFormat {
    /// One of the text formats.
    Text(MazeFormat),
    /// A PNG with one pixel a cell.
    Png,
}

/// A maze in a new format.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Conversion {
    /// The new file.
    pub bytes: Vec<u8>,
    /// What the format cannot hold. The grid itself is always kept.
    pub losses: Vec<Loss>,
}

/// Something that a format cannot hold.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Loss {
    /// What is lost.
    pub message: String,
    /// The settings that make up for it when the new file is solved, if any do.
    pub remedy: Option<Help>,
}

/// Extensions that promise something other than text, so that other programs would fail to open it.
const NOT_TEXT: &str = "7z ai avif bmp bz2 doc docx eps exe gif gz heic heif htm html ico jpeg jpg \
    jxl mat maz mp4 npy npz odp ods odt pam pbm pdf pgm pickle pkl png pnm ppm ppt pptx ps psd rar rtf svg \
    svgz tar tga tgz tif tiff tmj tmx webm webp xls xlsm xlsx xml xz zip zst";

impl Instance {
    /// The maze in another format. It is an error if that would not read back as the same grid.
    pub fn convert(&self, format: OutputFormat) -> Result<Conversion> {
        let maze = &self.maze;
        if let Some(end) = maze.starts.iter().chain(&maze.goals).find(|&&end| self.is_wall(end)) {
            return Err(
                InputError::new(format!("the end {end} is a wall, or outside the maze")).into()
            );
        }
        let fitted = format.fit(maze)?;
        let wanted = fitted.maze();
        let attempt = |maze: &Maze| -> Result<_> {
            let bytes = format.encode(maze)?;
            let copy = crate::parse(&bytes).ok().filter(|copy| {
                copy.maze.grid == wanted.grid && copy.maze.frame.pitch() == wanted.frame.pitch()
            });
            Ok(copy.map(|copy| (bytes, copy)))
        };
        let keeps_ends = |copy: &Instance| {
            same_ends(&copy.maze.starts, &wanted.starts)
                && same_ends(&copy.maze.goals, &wanted.goals)
        };

        // Ends that were implied, such as gaps or corners, get no markers if they stay implied.
        let is_implied =
            |end| matches!(end, Some(Origin::Gap | Origin::Corner | Origin::Micromouse));
        let mut written = None;
        if self.reading.as_ref().is_some_and(|it| is_implied(it.start) && is_implied(it.goal)) {
            let unmarked = Maze { starts: Vec::new(), goals: Vec::new(), ..wanted.clone() };
            written = attempt(&unmarked)?.filter(|(_, copy)| keeps_ends(copy));
        }
        if written.is_none() {
            written = attempt(wanted)?;
        }
        let (mut bytes, copy) = written.ok_or_else(|| {
            let message = format!(
                "the {format} format cannot hold this maze, which would not read back the same"
            );
            InputError::new(message).help(Help::set(Setting::OutputFormat, MazeFormat::Array))
        })?;

        let mut losses = Vec::new();
        let mut lose = |what: &str, remedy| {
            losses.push(Loss { message: format!("the {format} format {what}"), remedy });
        };
        if maze.frame.pitch() != wanted.frame.pitch() {
            let unit =
                if wanted.frame == Frame::Walls { "only the cells" } else { "walls as cells" };
            let size = format!("{}×{}", wanted.width(), wanted.height());
            lose(
                &format!(
                    "counts {unit}, so coordinates and lengths change: the maze is now {size}"
                ),
                None,
            );
        }
        if !keeps_ends(&copy) {
            let (what, settings) = lost_ends(wanted);
            lose(&what, Some(settings));
        }
        if self.rules.moves != copy.rules.moves {
            lose("has other moves", Some(Help::set(Setting::Moves, self.rules.moves)));
        }
        if self.other_terrain.is_some() && format == OutputFormat::Text(MazeFormat::MovingAi) {
            self.restore_water(&mut bytes);
        } else if self.other_terrain.is_some() {
            lose(
                "cannot hold both land and water: the one that the path is not on becomes wall",
                None,
            );
        }
        Ok(Conversion { bytes, losses })
    }

    /// Marks the other terrain as water in a Moving AI map, whose rows end the file.
    fn restore_water(&self, map: &mut [u8]) {
        let lines = map.rchunks_exact_mut(self.maze.width() as usize + 1);
        for (y, line) in (0..self.maze.height()).rev().zip(lines) {
            let water =
                (0..).zip(line).filter(|&(x, _)| self.is_on_other_terrain(Point::new(x, y)));
            water.for_each(|(_, symbol)| *symbol = b'W');
        }
    }
}

impl OutputFormat {
    /// The name of every format.
    pub fn names() -> impl Iterator<Item = &'static str> {
        MazeFormat::NAMES.iter().copied().chain(["png"])
    }

    /// The format for a file: the `chosen` one, or else the one that its extension implies. It is an
    /// error if the extension promises something else, as `.pdf` does.
    pub fn for_file(file: &Path, chosen: Option<Self>) -> Result<Self, InputError> {
        let extension = file.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let format = chosen.unwrap_or(match &*extension {
            "png" => Self::Png,
            "csv" => Self::Text(MazeFormat::Csv),
            "json" | "py" => Self::Text(MazeFormat::Array),
            "map" => Self::Text(MazeFormat::MovingAi),
            _ => Self::Text(MazeFormat::Characters),
        });
        if format.to_string() == extension || !NOT_TEXT.split_whitespace().any(|it| it == extension)
        {
            return Ok(format);
        }
        Err(match chosen {
            Some(Self::Png) => {
                InputError::new(format!("a PNG is no .{extension} file")).help("name a .png file")
            }
            Some(_) => InputError::new(format!("the output is text, not a .{extension} file"))
                .help("name a .txt file"),
            None => InputError::new(format!("a maze cannot be written as .{extension}"))
                .help("name a .txt or .png file"),
        })
    }

    /// The bytes of the file, with the maze's ends marked.
    pub fn encode(self, maze: &Maze) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        match self {
            Self::Text(_) => self.fit(maze)?.write(&mut bytes)?,
            Self::Png => mazeway_draw::write_pixels(maze, &mut bytes)?,
        }
        Ok(bytes)
    }

    /// The maze in this format's coordinates.
    pub fn fit(self, maze: &Maze) -> Result<MazeText, InputError> {
        // A PNG has a pixel wherever the characters format has a character.
        let format = if let Self::Text(format) = self { format } else { MazeFormat::Characters };
        let any_grid = Help::set(Setting::OutputFormat, MazeFormat::Characters);
        MazeText::new(maze, format)
            .map_err(|error| InputError::new(error.to_string()).help(any_grid))
    }
}

impl fmt::Display for OutputFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if let Self::Text(format) = self { format.name() } else { "png" })
    }
}

impl FromStr for OutputFormat {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        if name.eq_ignore_ascii_case("png") { Ok(Self::Png) } else { name.parse().map(Self::Text) }
    }
}

impl Loss {
    /// The loss in words, in which `spell` writes each setting.
    pub fn describe(&self, spell: impl Fn(Setting, Option<&str>) -> String) -> String {
        match &self.remedy {
            Some(remedy) => format!("{}: solve it with {}", self.message, remedy.spell(spell)),
            None => self.message.clone(),
        }
    }
}

/// Whether the ends that were read back are those wanted, if any were.
fn same_ends(read: &[Point], wanted: &[Point]) -> bool {
    wanted.is_empty() || HashSet::<&Point>::from_iter(read) == HashSet::from_iter(wanted)
}

/// The words for ends that are lost, and the settings that give them, or the first few of many.
fn lost_ends(Maze { starts, goals, .. }: &Maze) -> (String, Help) {
    const MOST: usize = 4;
    let from = starts.iter().take(MOST).map(|end| (Setting::From, Some(end.to_string())));
    let to = goals.iter().take(MOST).map(|end| (Setting::To, Some(end.to_string())));
    let settings: Vec<_> = from.chain(to).collect();
    let words = match starts.len() + goals.len() - settings.len() {
        0 => "cannot hold these ends".into(),
        more => format!("cannot hold these ends and {more} more"),
    };
    (words, Help { settings, ..Help::default() })
}
