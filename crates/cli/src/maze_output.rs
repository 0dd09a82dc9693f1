//! Where a command writes a maze, and in which format.

use std::{
    io::{self, IsTerminal, Write},
    path::{Path, PathBuf},
};

use clap::{
    Args,
    builder::{PossibleValuesParser, TypedValueParser},
};
use mazeway::{Maze, OutputFormat};

use crate::{
    failure::Failure,
    input::Input,
    output::{Out, save},
};

/// The flags of a command that writes a maze.
#[derive(Args)]
pub(crate) struct MazeOutput {
    /// The file to write [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The format to write; png has one pixel a cell [default: that of a file named .png, .npy,
    /// .csv, .json, .hex or .map; otherwise characters, or spaced for costs of several digits]
    #[arg(long = "as", id = "as", value_name = "FORMAT",
        value_parser = PossibleValuesParser::new(OutputFormat::names()).try_map(|name| name.parse::<OutputFormat>()))]
    pub(crate) chosen: Option<OutputFormat>,
}

impl MazeOutput {
    /// The file to write, unless it is standard output.
    pub(crate) fn path(&self) -> Option<&Path> {
        self.output.as_deref().filter(|path| path.as_os_str() != "-")
    }

    /// The format that was asked for, by flag or by the file's name.
    pub(crate) fn format(&self) -> Result<OutputFormat, Failure> {
        let format = OutputFormat::for_file(self.path().unwrap_or("".as_ref()), self.chosen)?;
        let binary = match format {
            OutputFormat::Png => "a PNG",
            OutputFormat::Npy => "a NumPy array",
            OutputFormat::Text(_) => return Ok(format),
        };
        if self.path().is_none() && io::stdout().is_terminal() {
            return Err(Failure::new(format!(
                "{binary} is not for the terminal: name a file with --output"
            )));
        }
        Ok(format)
    }

    /// Like [`MazeOutput::format`], but a default that cannot hold the maze's costs gives way.
    pub(crate) fn format_for(&self, maze: &Maze) -> Result<OutputFormat, Failure> {
        let format = self.format()?;
        Ok(if self.chosen.is_some() { format } else { format.with_room_for(maze) })
    }

    /// Whether walls between cells were asked for, even in a drawing.
    pub(crate) fn has_thin_walls(&self) -> bool {
        self.chosen.or_else(|| self.format().ok()).is_some_and(OutputFormat::has_thin_walls)
    }

    pub(crate) fn write(
        &self,
        bytes: &[u8],
        inputs: &[&Input],
        out: &mut Out,
    ) -> Result<(), Failure> {
        match self.path() {
            Some(path) => save(path, inputs, |file| Ok(file.write_all(bytes)?)),
            None => Ok(out.write_all(bytes)?),
        }
    }
}
