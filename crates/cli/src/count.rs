//! `mazeway count`.

use std::io::Write;

use clap::{Args, ValueEnum};
use mazeway_grid::{Answer, Question};

use crate::{
    failure::{Failure, Status},
    flags::ProblemFlags,
    input::Input,
    output::Out,
};

/// Count regions, shortest paths or simple paths, exactly
#[derive(Args)]
#[command(after_help = "\
Examples:
  mazeway count regions map.txt --moves 8         Regions, where diagonal neighbours touch
  mazeway count shortest maze.txt                 How many paths tie for shortest
  mazeway count paths maze.txt --from 0,0 --to 3,2")]
pub(crate) struct Count {
    /// What to count
    what: What,
    /// The maze, or - for standard input
    #[arg(default_value = "-", value_hint = clap::ValueHint::FilePath)]
    file: Input,
    #[command(flatten)]
    problem: ProblemFlags,
}

#[derive(Clone, Copy, ValueEnum)]
enum What {
    /// Connected regions of open cells
    Regions,
    /// Shortest paths between the ends
    Shortest,
    /// Paths between the ends that enter no cell twice
    Paths,
}

impl Count {
    pub(crate) fn run(self, out: &mut Out) -> Result<Status, Failure> {
        let mut profile = self.problem.profile()?;
        profile.ask = match self.what {
            What::Regions => Question::Regions,
            What::Shortest => Question::CountShortest,
            What::Paths => Question::CountPaths,
        };
        self.file.read("a maze", |file| {
            profile.for_each_case(file, |case| match profile.answer(case)? {
                Answer::Number(count) => writeln!(out, "{count}").map_err(Failure::from),
                _ => writeln!(out, "0").map_err(Failure::from),
            })
        })?;
        Ok(Status::ANSWERED)
    }
}
