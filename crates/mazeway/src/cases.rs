//! Reads the cases of an input, and gives each the ends that the question needs.

use std::mem::take;

use mazeway_grid::{Help, InputError, Point, Setting};
use mazeway_parse::{Ends, Field, Input, Origin, Parsed};
use mazeway_profile::{Blocked, EndRule};

use crate::{Error, Instance, Result, Solver};

/// What errors need to know about the starts, or about the goals.
struct End<'a> {
    name: &'static str,
    setting: Setting,
    rule: EndRule,
    marks: &'a [String],
    origin: Option<Origin>,
    /// Whether a field lists its cells.
    is_list: bool,
}

impl Solver {
    /// Reads the cases of an input, and hands each to `visit` before it reads the next.
    pub fn for_each_case<'a, E: From<Error>>(
        &self,
        input: impl Into<Input<'a>>,
        mut visit: impl FnMut(&Instance) -> Result<(), E>,
    ) -> Result<(), E> {
        let problem = self.problem();
        let has_own_ends = self.end_rules() == [EndRule::Given; 2];
        let options = problem.read_options(match problem.input.fields.is_empty() {
            false => Ends::Corners,
            true if problem.search.question.needs_goal() && has_own_ends => Ends::Detect,
            true => Ends::Given,
        });
        for (case, parsed) in (1..).zip(mazeway_parse::cases(input, &options)) {
            let instance = self.instance(parsed.map_err(Error::Input)?);
            visit(&Instance { case, ..instance.map_err(|error| self.in_case(case, error))? })?;
        }
        Ok(())
    }

    fn instance(&self, parsed: Parsed) -> Result<Instance> {
        let (problem, origins) = (self.problem(), [parsed.reading.start, parsed.reading.goal]);
        let (question, mut instance) = (self.question(), Instance::from_parsed(parsed, problem)?);
        instance.validate_rules(question)?;
        // The ends that the question ignores are dropped, so that drawings leave them out.
        let (starts, goals) = (take(&mut instance.maze.starts), take(&mut instance.maze.goals));
        let (has_pairs, has_queries) =
            (self.has_field(&Field::Pairs), self.has_field(&Field::Queries));
        let ([start_rule, goal_rule], input) = (self.end_rules(), &problem.input);
        if question.needs_start() && !has_pairs && (!has_queries || self.queries_are_goals()) {
            let (marks, origin, is_list) =
                (&input.start_mark[..], origins[0], self.has_field(&Field::Starts));
            let end = End {
                name: "start",
                setting: Setting::From,
                rule: start_rule,
                marks,
                origin,
                is_list,
            };
            instance.maze.starts = self.resolve(&end, starts, &instance)?;
        }
        if question.needs_goal() && !has_pairs && !has_queries {
            let (marks, origin, is_list) =
                (&input.goal_mark[..], origins[1], self.has_field(&Field::Goals));
            let end =
                End { name: "goal", setting: Setting::To, rule: goal_rule, marks, origin, is_list };
            instance.maze.goals = self.resolve(&end, goals, &instance)?;
        }
        if let Some(reading) = &mut instance.reading {
            reading.start = reading.start.filter(|_| start_rule == EndRule::Given);
            reading.goal = reading.goal.filter(|_| goal_rule == EndRule::Given);
        }
        Ok(instance)
    }

    /// The rules for the start and for the goal. Ends that the caller gives replace them.
    fn end_rules(&self) -> [EndRule; 2] {
        let (search, given) = (&self.problem().search, self.problem().gives_ends());
        [(search.start, given[0]), (search.goal, given[1])]
            .map(|(rule, given)| if given { EndRule::Given } else { rule })
    }

    /// The cells of an end. Where the problem has a marker or a list for it, a corner is no substitute.
    fn resolve(&self, end: &End, mut cells: Vec<Point>, instance: &Instance) -> Result<Vec<Point>> {
        let input = &self.problem().input;
        let may_have_none = input.many_marks != Some(false) && !input.fields.is_empty();
        let is_missing = matches!(end.origin, None | Some(Origin::Corner));
        match end.marks.first() {
            _ if end.rule != EndRule::Given => {
                cells = end.rule.cells(&instance.maze, instance.fields.levels.unwrap_or(1));
            }
            _ if instance.in_metres && cells.is_empty() => {
                let error = InputError::new(format!("the map has no {}", end.name));
                return Err(error.help(Help::choose(end.setting)).into());
            }
            _ if instance.in_metres || !is_missing => {}
            _ if end.is_list => cells.clear(),
            Some(_) if may_have_none => cells.clear(),
            Some(mark) => {
                let error =
                    InputError::new(format!("the maze has no {}: no cell is {mark:?}", end.name));
                return Err(error.help("mark one").help(Help::choose(end.setting)).into());
            }
            None if end.origin.is_none() => {
                let corner = if end.setting == Setting::From {
                    EndRule::TopLeft
                } else {
                    EndRule::BottomRight
                };
                cells = corner.cells(&instance.maze, 1);
            }
            None => {}
        }
        let outside = cells.iter().find(|&&cell| !instance.maze.contains(cell));
        if let Some(&cell) = outside {
            let (width, height) = (instance.maze.width(), instance.maze.height());
            return Err(self.bad_end(end, cell, &format!("outside the {width}×{height} maze")));
        }
        let may_be_wall = end.setting == Setting::To && instance.may_end_on_wall();
        let wall = cells.iter().find(|&&cell| !may_be_wall && instance.is_wall(cell));
        match (wall, &self.templates().blocked) {
            (None, _) | (_, Blocked::Answer(_)) => Ok(cells),
            (Some(&cell), Blocked::Error) => Err(self.bad_end(end, cell, instance.obstacle(cell))),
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
            Some(Origin::Corner) if end.rule == EndRule::Given => {
                let corner = if end.setting == Setting::From { "top left" } else { "bottom right" };
                InputError::new(format!("the {name}, in the {corner} corner, is {what}"))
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
