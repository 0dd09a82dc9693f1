//! Judges the answer to one case.

use mazeway_format::{ParsedAnswer, Placeholder, Printer, Reader, Style, Template};
use mazeway_grid::{Answer, Maze, Path, Question, Search};
use mazeway_solve::{Accept, puzzle::Puzzle};

use super::{
    Rejection,
    RejectionKind::{Malformed, Missing, NoPath, PathExists, WrongNumber, WrongPath},
};
use crate::{Error, Instance, Solver, solver::try_all_paths};

pub(super) type Judged<T = ()> = Result<T, Rejection>;

/// What passes for "no path" in a problem that has no text of its own for it.
const DEFAULT_NO_PATH: [&str; 2] = ["no path", "-1"];

/// Judges the answer to one case.
pub(super) struct Judge<'a> {
    pub(super) solver: &'a Solver,
    pub(super) instance: &'a Instance,
    pub(super) puzzle: Option<&'a Puzzle>,
    /// Whether the answer to another case or query may come next.
    pub(super) more_follow: bool,
}

impl Judge<'_> {
    /// Reads the answer to the case from `reader`, and compares it with the `expected` one.
    pub(super) fn check(
        &self,
        expected: &Answer,
        reader: &mut Reader<'_>,
    ) -> Result<Judged, Error> {
        let start = *reader;
        let checked = match expected {
            Answer::NoPath => self.check_no_path(reader),
            _ if self.eat_empty_path(reader) => Ok(()),
            _ if self.solver.question() == Question::AllPaths => self.check_all_paths(reader)?,
            Answer::Path(best) if self.eat_painted_path(best, reader) => Ok(()),
            _ if self.template().uses(&[
                Placeholder::Sizes,
                Placeholder::Table,
                Placeholder::Grid,
            ]) =>
            {
                reader
                    .expect_values(&self.text(self.template(), expected))
                    .map_err(|it| WrongNumber.because(it))
            }
            _ => self.read(reader).and_then(|claim| self.check_claim(&claim, expected)),
        };
        Ok(checked.map_err(|rejection| match expected {
            _ if start.is_done() => Missing.because("the answer is missing"),
            Answer::NoPath => rejection,
            _ if self.after_no_path(start).is_none() => rejection,
            Answer::Number(number) => PathExists.because(format!("there is an answer: {number}")),
            Answer::Path(path) if !matches!(self.instance.search, Search::Dfs | Search::Greedy) => {
                PathExists.because(format!("a path does exist, of length {}", path.steps()))
            }
            _ => PathExists.because("a path does exist"),
        }))
    }

    /// A path of no moves may have no text, and the next case's must not be taken for it.
    fn eat_empty_path(&self, reader: &mut Reader<'_>) -> bool {
        let [start] = self.instance.maze.starts[..] else { return false };
        self.more_follow
            && self.template().uses(&[Placeholder::Moves])
            && self.instance.maze.goals.contains(&start)
            && reader.eat(&self.path_text(&Path::new(start)))
    }

    fn check_no_path(&self, reader: &mut Reader<'_>) -> Judged {
        let text = self.solver.no_path_text(self.instance);
        if let Some(after) = self.after_no_path(*reader) {
            *reader = after;
            return Ok(());
        }
        let wanted =
            text.map_or(DEFAULT_NO_PATH[0].into(), |text| self.text(text, &Answer::NoPath));
        let unreached = self.solver.question() == Question::Farthest;
        let fact = if unreached { "a cell is out of reach" } else { "there is no path" };
        let why = format!("{fact}, so the answer is \"{wanted}\"");
        match self.read(reader).map(|claim| self.claimed_path(&claim, Accept::Any, None)) {
            Ok(Err(wrong)) if !self.solver.is_blocked(self.instance) => {
                Err(NoPath.because(format!("{wrong}; {why}")))
            }
            _ => Err(NoPath.because(why)),
        }
    }

    /// The reader after the text for "no path", if that comes next.
    fn after_no_path<'t>(&self, mut reader: Reader<'t>) -> Option<Reader<'t>> {
        let mut matches = match self.solver.no_path_text(self.instance) {
            Some(text) => reader
                .read(text, self.instance.context(), None)
                .is_ok_and(|claim| self.check_numbers(&claim, &Answer::NoPath, "").is_ok()),
            None => DEFAULT_NO_PATH.iter().any(|text| reader.eat(text)),
        };
        // A text such as "0" may also be how a path begins.
        matches &= reader.is_line_done() || self.more_follow;
        matches.then_some(reader)
    }

    fn check_all_paths(&self, reader: &mut Reader<'_>) -> Result<Judged, Error> {
        let (separator, mut number) = (&self.solver.templates().path_separator, 0_u64);
        let listed = try_all_paths(self.instance, |wanted| {
            number += 1;
            let ran_out = reader.is_done() || !separator.contains('\n') && reader.is_line_done();
            let checked = match number == 1 || reader.eat(separator) {
                true => self.read(reader).and_then(|claim| self.check_listed(&claim, wanted)),
                false => Err(Malformed.because(reader.error(&format!("{separator:?}")))),
            };
            checked.map_err(|why| match ran_out && number > 1 {
                true => {
                    Missing.because(format!("path {number} is missing: {}", self.path_text(wanted)))
                }
                false => why.kind.because(format!("path {number}: {why}")),
            })
        })?;
        if listed.is_err() {
            return Ok(listed);
        }
        // After a line break, a further path belongs to the next case.
        let mut after = *reader;
        let in_case = !self.more_follow || !after.is_line_done();
        if in_case
            && !after.is_done()
            && after.eat(separator)
            && let Ok(claim) = self.read(&mut after)
            && let Ok(Some(_)) = self.claimed_path(&claim, Accept::Simple, None)
        {
            return Ok(Err(WrongPath.because(format!("path {} is a repeat", number + 1))));
        }
        Ok(Ok(()))
    }

    fn check_listed(&self, claim: &ParsedAnswer, wanted: &Path) -> Judged {
        if self.claimed_path(claim, Accept::Simple, None)?.is_some_and(|path| path != *wanted) {
            return Err(WrongPath.because(format!(
                "it is valid, but the next in order is {}",
                self.path_text(wanted)
            )));
        }
        self.check_numbers(claim, &Answer::Path(wanted.clone()), "that path")
    }

    /// The paths that pass.
    pub(super) fn accept(&self) -> Accept {
        self.solver.problem().search.accept.unwrap_or(match self.instance.search {
            Search::Dfs | Search::Greedy => Accept::Exact,
            _ => Accept::Shortest,
        })
    }

    fn check_claim(&self, claim: &ParsedAnswer, expected: &Answer) -> Judged {
        match (self.claimed_path(claim, self.accept(), expected.path())?, self.instance.search) {
            (Some(path), _) => self.check_numbers(claim, &Answer::Path(path), "its own path"),
            (None, Search::Dfs) => self.check_numbers(claim, expected, "the depth-first path"),
            (None, Search::Greedy) => self.check_numbers(claim, expected, "the greedy path"),
            (None, _) => self.check_numbers(claim, expected, "the shortest path"),
        }
    }

    /// `whose` names the path that the numbers should describe.
    fn check_numbers(&self, claim: &ParsedAnswer, expected: &Answer, whose: &str) -> Judged {
        claim.numbers.iter().try_for_each(|&(expression, ref given)| {
            let wanted = self.text(&Template::of(expression, &Style::default()), expected);
            let gap = given.parse::<f64>().and_then(|given| Ok(given - wanted.parse::<f64>()?));
            // A real number has six decimals, and a real cost is within a millionth of the least.
            let tolerance = wanted
                .parse()
                .ok()
                .filter(|_| wanted.contains('.'))
                .map(|it: f64| 1.5e-6_f64.max(it * 1e-6));
            if *given == wanted
                || gap.ok().zip(tolerance).is_some_and(|(gap, most)| gap.abs() < most)
            {
                return Ok(());
            }
            let fact = match expression.first {
                _ if expression != expression.first.into() => "the right number".into(),
                Placeholder::Steps => format!("the number of moves in {whose}"),
                Placeholder::Cells => format!("the number of cells in {whose}"),
                Placeholder::Cost => format!("the cost of {whose}"),
                Placeholder::Case => "the number of the case".into(),
                _ => "the right number".into(),
            };
            Err(WrongNumber.because(format!("the answer says {given}, but {fact} is {wanted}")))
        })
    }

    fn read(&self, reader: &mut Reader<'_>) -> Judged<ParsedAnswer> {
        let Maze { starts, goals, .. } = &self.instance.maze;
        let more_follow = self.more_follow || self.solver.question() == Question::AllPaths;
        let last_cells = if self.template().style().reverse { starts } else { goals };
        let claim = reader.read(
            self.template(),
            self.instance.context(),
            more_follow.then_some(last_cells),
        );
        let claim = claim.map_err(|error| Malformed.because(error))?;
        // A typo makes the path look too short, so report the typo first.
        if more_follow { Ok(claim) } else { expect_end(*reader).map(|()| claim) }
    }

    fn path_text(&self, path: &Path) -> String {
        self.text(self.template(), &Answer::Path(path.clone())).replace('\n', " ")
    }

    pub(super) fn text(&self, template: &Template, answer: &Answer) -> String {
        let mut out = Printer::new(Vec::new());
        let text =
            template.write(answer, self.instance.context(), &mut out).and_then(|()| out.finish());
        String::from_utf8_lossy(&text.expect("writing to memory cannot fail")).into_owned()
    }

    pub(super) fn template(&self) -> &Template {
        &self.solver.templates().answer
    }
}

pub(super) fn expect_end(reader: Reader<'_>) -> Judged {
    if reader.is_done() {
        Ok(())
    } else {
        Err(Malformed.because(reader.error("the end of the answer")))
    }
}
