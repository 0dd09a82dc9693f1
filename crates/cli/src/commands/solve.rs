//! `mazeway solve`.

use std::io::Write;

use clap::{Args, ValueEnum, ValueHint};
use mazeway::{
    Answer, Instance, Solver,
    format::{Placeholder, Printable, Printer},
};

use super::{cases::answer_cases, solve_many::solve_many};
use crate::{
    failure::{Failure, Status, flag, note},
    flags::{ProblemFlags, SearchFlags},
    input::{Input, check_stdin_once},
    output::Out,
    show::ShowFlags,
};

/// Find a path through each maze
///
/// The format of a file is detected: digits, characters, CSV, an array literal, posts and walls, a
/// Moving AI map or a picture. The ends are its markers, the gaps in its outer wall or its corners.
#[derive(Args)]
#[command(
    verbatim_doc_comment,
    after_help = "\
Examples:
  mazeway solve maze.txt                              The length, the ends and how it was read
  mazeway solve maze.png --print moves                One line, such as DDRR
  mazeway solve maze.csv --from 0,4 --to 9,0 --moves 8
  mazeway solve maze.txt --search dfs --order R,D,L,U --print path
  mazeway solve maze.txt --draw solved.svg            A picture of the path
  mazeway solve in.txt --profile poj-3984             The exact output that a judge wants
  mazeway solve mazes/*.txt --print json              Many files, an object a line"
)]
pub(crate) struct Solve {
    /// The mazes, or - for standard input
    #[arg(value_name = "FILE", default_value = "-", value_hint = ValueHint::FilePath)]
    files: Vec<Input>,
    /// What to print of the path [default: summary, or the profile's own answer]
    #[arg(long, value_name = "FORMAT")]
    print: Option<Print>,
    #[command(flatten)]
    search: SearchFlags,
    #[command(flatten)]
    problem: ProblemFlags,
    #[command(flatten)]
    show: ShowFlags,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Print {
    /// The length, the ends, the move rule, and how the file was read
    Summary,
    /// The number of moves, or -1
    Steps,
    /// The cost, with six decimals if it need not be whole, or -1
    Cost,
    /// Every cell as `x y`, a line each
    Path,
    /// The moves, on one line
    Moves,
    /// The ends and the cells where the path turns, as `x,y`, on one line
    Waypoints,
    /// One object a maze, on one line
    Json,
}

/// What to do with each file.
struct Task {
    solver: Solver,
    /// With none, the profile writes its own answer.
    print: Option<Print>,
    /// Whether each answer carries the name of its file.
    named: bool,
    show: ShowFlags,
}

impl Solve {
    pub(crate) fn run(self, out: &mut Out) -> Result<Status, Failure> {
        check_stdin_once(&self.files)?;
        self.show.check(&self.files)?;
        let mut problem = self.problem.problem()?;
        self.search.apply(&mut problem);
        let print = self.print.or(self.problem.profile.is_none().then_some(Print::Summary));
        if let Some(print) = print {
            problem.ask_for_path(print.field());
        }
        let (solver, named) = (Solver::new(problem)?, self.files.len() > 1);
        let task = Task { solver, print, named, show: self.show };
        match &self.files[..] {
            [file] => task.solve(file, out, &mut |line| note(line)),
            files => solve_many(files, |file, out, note| task.solve(file, out, note), out),
        }
    }
}

impl Print {
    fn field(self) -> Placeholder {
        match self {
            Self::Steps => Placeholder::Steps,
            Self::Cost => Placeholder::Cost,
            Self::Moves => Placeholder::Moves,
            Self::Path | Self::Waypoints | Self::Summary | Self::Json => Placeholder::Path,
        }
    }
}

impl Task {
    /// Answers every case of a file. Lines for standard error go to `note`.
    fn solve(
        &self,
        file: &Input,
        out: &mut Printer<impl Write>,
        note: &mut dyn FnMut(String),
    ) -> Result<Status, Failure> {
        let mut status = Status::ANSWERED;
        answer_cases(&self.solver, file, out, |instance, out| {
            let answer = self.solver.answer(instance)?;
            let has_text = answer != Answer::NoPath || self.has_no_path_text(instance);
            // A profile's own text for "no path" is an answer like any other.
            if !has_text || answer == Answer::NoPath && self.print.is_some() {
                status = Status::NO;
            }
            let (question, json) =
                (self.solver.problem().search.question, self.print == Some(Print::Json));
            self.show.show(file, instance, question, answer.path(), json, out)?;
            if has_text {
                return self.write(file, instance, &answer, out);
            }
            // The two streams often end up in one place, and must stay in order there.
            let flushed = out.flush();
            note(format!("{}no path", self.prefix(file, instance)));
            Ok(flushed?)
        })?;
        Ok(status)
    }

    /// Whether standard output has a way to say that there is no path.
    fn has_no_path_text(&self, instance: &Instance) -> bool {
        match self.print {
            Some(print) => !matches!(print, Print::Path | Print::Moves),
            None => self.solver.no_path_text(instance).is_some(),
        }
    }

    fn write(
        &self,
        file: &Input,
        instance: &Instance,
        answer: &Answer,
        out: &mut Printer<impl Write>,
    ) -> Result<(), Failure> {
        if self.named {
            match self.print {
                Some(Print::Json) => {}
                Some(Print::Steps | Print::Cost | Print::Moves | Print::Waypoints) => {
                    write!(out, "{}: ", Printable(file.name()))?;
                }
                _ => writeln!(out, "{}:", Printable(file.name()))?,
            }
        }
        match (self.print, answer.path()) {
            (Some(Print::Summary), path) => {
                writeln!(out, "{}", instance.summary(path).describe(flag))?;
                instance.reading.iter().try_for_each(|reading| {
                    writeln!(out, "read as {}", reading.describe("flag"))
                })?;
                return self.show.view(instance, path, out);
            }
            (Some(Print::Json), path) => {
                instance.write_json(&file.name(), path, out)?;
                writeln!(out)
            }
            (Some(_), None) => writeln!(out, "-1"),
            (Some(Print::Waypoints), Some(path)) => {
                let names: Vec<_> =
                    path.waypoints().into_iter().map(|cell| instance.name_of(cell)).collect();
                writeln!(out, "{}", names.join(" "))
            }
            (Some(Print::Path), Some(path))
                if let Some(points) = instance.to_metres(path.cells()) =>
            {
                points.iter().try_for_each(|[x, y]| writeln!(out, "{x} {y}"))
            }
            _ => return Ok(self.solver.write(instance, answer, out).map(drop)?),
        }?;
        Ok(())
    }

    /// Which maze a note is about, where there are several.
    fn prefix(&self, file: &Input, instance: &Instance) -> String {
        let file = self.named.then(|| format!("{}: ", Printable(file.name())));
        let has_cases = self.solver.problem().has_several_cases();
        file.into_iter().chain(has_cases.then(|| format!("case {}: ", instance.case))).collect()
    }
}
