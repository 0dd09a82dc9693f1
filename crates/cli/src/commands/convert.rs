//! `mazeway convert`.

use clap::Args;
use mazeway::Problem;

use crate::{
    failure::{Failure, Status, flag, note},
    flags::{EndFlags, InputFlags},
    input::Input,
    maze_output::MazeOutput,
    output::Out,
};

/// Write a maze in another format
#[derive(Args)]
#[command(after_help = "\
Examples:
  mazeway convert maze.csv                  As characters, on standard output
  mazeway convert maze.txt --as walls       As posts and walls
  mazeway convert maze.txt -o maze.png      As a PNG with one pixel a cell
  mazeway convert maze.png -o maze.json     As an array
  mazeway convert maze.txt --draw maze.png  As a puzzle to print

What it writes reads back as the same maze with the same ends, or it says what was lost.")]
pub(crate) struct Convert {
    /// The maze, or - for standard input
    #[arg(default_value = "-", value_hint = clap::ValueHint::FilePath)]
    file: Input,
    #[command(flatten)]
    output: MazeOutput,
    #[command(flatten)]
    ends: EndFlags,
    #[command(flatten)]
    input: InputFlags,
}

impl Convert {
    pub(crate) fn run(self, out: &mut Out) -> Result<Status, Failure> {
        // A bad name is refused before the input is waited for.
        self.output.check()?;
        let mut problem = Problem::default();
        self.ends.apply(&mut problem)?;
        self.input.apply(&mut problem.input);
        let instance = self.file.maze(&problem)?;
        self.output.draw(&instance, &[&self.file])?;
        if !self.output.writes_maze() {
            return Ok(Status::ANSWERED);
        }
        let conversion = instance.convert(self.output.format_for(&instance.maze)?);
        let conversion =
            conversion.map_err(|error| Failure::from(error).in_file(self.file.name()))?;
        conversion.losses.iter().for_each(|loss| note(format!("note: {}", loss.describe(flag))));
        self.output.write(&conversion.bytes, &[&self.file], out)?;
        Ok(Status::ANSWERED)
    }
}
