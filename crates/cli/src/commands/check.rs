//! `mazeway check`.

use std::io::Write;

use clap::{Args, ValueHint};
use mazeway::{Solver, Verdict};

use crate::{
    failure::{Failure, Status},
    flags::{ProblemFlags, SearchFlags},
    input::{Input, check_stdin_once},
    output::{Out, ignore_closed_pipe},
};

/// The most bytes in an answer: a path of 200 million cells, each on its own line.
const LONGEST_ANSWER: u64 = 1 << 31;

/// Judge an answer, and say exactly what is wrong with it
///
/// Any valid shortest path passes, unless the profile or --search dfs fixes the path. Spacing and
/// line ends are free.
#[derive(Args)]
#[command(
    verbatim_doc_comment,
    after_help = "\
Examples:
  mazeway check maze.txt answer.txt           The answer is `x y` a line, or moves such as DDRR
  ./student < in.txt | mazeway check in.txt --profile cses-labyrinth"
)]
pub(crate) struct Check {
    /// The maze, or - for standard input
    #[arg(value_hint = ValueHint::FilePath)]
    maze: Input,
    /// The answer, or - for standard input
    #[arg(default_value = "-", value_hint = ValueHint::FilePath)]
    answer: Input,
    #[command(flatten)]
    problem: ProblemFlags,
    #[command(flatten)]
    search: SearchFlags,
}

impl Check {
    pub(crate) fn run(self, out: &mut Out) -> Result<Status, Failure> {
        check_stdin_once([&self.maze, &self.answer])?;
        if self.search.compared().is_some() {
            return Err(Failure::new("an answer is checked against one search: name only one"));
        }
        let mut problem = self.problem.problem()?;
        self.search.apply(&mut problem);
        let answer = self.answer.text("an answer", LONGEST_ANSWER)?;
        if self.problem.profile.is_none() {
            problem.ask_for_path_like(&answer);
        }
        let solver = Solver::new(problem)?;
        let (verdict, status) =
            match self.maze.read("a maze", |maze| solver.check(self.maze.source(maze), &answer))? {
                Verdict::Accepted => ("accepted".into(), Status::ANSWERED),
                Verdict::Rejected(why) => (format!("rejected: {why}"), Status::NO),
            };
        ignore_closed_pipe(writeln!(out, "{verdict}"))?;
        Ok(status)
    }
}
