//! Judging someone's answer to a problem.

use mazeway_format::{CellStyle, Claim, Field, Printable, Printer, Reader, Style, Template};
use mazeway_grid::{Answer, Maze, Moves, Path, Point, Question, Search};
use mazeway_parse::Input;
use mazeway_solve::{Attempt, Fault, Standard, verdict};

use crate::{Accept, Case, Error, Profile, run::try_all_paths};

/// What a check found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The answer is right.
    Accepted,
    /// The answer is wrong, and this is the first thing wrong with it, safe to show on a terminal.
    Rejected(String),
}

impl Profile {
    /// Judges an answer to every case of an input. Spacing and line ends are free.
    pub fn check<'a>(&self, input: impl Into<Input<'a>>, answer: &str) -> Result<Verdict, Error> {
        let (mut reader, mut wrong) = (Reader::new(answer), None);
        self.for_each_case(input, |case| {
            if wrong.is_none() {
                let checked = Judge { profile: self, case }.check(&self.answer(case)?, &mut reader);
                wrong = checked.err().map(|why| match self.has_several_cases() {
                    true => format!("case {}: {why}", case.number),
                    false => why,
                });
            }
            Ok::<_, Error>(())
        })?;
        Ok(match wrong.map_or_else(|| expect_end(reader), Err) {
            Ok(()) => Verdict::Accepted,
            Err(why) => Verdict::Rejected(Printable(why).to_string()),
        })
    }
}

/// Either what passed, or what is wrong with it.
type Judged<T = ()> = Result<T, String>;

/// What passes for "no path" in a problem that has no text of its own for it.
const PLAIN_DENIALS: [&str; 2] = ["no path", "-1"];

/// Judges the answer to one case.
struct Judge<'a> {
    profile: &'a Profile,
    case: &'a Case,
}

impl Judge<'_> {
    fn check(&self, truth: &Answer, reader: &mut Reader<'_>) -> Judged {
        let start = *reader;
        let checked = match truth {
            Answer::NoPath => self.check_denial(reader),
            _ if self.eat_empty_path(reader) => Ok(()),
            _ if self.profile.ask == Question::AllPaths => self.check_all_paths(reader),
            _ => self.read(reader).and_then(|claim| self.check_claim(&claim, truth)),
        };
        checked.map_err(|why| match truth {
            _ if start.is_done() => "the answer is missing".into(),
            Answer::NoPath => why,
            _ if self.after_denial(start).is_none() => why,
            Answer::Number(number) => format!("there is an answer: {number}"),
            Answer::Path(path) if self.profile.method == Search::Bfs => {
                format!("a path does exist, of length {}", path.steps())
            }
            _ => "a path does exist".into(),
        })
    }

    /// A path of no moves may have no text, and the next case's must not be taken for it.
    fn eat_empty_path(&self, reader: &mut Reader<'_>) -> bool {
        let [start] = self.case.maze.starts[..] else { return false };
        self.profile.has_several_cases()
            && self.template().fields().contains(&Field::Moves)
            && self.case.maze.goals.contains(&start)
            && reader.eat(&self.path_text(&Path::new(start)))
    }

    fn check_denial(&self, reader: &mut Reader<'_>) -> Judged {
        let text = self.profile.no_path_text(self.case);
        if let Some(after) = self.after_denial(*reader) {
            *reader = after;
            return Ok(());
        }
        // With no text of its own, the right answer is what `run` writes: nothing.
        if text.is_none() && (reader.is_done() || self.profile.has_several_cases()) {
            return Ok(());
        }
        let wanted = text.map_or(PLAIN_DENIALS[0].into(), |text| self.text(text, &Answer::NoPath));
        let unreached = self.profile.ask == Question::Farthest;
        let fact = if unreached { "a cell is out of reach" } else { "there is no path" };
        let why = format!("{fact}, so the answer is \"{wanted}\"");
        match self.read(reader).map(|claim| self.route(&claim, Standard::Simple)) {
            Ok(Err(fault)) if !self.case.blocked => Err(format!("{fault}; {why}")),
            _ => Err(why),
        }
    }

    /// The place after the text for "no path", if that comes next.
    fn after_denial<'t>(&self, mut reader: Reader<'t>) -> Option<Reader<'t>> {
        let mut denied = match self.profile.no_path_text(self.case) {
            Some(text) => reader
                .read(text, self.case.context(), None)
                .is_ok_and(|claim| self.check_numbers(&claim, &Answer::NoPath, "").is_ok()),
            None => PLAIN_DENIALS.iter().any(|text| reader.eat(text)),
        };
        // A text such as "0" may also be how a path begins.
        denied &= reader.is_line_done() || self.profile.has_several_cases();
        denied.then_some(reader)
    }

    fn check_all_paths(&self, reader: &mut Reader<'_>) -> Judged {
        let (separator, mut number) = (&self.profile.output.path_separator, 0_u64);
        try_all_paths(self.case, |wanted| {
            number += 1;
            let ran_out = reader.is_done() || !separator.contains('\n') && reader.is_line_done();
            let checked = match number == 1 || reader.eat(separator) {
                true => self.read(reader).and_then(|claim| self.check_listed(&claim, wanted)),
                false => Err(reader.error(&format!("{separator:?}")).to_string()),
            };
            checked.map_err(|why| match ran_out && number > 1 {
                true => format!("path {number} is missing: {}", self.path_text(wanted)),
                false => format!("path {number}: {why}"),
            })
        })?;
        // After a line break, a further path belongs to the next case.
        let mut after = *reader;
        let in_case = !self.profile.has_several_cases() || !after.is_line_done();
        if in_case
            && !after.is_done()
            && after.eat(separator)
            && let Ok(claim) = self.read(&mut after)
            && let Ok(Some(_)) = self.route(&claim, Standard::Simple)
        {
            return Err(format!("path {} is a repeat", number + 1));
        }
        Ok(())
    }

    fn check_listed(&self, claim: &Claim, wanted: &Path) -> Judged {
        if self.route(claim, Standard::Simple)?.is_some_and(|path| path != *wanted) {
            return Err(format!(
                "it is valid, but the next in order is {}",
                self.path_text(wanted)
            ));
        }
        self.check_numbers(claim, &Answer::Path(wanted.clone()), "that path")
    }

    fn check_claim(&self, claim: &Claim, truth: &Answer) -> Judged {
        let Profile { accept, method, .. } = *self.profile;
        let standard = match (accept, method) {
            (Some(Accept::Simple), _) => Standard::Simple,
            (Some(Accept::Shortest), _) | (None, Search::Bfs) => Standard::Shortest,
            (Some(Accept::Exact), _) | (None, Search::Dfs) => Standard::Fixed(method),
        };
        match (self.route(claim, standard)?, method) {
            (Some(path), _) => self.check_numbers(claim, &Answer::Path(path), "its own path"),
            (None, Search::Bfs) => self.check_numbers(claim, truth, "the shortest path"),
            (None, Search::Dfs) => self.check_numbers(claim, truth, "the depth-first path"),
        }
    }

    /// `whose` names the path that the numbers should describe.
    fn check_numbers(&self, claim: &Claim, truth: &Answer, whose: &str) -> Judged {
        claim.numbers.iter().try_for_each(|&(field, ref given)| {
            let wanted = self.text(&Template::of(field, &Style::default()), truth);
            let gap = given.parse::<f64>().and_then(|given| Ok(given - wanted.parse::<f64>()?));
            let rounded = field == Field::Cost && self.case.rules.moves == Moves::Octile;
            if *given == wanted || rounded && gap.is_ok_and(|gap| gap.abs() < 1.5e-6) {
                return Ok(());
            }
            let fact = match field {
                Field::Steps => format!("the number of moves in {whose}"),
                Field::Cells => format!("the number of cells in {whose}"),
                Field::Cost => format!("the cost of {whose}"),
                Field::Case => "the number of the case".into(),
                _ => "the right number".into(),
            };
            Err(format!("the answer says {given}, but {fact} is {wanted}"))
        })
    }

    /// The path that a claim spells out, if it spells one out.
    fn route(&self, claim: &Claim, standard: Standard) -> Judged<Option<Path>> {
        let judge = |attempt| {
            self.walk(attempt, standard).map_err(|fault| fault.describe(|cell| self.name(cell)))
        };
        let by_cells = claim.cells.as_deref().map(Attempt::Cells).map(judge).transpose()?;
        let by_moves = claim.moves.as_deref().map(Attempt::Moves).map(judge).transpose()?;
        match (&by_cells, &by_moves) {
            (Some(one), Some(other)) if !one.moves().eq(other.moves()) => {
                Err("its cells and its moves are not the same path".into())
            }
            _ => Ok(by_cells.or(by_moves)),
        }
    }

    /// A path that is told backwards is judged backwards, so that steps count as they were written.
    fn walk(&self, attempt: Attempt<'_>, standard: Standard) -> Result<Path, Fault> {
        let Case { maze, rules, .. } = self.case;
        if !self.template().style().reverse {
            return verdict(maze, rules, attempt, standard);
        }
        let back = Maze { starts: maze.goals.clone(), goals: maze.starts.clone(), ..maze.clone() };
        let Standard::Fixed(_) = standard else {
            return Ok(verdict(&back, rules, attempt, standard)?.reversed());
        };
        // Only the search from the true start knows the fixed path.
        let path = verdict(&back, rules, attempt, Standard::Simple)?.reversed();
        verdict(maze, rules, Attempt::Cells(&path.cells().collect::<Vec<_>>()), standard)
    }

    fn read(&self, reader: &mut Reader<'_>) -> Judged<Claim> {
        let Maze { starts, goals, .. } = &self.case.maze;
        let more_follow =
            self.profile.has_several_cases() || self.profile.ask == Question::AllPaths;
        let last_cells = if self.template().style().reverse { starts } else { goals };
        let claim =
            reader.read(self.template(), self.case.context(), more_follow.then_some(last_cells));
        let claim = claim.map_err(|error| error.to_string())?;
        // A slip of the pen cuts a path short, and is the better thing to report.
        if more_follow { Ok(claim) } else { expect_end(*reader).map(|()| claim) }
    }

    /// A cell as the answer writes it or, if it writes none, in words.
    fn name(&self, cell: Point) -> String {
        let style = self.template().style();
        let spelling = match self.template().fields().contains(&Field::Path) {
            _ if *style == Style::default() => CellStyle::column_first("", ",", ""),
            true => return style.spell(cell),
            false => CellStyle::row_first("row ", ", column ", ""),
        };
        Style { cell: spelling, base: style.base, ..Style::default() }.spell(cell)
    }

    fn path_text(&self, path: &Path) -> String {
        self.text(self.template(), &Answer::Path(path.clone())).replace('\n', " ")
    }

    fn text(&self, template: &Template, answer: &Answer) -> String {
        let mut out = Printer::new(Vec::new());
        let text =
            template.write(answer, self.case.context(), &mut out).and_then(|()| out.finish());
        String::from_utf8_lossy(&text.expect("writing to memory cannot fail")).into_owned()
    }

    fn template(&self) -> &Template {
        &self.profile.output.answer
    }
}

fn expect_end(reader: Reader<'_>) -> Judged {
    if reader.is_done() { Ok(()) } else { Err(reader.error("the end of the answer").to_string()) }
}
