//! One module for each command.

mod cases;
mod check;
mod completions;
mod convert;
mod count;
mod distances;
mod generate;
mod profiles;
mod route;
mod solve;
mod solve_many;
mod solve_task;
mod suite;
mod test;

use clap::Parser;

use crate::{
    failure::{Failure, Status},
    output::Out,
};

/// Solve, check, count, draw and generate mazes
#[derive(Parser)]
// With `defer`, only the chosen command's flags are built, which shortens start-up.
#[command(name = "mazeway", version, after_help = AFTER_HELP, defer = true)]
pub(crate) enum Command {
    Solve(solve::Solve),
    Check(check::Check),
    Test(test::Test),
    Count(count::Count),
    Distances(distances::Distances),
    Route(route::Route),
    Generate(generate::Generate),
    Convert(convert::Convert),
    Profiles(profiles::Profiles),
    Completions(completions::Completions),
}

const AFTER_HELP: &str = "\
Examples:
  mazeway solve maze.txt                         The shortest path, whatever the file's format
  mazeway solve in.txt --profile cses-labyrinth  The exact output that a judge wants
  mazeway help solve                             A command's flags and examples

A cell is X,Y: its column, then its row, from 0 at the top left.
Exit status: 0 answered, 1 no path or a rejected answer, 2 bad input or usage.";

impl Command {
    pub(crate) fn run(self, out: &mut Out) -> Result<Status, Failure> {
        match self {
            Self::Solve(solve) => solve.run(out),
            Self::Check(check) => check.run(out),
            Self::Test(test) => test.run(out),
            Self::Count(count) => count.run(out),
            Self::Distances(distances) => distances.run(out),
            Self::Route(route) => route.run(out),
            Self::Generate(generate) => generate.run(out),
            Self::Convert(convert) => convert.run(out),
            Self::Profiles(profiles) => profiles.run(out),
            Self::Completions(completions) => completions.run(out),
        }
    }
}
