//! `mazeway solve`.

use std::io::{self, IsTerminal, Write};

use clap::{Args, ValueEnum, ValueHint};
use mazeway_format::{Field, Printable, Printer, write_json};
use mazeway_grid::Answer;
use mazeway_profile::{Case, Profile};

use crate::{
    batch,
    failure::{Failure, Status, note},
    flags::{ProblemFlags, SearchFlags},
    input::{Input, check_stdin_once},
    output::Out,
    show::ShowFlags,
    summary,
};

/// Find a path through each maze
///
/// The form of a file is detected: digits, characters, CSV, an array literal, posts and walls, a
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
    #[arg(long, value_name = "FORM")]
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
    /// The cost, with six decimals for octile moves, or -1
    Cost,
    /// Every cell as `x y`, a line each
    Path,
    /// The moves, on one line
    Moves,
    /// One object a maze, on one line
    Json,
}

/// What to do with each file.
struct Job {
    profile: Profile,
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
        let mut profile = self.problem.profile()?;
        self.search.apply(&mut profile);
        let print = self.print.or(self.problem.profile.is_none().then_some(Print::Summary));
        if let Some(print) = print {
            profile.ask_path(print.field());
        }
        let job = Job { profile, print, named: self.files.len() > 1, show: self.show };
        match &self.files[..] {
            [file] => job.solve(file, out, &mut |line| note(line)),
            files => job.solve_all(files, out),
        }
    }
}

impl Print {
    fn field(self) -> Field {
        match self {
            Self::Steps => Field::Steps,
            Self::Cost => Field::Cost,
            Self::Moves => Field::Moves,
            Self::Path | Self::Summary | Self::Json => Field::Path,
        }
    }
}

impl Job {
    /// One bad file does not stop the rest.
    fn solve_all(&self, files: &[Input], out: &mut Out) -> Result<Status, Failure> {
        let (mut worst, watched) = (Status::ANSWERED, io::stdout().is_terminal());
        let work = |file: &Input| {
            let (mut text, mut notes) = (Printer::new(Vec::new()), Vec::new());
            let status = match self.solve(file, &mut text, &mut |line| notes.push(line)) {
                Err(Failure::Refused(message, status)) => {
                    Err(Failure::Refused(format!("{}: {message}", Printable(file.name())), status))
                }
                status => status,
            };
            (text.finish(), notes, status)
        };
        batch::in_order(
            files,
            batch::cores(),
            || work,
            |(text, notes, status)| {
                out.write_all(&text?)?;
                // The two streams often end up in one place, and must stay in order there.
                if watched || !notes.is_empty() || status.is_err() {
                    out.flush()?;
                }
                notes.into_iter().for_each(note);
                worst = worst.max(status.unwrap_or_else(Failure::report));
                Ok(())
            },
        )?;
        Ok(worst)
    }

    /// Answers every case of a file. Lines for standard error go to `note`.
    fn solve(
        &self,
        file: &Input,
        out: &mut Printer<impl Write>,
        note: &mut dyn FnMut(String),
    ) -> Result<Status, Failure> {
        let mut status = Status::ANSWERED;
        file.read("a maze", |input| {
            self.profile.for_each_case(input, |case| {
                let answer = self.profile.answer(case)?;
                let json = self.print == Some(Print::Json);
                self.show.show(file, &self.profile, case, answer.path(), json, out)?;
                if self.is_silent(case, &answer) {
                    out.flush()?;
                    note(format!("{}no path", self.place(file, case)));
                    status = Status::NO;
                } else {
                    self.write(file, case, &answer, out)?;
                    // A profile's own text for "no path" is an answer like any other.
                    if answer == Answer::NoPath && self.print.is_some() {
                        status = Status::NO;
                    }
                }
                Ok::<_, Failure>(())
            })
        })?;
        Ok(status)
    }

    /// Whether there is no path, and nothing on standard output to say so.
    fn is_silent(&self, case: &Case, answer: &Answer) -> bool {
        let has_text = match self.print {
            Some(print) => !matches!(print, Print::Path | Print::Moves),
            None => self.profile.no_path_text(case).is_some(),
        };
        *answer == Answer::NoPath && !has_text
    }

    fn write(
        &self,
        file: &Input,
        case: &Case,
        answer: &Answer,
        out: &mut Printer<impl Write>,
    ) -> io::Result<()> {
        if self.named {
            match self.print {
                Some(Print::Json) => {}
                Some(Print::Steps | Print::Cost | Print::Moves) => {
                    write!(out, "{}: ", Printable(file.name()))?;
                }
                _ => writeln!(out, "{}:", Printable(file.name()))?,
            }
        }
        match (self.print, answer.path()) {
            (Some(Print::Summary), path) => {
                summary::write(&self.profile, case, path, out)?;
                self.show.view(case, path, out)
            }
            (Some(Print::Json), path) => {
                write_json(&file.name(), &case.maze, path, case.context(), out)?;
                writeln!(out)
            }
            (Some(_), None) => writeln!(out, "-1"),
            _ => self.profile.write(case, answer, out).map(drop),
        }
    }

    /// Which maze a note is about, where there are several.
    fn place(&self, file: &Input, case: &Case) -> String {
        let file = self.named.then(|| format!("{}: ", Printable(file.name())));
        let case = self.profile.has_several_cases().then(|| format!("case {}: ", case.number));
        file.into_iter().chain(case).collect()
    }
}
