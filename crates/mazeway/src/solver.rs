//! Answers a problem, and writes the answer as the problem wants it.

use std::{io::Write, ops::ControlFlow};

use mazeway_format::{Printer, Template};
use mazeway_grid::{Answer, InputError, Path, Question};
use mazeway_parse::Input;
use mazeway_profile::{Blocked, Problem, Templates};

use crate::{Instance, Result};

/// A [`Problem`] that has been checked and is ready to run.
#[derive(Clone, Debug)]
pub struct Solver {
    problem: Problem,
    templates: Templates,
}

/// Whether an answer was written. The outcome of several cases is the greatest of theirs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outcome {
    /// It was, even if it is the problem's own text for "no path".
    Answered,
    /// There is no path and the problem has no text for that, so nothing was written.
    NoPath,
}

impl Solver {
    /// Checks a problem.
    pub fn new(problem: Problem) -> Result<Self> {
        Ok(Self { templates: problem.compile().map_err(InputError::from)?, problem })
    }

    /// The problem that it solves.
    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    /// Answers every case of an input. The answers before an error are still written.
    pub fn run<'a>(&self, input: impl Into<Input<'a>>, output: impl Write) -> Result<Outcome> {
        let (mut out, mut outcome) = (Printer::new(output), Outcome::Answered);
        let result = self.for_each_case(input, |instance| {
            outcome = outcome.max(self.write(instance, &self.answer(instance)?, &mut out)?);
            Ok(())
        });
        out.flush()?;
        result.map(|()| outcome)
    }

    /// Writes what [`Solver::answer`] returned, and a line break.
    pub fn write(
        &self,
        instance: &Instance,
        answer: &Answer,
        out: &mut Printer<impl Write>,
    ) -> Result<Outcome> {
        if let Answer::Each(answers) = answer {
            let separator = self.templates.answer.style().list_separator.as_bytes();
            for (index, answer) in answers.iter().enumerate() {
                out.write_all(if index == 0 { b"" } else { separator })?;
                // Every query gets a line, so that the answers after it stay in place.
                if self.write_one(instance, answer, out)? == Outcome::NoPath {
                    out.write_all(b"-1")?;
                }
            }
        } else if self.write_one(instance, answer, out)? == Outcome::NoPath {
            return Ok(Outcome::NoPath);
        }
        out.write_all(b"\n")?;
        Ok(Outcome::Answered)
    }

    fn write_one(
        &self,
        instance: &Instance,
        answer: &Answer,
        out: &mut Printer<impl Write>,
    ) -> Result<Outcome> {
        match answer {
            Answer::NoPath => match self.no_path_text(instance) {
                Some(text) => text.write(answer, instance.context(), out)?,
                None => return Ok(Outcome::NoPath),
            },
            _ if self.question() == Question::AllPaths => self.write_all_paths(instance, out)?,
            _ => self.templates.answer.write(answer, instance.context(), out)?,
        }
        Ok(Outcome::Answered)
    }

    /// The problem's own text for a case with no path, if it has one.
    pub fn no_path_text(&self, instance: &Instance) -> Option<&Template> {
        match &self.templates.blocked {
            Blocked::Answer(text) if self.is_blocked(instance) => Some(text),
            _ => self.templates.none.as_ref(),
        }
    }

    pub(crate) fn templates(&self) -> &Templates {
        &self.templates
    }

    pub(crate) fn question(&self) -> Question {
        self.problem.search.question
    }

    /// Whether an end is on a wall, in a problem that has an answer for that.
    pub(crate) fn is_blocked(&self, instance: &Instance) -> bool {
        matches!(self.templates.blocked, Blocked::Answer(_)) && instance.has_end_on_wall()
    }

    fn write_all_paths(&self, instance: &Instance, out: &mut Printer<impl Write>) -> Result<()> {
        let mut separator = "";
        try_all_paths(instance, |path| {
            out.write_all(separator.as_bytes())?;
            separator = &self.templates.path_separator;
            self.templates.answer.write_path(path, instance.context(), out)
        })??;
        Ok(())
    }
}

/// Hands `visit` every simple path, until it fails. The inner error is its own.
pub(crate) fn try_all_paths<E>(
    instance: &Instance,
    mut visit: impl FnMut(&Path) -> Result<(), E>,
) -> Result<Result<(), E>> {
    let Instance { maze, rules, .. } = instance;
    let visit = |path: &_| visit(path).map_or_else(ControlFlow::Break, ControlFlow::Continue);
    let flow = match instance.puzzle()? {
        Some(puzzle) => puzzle.all_paths(&maze.starts, &maze.goals, visit)?,
        None => mazeway_solve::all_paths(maze, rules, visit),
    };
    Ok(flow.break_value().map_or(Ok(()), Err))
}
