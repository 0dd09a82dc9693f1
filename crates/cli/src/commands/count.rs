//! `mazeway count`.

use std::io::Write;

use clap::{Args, ValueEnum};
use mazeway::{Answer, Question, Solver};

use super::cases::answer_cases;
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
    what: Counted,
    /// The maze, or - for standard input
    #[arg(default_value = "-", value_hint = clap::ValueHint::FilePath)]
    file: Input,
    #[command(flatten)]
    problem: ProblemFlags,
}

#[derive(Clone, Copy, ValueEnum)]
enum Counted {
    /// Connected regions of open cells
    Regions,
    /// Shortest paths between the ends
    Shortest,
    /// Paths between the ends that enter no cell twice
    Paths,
}

impl Count {
    pub(crate) fn run(self, out: &mut Out) -> Result<Status, Failure> {
        let mut problem = self.problem.problem()?;
        problem.ask_for_number(match self.what {
            Counted::Regions => Question::Regions,
            Counted::Shortest => Question::CountShortest,
            Counted::Paths => Question::CountPaths,
        });
        let solver = Solver::new(problem)?;
        answer_cases(&solver, &self.file, out, |instance, out| match solver.answer(instance)? {
            Answer::Number(count) => Ok(writeln!(out, "{count}")?),
            _ => Ok(writeln!(out, "0")?),
        })?;
        Ok(Status::ANSWERED)
    }
}
