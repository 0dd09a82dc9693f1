//! The `mazeway` command line: flags, files and exit statuses. The mazes are in the other crates.
//!
//! It is a library only so that tools can describe the commands:
//!
//! ```
//! assert!(mazeway::command().find_subcommand("solve").is_some());
//! ```

mod batch;
mod check;
mod completions;
mod convert;
mod count;
mod failure;
mod flags;
mod generate;
mod input;
mod maze_output;
mod output;
mod profiles;
mod progress;
mod route;
mod save;
mod show;
mod solve;
mod summary;

use std::{io::Write, process::ExitCode};

use clap::{CommandFactory, Parser};

use crate::{
    failure::{Failure, Status},
    output::Out,
};

/// Runs the command that the process was started with.
pub fn run() -> ExitCode {
    let command = Command::parse();
    let result = output::stdout().map_err(Failure::from).and_then(|mut out| {
        // What was answered before a failure is still worth having.
        let (status, flushed) = (command.run(&mut out), out.flush());
        status.and_then(|status| Ok(flushed.map(|()| status)?))
    });
    result.unwrap_or_else(Failure::report).into()
}

/// The commands and their flags, for manual pages and completions.
pub fn command() -> clap::Command {
    Command::command()
}

/// Solve, check, count, draw and generate mazes
#[derive(Parser)]
#[command(name = "mazeway", version, after_help = AFTER_HELP)]
enum Command {
    Solve(solve::Solve),
    Check(check::Check),
    Count(count::Count),
    Route(route::Route),
    Generate(generate::Generate),
    Convert(convert::Convert),
    Profiles(profiles::Profiles),
    Completions(completions::Completions),
}

const AFTER_HELP: &str = "\
Examples:
  mazeway solve maze.txt                         The shortest path, whatever the file's form
  mazeway solve in.txt --profile cses-labyrinth  The exact output that a judge wants
  mazeway help solve                             A command's flags and examples

A cell is X,Y: its column, then its row, from 0 at the top left.
Exit status: 0 answered, 1 no path or a rejected answer, 2 bad input or usage.";

impl Command {
    fn run(self, out: &mut Out) -> Result<Status, Failure> {
        match self {
            Self::Solve(solve) => solve.run(out),
            Self::Check(check) => check.run(out),
            Self::Count(count) => count.run(out),
            Self::Route(route) => route.run(out),
            Self::Generate(generate) => generate.run(out),
            Self::Convert(convert) => convert.run(out),
            Self::Profiles(profiles) => profiles.run(out),
            Self::Completions(completions) => completions.run(out),
        }
    }
}

#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
struct Readme;
