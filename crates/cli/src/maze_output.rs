//! Where a command writes a maze, and in which format.

use std::{
    io::{self, IsTerminal, Write},
    path::{Path, PathBuf},
};

use clap::{
    Args,
    builder::{PossibleValuesParser, TypedValueParser},
};
use mazeway::OutputFormat;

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
    /// The format to write; png has one pixel a cell [default: png, csv, array or movingai for a
    /// file named .png, .csv, .json or .map; otherwise characters]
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
        if format == OutputFormat::Png && self.path().is_none() && io::stdout().is_terminal() {
            return Err(Failure::new("a PNG is not for the terminal: name a file with --output"));
        }
        Ok(format)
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
