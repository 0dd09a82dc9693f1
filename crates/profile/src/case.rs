//! From an input to mazes that are ready to solve: ends settled, rules fixed.

use mazeway_format::{CellStyle, Context, Style};
use mazeway_grid::{Maze, Moves, Point, Question, Rules, Search};
use mazeway_parse::{Ends, Framing, Input, Options, Origin, Parsed, Reading};

use crate::{Blocked, Error, Goal, Profile, error::fault};

/// One maze of an input, with the ends that its question needs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Case {
    /// Its place in the input, from 1.
    pub number: u64,
    /// The maze.
    pub maze: Maze,
    /// The moves that are legal in it.
    pub rules: Rules,
    /// How it was read.
    pub reading: Reading,
    /// Its picture file.
    pub picture: Option<std::sync::Arc<[u8]>>,
    /// Whether an end is on a wall, in a problem that has an answer for that.
    pub blocked: bool,
}

/// The words and the sources of the starts, or of the goals.
struct End<'a> {
    name: &'static str,
    flag: &'static str,
    corner: &'static str,
    marks: &'a [String],
    origin: Option<Origin>,
}

impl Case {
    /// What a template needs to know of this case.
    pub fn context(&self) -> Context {
        Context { case: self.number, moves: self.rules.moves }
    }
}

impl Profile {
    /// Reads the cases of an input, and hands each to `visit` before it reads the next.
    pub fn for_each_case<'a, E: From<Error>>(
        &self,
        input: impl Into<Input<'a>>,
        mut visit: impl FnMut(&Case) -> Result<(), E>,
    ) -> Result<(), E> {
        let ends = match self.input.fields.is_empty() {
            false => Ends::Corners,
            true if self.ask.needs_goal() && !self.ends_on_border() => Ends::Detect,
            true => Ends::Given,
        };
        let options = Options { ends, ..self.input.clone() };
        for (number, parsed) in (1..).zip(mazeway_parse::cases(input, &options)) {
            let case = self.case(number, parsed.map_err(Error::Input)?);
            visit(&case.map_err(|error| self.in_case(number, error))?)?;
        }
        Ok(())
    }

    /// Whether an input may hold more than one maze.
    pub fn has_several_cases(&self) -> bool {
        self.input.cases != Framing::One
    }

    fn case(&self, number: u64, parsed: Parsed) -> Result<Case, Error> {
        let (question, rules) = (self.ask, self.movement.rules(&parsed)?);
        if (question, self.method) == (Question::Path, Search::Dfs) && rules.moves == Moves::Octile
        {
            let cause = "depth-first search takes no account of costs, so it refuses octile moves";
            return Err(fault(cause, "use --moves 4, --moves 8 or --search bfs").into());
        }
        let Parsed { mut maze, mut reading, picture, .. } = parsed;
        let mut blocked = false;
        if question.needs_start() {
            let (marks, origin) = (&self.input.start_mark, reading.start);
            let end = End { name: "start", flag: "--from", corner: "top left", marks, origin };
            self.settle(&end, &mut maze.starts)?;
            blocked |= self.is_blocked(&end, &maze.starts, &maze)?;
        }
        if question.needs_goal() && self.ends_on_border() {
            (maze.goals, reading.goal) = (mazeway_solve::border_cells(&maze), None);
        } else if question.needs_goal() {
            let (marks, origin) = (&self.input.goal_mark, reading.goal);
            let end = End { name: "goal", flag: "--to", corner: "bottom right", marks, origin };
            self.settle(&end, &mut maze.goals)?;
            blocked |= self.is_blocked(&end, &maze.goals, &maze)?;
        }
        Ok(Case { number, maze, rules, reading, picture, blocked })
    }

    fn ends_on_border(&self) -> bool {
        self.goal == Goal::Border && self.input.to.is_empty()
    }

    /// Deals with an end that the input does not give. Where the problem has a mark for it, a corner
    /// is no stand-in.
    fn settle(&self, end: &End<'_>, cells: &mut Vec<Point>) -> Result<(), Error> {
        let End { name, flag, marks, origin, .. } = end;
        let any_number = self.input.many_marks != Some(false) && !self.input.fields.is_empty();
        match (marks.first(), origin) {
            (Some(_), None | Some(Origin::Corner)) if any_number => cells.clear(),
            (Some(mark), None | Some(Origin::Corner)) => {
                let cause = format!("the maze has no {name}: no cell is {mark:?}");
                return Err(fault(cause, format!("mark one, or give it with {flag} X,Y")).into());
            }
            // Only a start that is wanted without a goal can be left so.
            (None, None) => cells.push(Point::new(0, 0)),
            _ => {}
        }
        Ok(())
    }

    fn is_blocked(&self, end: &End<'_>, cells: &[Point], maze: &Maze) -> Result<bool, Error> {
        let End { name, flag, corner, .. } = end;
        let Some(&cell) = cells.iter().find(|&&cell| !maze.is_open(cell)) else { return Ok(false) };
        let (width, height, base) = (maze.width(), maze.height(), self.input.base as u32);
        let mut help = format!("choose an open cell with {flag} X,Y (column, then row, from 0)");
        let which = match end.origin {
            Some(Origin::Corner) => {
                help.push_str(", or name the wall symbol with --wall");
                format!("the {name}, in the {corner} corner,")
            }
            Some(Origin::Field) => {
                help = format!("the file's rows and columns are counted from {base}");
                let words = CellStyle::row_first("row ", " and column ", "");
                format!(
                    "the {name}, in {},",
                    Style { cell: words, base, ..Style::default() }.spell(cell)
                )
            }
            _ => format!("the {name} {cell}"),
        };
        match &self.output.blocked {
            _ if !maze.contains(cell) => {
                Err(fault(format!("{which} is outside the {width}×{height} maze"), help).into())
            }
            Blocked::Error => Err(fault(format!("{which} is a wall"), help).into()),
            Blocked::Answer(_) => Ok(true),
            &Blocked::Refusal { ref message, status } => {
                Err(Error::Refused { message: message.clone(), status })
            }
        }
    }

    /// An error about the ends has no line, so it is placed by its case.
    fn in_case(&self, number: u64, mut error: Error) -> Error {
        if let Error::Input(input) = &mut error
            && self.has_several_cases()
        {
            input.message = format!("case {number}: {}", input.message);
        }
        error
    }
}
