//! Reads the cases of an input, and gives each the ends that the question needs.

use mazeway_grid::{Help, InputError, Point, Setting};
use mazeway_parse::{Ends, Input, Options, Origin, Parsed};
use mazeway_profile::{Blocked, Goal};

use crate::{Error, Instance, Result, Solver};

/// What errors need to know about the starts, or about the goals.
struct End<'a> {
    name: &'static str,
    setting: Setting,
    corner: &'static str,
    marks: &'a [String],
    origin: Option<Origin>,
}

impl Solver {
    /// Reads the cases of an input, and hands each to `visit` before it reads the next.
    pub fn for_each_case<'a, E: From<Error>>(
        &self,
        input: impl Into<Input<'a>>,
        mut visit: impl FnMut(&Instance) -> Result<(), E>,
    ) -> Result<(), E> {
        let problem = self.problem();
        let ends = match problem.input.fields.is_empty() {
            false => Ends::Corners,
            true if problem.search.question.needs_goal() && !self.ends_on_border() => Ends::Detect,
            true => Ends::Given,
        };
        let options = Options { ends, ..problem.input.clone() };
        for (case, parsed) in (1..).zip(mazeway_parse::cases(input, &options)) {
            let instance = self.instance(parsed.map_err(Error::Input)?);
            visit(&Instance { case, ..instance.map_err(|error| self.in_case(case, error))? })?;
        }
        Ok(())
    }

    fn instance(&self, parsed: Parsed) -> Result<Instance> {
        let (problem, origins) = (self.problem(), [parsed.reading.start, parsed.reading.goal]);
        let (question, mut instance) =
            (problem.search.question, Instance::from_parsed(parsed, problem));
        instance.validate_rules(question)?;
        // The ends that the question ignores are dropped, so that drawings leave them out.
        let starts = std::mem::take(&mut instance.maze.starts);
        let goals = std::mem::take(&mut instance.maze.goals);
        if question.needs_start() {
            let (marks, origin) = (&problem.input.start_mark[..], origins[0]);
            let end =
                End { name: "start", setting: Setting::From, corner: "top left", marks, origin };
            instance.maze.starts = self.resolve(&end, starts, &instance)?;
        }
        if question.needs_goal() && self.ends_on_border() {
            instance.maze.goals = mazeway_solve::border_cells(&instance.maze);
            instance.reading.iter_mut().for_each(|reading| reading.goal = None);
        } else if question.needs_goal() {
            let (marks, origin) = (&problem.input.goal_mark[..], origins[1]);
            let end =
                End { name: "goal", setting: Setting::To, corner: "bottom right", marks, origin };
            instance.maze.goals = self.resolve(&end, goals, &instance)?;
        }
        Ok(instance)
    }

    fn ends_on_border(&self) -> bool {
        self.problem().search.goal == Goal::Border && self.problem().input.to.is_empty()
    }

    /// The cells of an end. Where the problem has a marker for it, a corner is no substitute.
    fn resolve(&self, end: &End, mut cells: Vec<Point>, instance: &Instance) -> Result<Vec<Point>> {
        let input = &self.problem().input;
        let may_have_none = input.many_marks != Some(false) && !input.fields.is_empty();
        match (end.marks.first(), end.origin) {
            (Some(_), None | Some(Origin::Corner)) if may_have_none => cells.clear(),
            (Some(mark), None | Some(Origin::Corner)) => {
                let error =
                    InputError::new(format!("the maze has no {}: no cell is {mark:?}", end.name));
                return Err(error.help("mark one").help(Help::choose(end.setting)).into());
            }
            // Only a start that is needed without a goal can have no origin.
            (None, None) => cells.push(Point::new(0, 0)),
            _ => {}
        }
        let outside = cells.iter().find(|&&cell| !instance.maze.contains(cell));
        if let Some(&cell) = outside {
            let (width, height) = (instance.maze.width(), instance.maze.height());
            return Err(self.bad_end(end, cell, &format!("outside the {width}×{height} maze")));
        }
        match (cells.iter().find(|&&cell| instance.is_wall(cell)), &self.templates().blocked) {
            (None, _) | (_, Blocked::Answer(_)) => Ok(cells),
            (Some(&cell), Blocked::Error) => Err(self.bad_end(end, cell, "a wall")),
            (Some(_), &Blocked::Refusal { ref message, status }) => {
                Err(Error::Refused { message: message.clone(), status })
            }
        }
    }

    fn bad_end(&self, end: &End, cell: Point, what: &str) -> Error {
        let (name, base) = (end.name, self.problem().input.base);
        let choose =
            Help::choose(end.setting).when("to choose an open cell (column, then row, from 0)");
        Error::Input(match end.origin {
            Some(Origin::Corner) => {
                InputError::new(format!("the {name}, in the {} corner, is {what}", end.corner))
                    .help(choose)
                    .help(Help::choose(Setting::Wall).when("if another symbol is the wall"))
            }
            Some(Origin::Field) => {
                let [row, column] =
                    [cell.y, cell.x].map(|at| at.wrapping_add(base as u32).cast_signed());
                InputError::new(format!("the {name}, in row {row} and column {column}, is {what}"))
                    .help(format!("the file's rows and columns are counted from {base}"))
            }
            _ => InputError::new(format!("the {name} {cell} is {what}")).help(choose),
        })
    }

    /// An error about the ends has no line, so it names its case.
    fn in_case(&self, case: u64, mut error: Error) -> Error {
        if let Error::Input(input) = &mut error
            && self.problem().has_several_cases()
        {
            input.message = format!("case {case}: {}", input.message);
        }
        error
    }
}
