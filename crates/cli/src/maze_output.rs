//! Where a command writes a maze, and in which form.

use std::{
    fmt,
    io::{self, IsTerminal, Write},
    path::{Path, PathBuf},
};

use clap::{
    Args,
    builder::{PossibleValuesParser, TypedValueParser},
};
use mazeway_format::{MazeFormat, MazeText};
use mazeway_grid::Maze;

use crate::{failure::Failure, input::Input, output::Out, save::save};

/// The flags of a command that writes a maze.
#[derive(Args)]
pub(crate) struct MazeOutput {
    /// The file to write [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The form to write; png has one pixel a cell [default: png, csv, array or movingai for a
    /// file named .png, .csv, .json or .map; otherwise characters]
    #[arg(long = "as", value_name = "FORM", value_parser = target())]
    target: Option<Target>,
}

/// A form that can be written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Target {
    Text(MazeFormat),
    Png,
}

impl MazeOutput {
    /// The file to write, unless it is standard output.
    pub(crate) fn path(&self) -> Option<&Path> {
        self.output.as_deref().filter(|path| path.as_os_str() != "-")
    }

    /// The form that `--as` names.
    pub(crate) fn named_target(&self) -> Option<Target> {
        self.target
    }

    /// The form that was asked for, by flag or by the file's name.
    pub(crate) fn target(&self) -> Result<Target, Failure> {
        let extension = self.path().and_then(Path::extension).unwrap_or_default();
        match (self.target, extension.to_ascii_lowercase().to_str()) {
            (Some(Target::Png), _) if self.path().is_none() && io::stdout().is_terminal() => {
                Err(Failure::new("a PNG is not for the terminal: name a file with --output"))
            }
            (Some(target), _) => Ok(target),
            (_, Some("png")) => Ok(Target::Png),
            (_, Some("csv")) => Ok(Target::Text(MazeFormat::Csv)),
            (_, Some("json" | "py")) => Ok(Target::Text(MazeFormat::Array)),
            (_, Some("map")) => Ok(Target::Text(MazeFormat::MovingAi)),
            (_, Some(kind @ ("bmp" | "gif" | "jpeg" | "jpg" | "pgm" | "svg"))) => {
                Err(Failure::new(format!(
                    "a maze cannot be written as .{kind}\n  help: name a .png file; for a picture \
                     to look at, use --draw with `solve`"
                )))
            }
            _ => Ok(Target::Text(MazeFormat::Characters)),
        }
    }

    /// Writes a maze that [`Target::encode`] or anything else has encoded.
    pub(crate) fn write(
        &self,
        bytes: &[u8],
        inputs: &[&Input],
        out: &mut Out,
    ) -> Result<(), Failure> {
        match self.path() {
            Some(path) => save(path, inputs, |file| file.write_all(bytes)),
            None => Ok(out.write_all(bytes)?),
        }
    }
}

impl Target {
    /// The bytes of the file, with the maze's ends marked.
    pub(crate) fn encode(self, maze: &Maze) -> Result<Vec<u8>, Failure> {
        let mut bytes = Vec::new();
        match self {
            Self::Text(_) => self.fit(maze)?.write(&mut bytes)?,
            Self::Png => mazeway_draw::write_pixels(maze, &mut bytes)?,
        }
        Ok(bytes)
    }

    /// The maze in this form's coordinates.
    pub(crate) fn fit(self, maze: &Maze) -> Result<MazeText, Failure> {
        // A PNG has a pixel wherever these have a character.
        let form = if let Self::Text(form) = self { form } else { MazeFormat::Characters };
        MazeText::new(maze, form).map_err(|error| {
            Failure::new(format!("{error}\n  help: --as characters holds any grid"))
        })
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if let Self::Text(form) = self { form.name() } else { "png" })
    }
}

fn target() -> impl TypedValueParser<Value = Target> {
    PossibleValuesParser::new(MazeFormat::NAMES.iter().chain(&["png"]))
        .map(|name| name.parse().map_or(Target::Png, Target::Text))
}
