//! Answering a problem, and writing the answer as the problem wants it.

use std::{
    io::{self, Write},
    ops::ControlFlow,
};

use mazeway_format::{Printer, Template};
use mazeway_grid::{Answer, Question};
use mazeway_parse::Input;

use crate::{Blocked, Case, Error, Profile};

/// Whether an answer was written. Of two outcomes, the greater stands for both.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outcome {
    /// It was, if only the problem's own text for "no path".
    Answered,
    /// There is no path and the problem has no text for that, so nothing was written.
    NoPath,
}

impl Profile {
    /// Answers every case of an input. The answers before an error are still written.
    pub fn run<'a>(
        &self,
        input: impl Into<Input<'a>>,
        output: impl Write,
    ) -> Result<Outcome, Error> {
        let (mut out, mut outcome) = (Printer::new(output), Outcome::Answered);
        let result = self.for_each_case(input, |case| {
            outcome = outcome.max(self.write(case, &self.answer(case)?, &mut out)?);
            Ok(())
        });
        out.flush()?;
        result.map(|()| outcome)
    }

    /// Answers one case. Asked for every path, it only finds whether there is one:
    /// [`Profile::write`] lists them as it goes.
    pub fn answer(&self, case: &Case) -> Result<Answer, Error> {
        if case.blocked {
            return Ok(Answer::NoPath);
        }
        let answer = mazeway_solve::answer(&case.maze, &case.rules, self.ask, self.method)?;
        let none_counted = matches!(self.ask, Question::CountPaths | Question::CountShortest)
            && answer == Answer::Number(0_u8.into());
        Ok(if none_counted && self.output.none.is_some() { Answer::NoPath } else { answer })
    }

    /// Writes what [`Profile::answer`] returned, and a line break.
    pub fn write(
        &self,
        case: &Case,
        answer: &Answer,
        out: &mut Printer<impl Write>,
    ) -> io::Result<Outcome> {
        match answer {
            Answer::NoPath => match self.no_path_text(case) {
                Some(text) => text.write(answer, case.context(), out)?,
                None => return Ok(Outcome::NoPath),
            },
            _ if self.ask == Question::AllPaths => self.write_all_paths(case, out)?,
            _ => self.output.answer.write(answer, case.context(), out)?,
        }
        out.write_all(b"\n")?;
        Ok(Outcome::Answered)
    }

    /// The problem's own text for a case with no path, if it has one.
    pub fn no_path_text(&self, case: &Case) -> Option<&Template> {
        match &self.output.blocked {
            Blocked::Answer(text) if case.blocked => Some(text),
            _ => self.output.none.as_ref(),
        }
    }

    fn write_all_paths(&self, case: &Case, out: &mut Printer<impl Write>) -> io::Result<()> {
        let mut separator = "";
        try_all_paths(case, |path| {
            out.write_all(separator.as_bytes())?;
            separator = &self.output.path_separator;
            self.output.answer.write_path(path, case.context(), out)
        })
    }
}

/// Hands `visit` every simple path, until it fails.
pub(crate) fn try_all_paths<E>(
    case: &Case,
    mut visit: impl FnMut(&mazeway_grid::Path) -> Result<(), E>,
) -> Result<(), E> {
    let visit = |path: &_| visit(path).map_or_else(ControlFlow::Break, ControlFlow::Continue);
    mazeway_solve::all_paths(&case.maze, &case.rules, visit).break_value().map_or(Ok(()), Err)
}
