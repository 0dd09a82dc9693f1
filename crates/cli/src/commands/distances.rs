//! `mazeway distances`.

use std::{io::Write, path::PathBuf};

use clap::{Args, ValueEnum, ValueHint};
use mazeway::{FieldFormat, format::Printer};

use crate::{
    failure::{Failure, Status},
    flags::ProblemFlags,
    input::Input,
    output::{Out, save},
};

/// Print how far every cell is from the start, or from the goal
///
/// It prints a row of numbers for each row of the maze, with -1 for a wall or a cell out of reach.
/// With only --to, each number is the cost of getting to the nearest of those cells.
#[derive(Args)]
#[command(
    verbatim_doc_comment,
    after_help = "\
Examples:
  mazeway distances maze.txt                             From the maze's own start
  mazeway distances map.csv --costs --to 9,4 -o d.npy    To one cell, as a numpy array
  mazeway distances map.txt --to 9,4 --print flow        Each cell's first move towards it
  mazeway distances maze.txt -o heat.png                 A heat map"
)]
pub(crate) struct Distances {
    /// The maze, or - for standard input
    #[arg(default_value = "-", value_hint = ValueHint::FilePath)]
    file: Input,
    /// What to print of each cell
    #[arg(long, value_name = "FORMAT", default_value = "distances")]
    print: Print,
    /// The file to write: text, .csv, .npy, or a heat map as .png or .svg [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    problem: ProblemFlags,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Print {
    /// The cost of a cheapest path
    Distances,
    /// The first move towards a goal, G at a goal, or -1
    Flow,
}

impl Distances {
    pub(crate) fn run(self, out: &mut Out) -> Result<Status, Failure> {
        let path = self.output.as_deref().filter(|path| path.as_os_str() != "-");
        let format = path.map_or(Ok(FieldFormat::Text), FieldFormat::of_file)?;
        let problem = self.problem.problem()?;
        let instance = self.file.maze(&problem)?;
        let field = match self.print {
            Print::Flow => instance.flow_field(),
            Print::Distances => instance.distance_field(&problem),
        };
        let field = field.map_err(|error| Failure::from(error).in_file(self.file.name()))?;
        match path {
            None => instance.write_field(&field, format, out)?,
            Some(path) => save(path, &[&self.file], |file| {
                let mut printer = Printer::new(file);
                instance.write_field(&field, format, &mut printer)?;
                Ok(printer.flush()?)
            })?,
        }
        Ok(Status::ANSWERED)
    }
}
