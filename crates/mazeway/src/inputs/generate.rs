//! One input whose mazes come from a [`Generator`]'s settings.

use mazeway_generate::{Recipe, Solvable};
use mazeway_grid::{Answer, Help, InputError, Point, Question, Setting};
use mazeway_parse::Field;
use mazeway_profile::{Bounds, Case, EndRule, Limits, OutputOptions, PathPromise, Problem, Text};

use super::{
    InputMaker, no_input,
    random::Random,
    ranges::{EndSource, most_simple_paths},
    verify::lacks_path,
};
use crate::{Error, Generator, Result, Solver, generator::generate};

/// How often a case is drawn before the settings are given up on, and how many cells in all.
const MOST_TRIES: u64 = 2000;
const MOST_CELLS: u64 = 20_000_000;
/// The share of those tries after which a maze that only the puzzle rules block will do.
const PATH_SHARE: u64 = 10;

impl Generator {
    /// Makes an input of so many cases for a problem, within its limits. A size, a number of cases
    /// or a wish for no path that is given here replaces the limits that are in its way.
    ///
    /// The text is read back first, so a maze that the problem's layout cannot hold is an error.
    pub fn input(&self, solver: &Solver, cases: u32) -> Result<Vec<u8>> {
        if cases > 1 && !solver.problem().has_several_cases() {
            return Err(
                InputError::new("this problem's input is one maze, not several cases").into()
            );
        }
        if matches!(
            self.algorithm,
            mazeway_generate::Algorithm::Hills | mazeway_generate::Algorithm::Noise
        ) {
            let message = format!(
                "{} makes terrain, but a problem's input takes its costs from its profile",
                self.algorithm
            );
            return Err(InputError::new(message)
                .help(Help::set(Setting::Algorithm, "random"))
                .into());
        }
        let mut maker = InputMaker::new(Solver::new(self.relax(solver.problem()))?)?;
        let (recipe, ranges) = (self.recipe()?, &mut maker.ranges);
        let mut size = ranges.fit([recipe.width.into(), recipe.height.into(), 3]);
        if let Some((cols, rows)) = self.size {
            if maker.fields.contains(&Field::Size) && cols != rows {
                let help = Help::choose(Setting::Size).when("to choose the side with one number");
                return Err(InputError::new("this problem's mazes are square").help(help).into());
            }
            (ranges.cols.max, ranges.rows.max, ranges.cells.max) = (i64::MAX, i64::MAX, i64::MAX);
            (size[0], size[1], ranges.simple_paths) = (cols, rows, None);
        }
        // Inputs made from seeds 1, 2 and 3 must share no case.
        let seeds = (0..cases).map(|case| recipe.seed ^ u64::from(case) << 32);
        let cases =
            seeds.map(|seed| maker.case_from(Recipe { seed, ..recipe }, size, self.size.is_none()));
        let cases = cases.collect::<Result<Vec<_>>>()?;
        if cases.len() == 1 {
            return Ok(maker.writer.write(&cases).into_bytes());
        }
        // Cases that are read rightly on their own may still run into each other.
        let test = maker.verify_part(cases, |_, _| {}).map_err(|invalid| no_input(&invalid.0))?;
        Ok(test.input.into_bytes())
    }

    /// The problem without the limits that these settings replace. No answer is wanted, so it asks
    /// only what is needed to tell whether there is a path.
    fn relax(&self, problem: &Problem) -> Problem {
        let mut problem = problem.clone();
        problem.limits.simple_paths = most_simple_paths(&problem);
        let Problem { limits, search, output, .. } = &mut problem;
        if self.size.is_some() {
            // A large maze with loops hardly ever has a single path.
            limits.path = limits.path.map(|_| PathPromise::Exists);
            let at_least = |bounds: Option<Bounds>| bounds.map(|it| Bounds { max: None, ..it });
            let walls = limits.walls.filter(|it| it.max == Some(0)).or(at_least(limits.walls));
            let (floor, old) = (at_least(limits.floor), limits.clone());
            let [sides, rows, cols, cells, region_cells] = [None; 5];
            *limits = Limits {
                sides,
                rows,
                cols,
                cells,
                region_cells,
                walls,
                floor,
                square: false,
                ..old
            };
        }
        limits.path.take_if(|_| self.solvable != Solvable::Yes);
        search.question = match search.question {
            question if question.needs_goal() => Question::Reachable,
            Question::Diameter => Question::Regions,
            question => question,
        };
        let OutputOptions { blocked, blocked_status, .. } = std::mem::take(output);
        let none = Some(Text(String::new()));
        *output = OutputOptions { none, blocked, blocked_status, ..OutputOptions::default() };
        problem
    }
}

impl InputMaker {
    /// The first valid case from a recipe's seed, and then from seeds that follow from it.
    /// If it `may_shrink`, it tries smaller sizes too, since some promises need a small maze.
    fn case_from(&self, mut recipe: Recipe, size: [u32; 3], may_shrink: bool) -> Result<Case> {
        let random = &mut Random::new(recipe.seed, 0);
        let cells = size.into_iter().map(u64::from).fold(1, u64::saturating_mul);
        let tries = (MOST_CELLS / cells.max(1)).clamp(3, MOST_TRIES);
        let (mut reason, mut blocked) = (String::new(), None);
        for number in 0..tries {
            let tenths = 10 - (number / 20 % 10) as i64;
            let smaller = self.ranges.fit(size.map(|side| i64::from(side) * tenths / 10));
            let size = if may_shrink { smaller } else { size };
            // The corners are the ends at first, but some promises need others.
            let mut case = self.build(recipe, size, number >= tries / 2, random)?;
            self.fill(&mut case, true, false, random);
            let mut has_path = false;
            let observe = |_: &_, answer: &Answer| has_path = !lacks_path(answer);
            match (self.verify_part(vec![case], observe), recipe.solvable) {
                (Err(invalid), _) => reason = invalid.0,
                (Ok(mut test), _) if !self.solver.question().needs_goal() => {
                    return Ok(test.cases.remove(0));
                }
                (Ok(_), Solvable::No) if has_path => {
                    reason = "its rules always leave a path".into()
                }
                (Ok(mut test), Solvable::Yes) if !has_path => blocked = test.cases.pop(),
                (Ok(mut test), _) => return Ok(test.cases.remove(0)),
            }
            if blocked.is_some() && number >= tries / PATH_SHARE {
                break;
            }
            recipe.seed = random.seed();
        }
        blocked.ok_or_else(|| match no_input(&reason) {
            Error::Input(error) => {
                error.help(Help::choose(Setting::Size).when("to try another size")).into()
            }
            other => other,
        })
    }

    /// A case with a recipe's walls on each level, and its ends.
    fn build(
        &self,
        recipe: Recipe,
        size: [u32; 3],
        any_ends: bool,
        random: &mut Random,
    ) -> Result<Case> {
        // Getting out of an outer wall is no puzzle from a corner.
        let border = recipe.border
            && self.solver.problem().search.goal == EndRule::Border
            && matches!(self.ranges.ends[0], EndSource::Written(_));
        let margin = self.margin(size[0], size[1]);
        let [width, height] = [size[0], size[1]].map(|side| side - 2 * margin);
        let level = |level| {
            let seed = if level == 0 { recipe.seed } else { random.seed() };
            generate(Recipe { width, height, border, seed, ..recipe })
        };
        let mazes = (0..size[2]).map(level).collect::<Result<Vec<_>>>()?;
        let mut case = self.frame(size, mazes.iter().map(|maze| &maze.grid));
        let (start, goal) = (mazes[0].starts[0], mazes[mazes.len() - 1].goals[0]);
        let goal = Point::new(goal.x + margin, goal.y + margin + case.height() - case.rows);
        let mut start = Point::new(start.x + margin, start.y + margin);
        let mut open: Vec<_> =
            case.points_where(true).filter(|&it| it != start && it != goal).collect();
        if any_ends || self.solver.problem().search.goal == EndRule::Edge {
            start = random.take(&mut open).unwrap_or(start);
        }
        [case.starts, case.goals] = [(0, start), (1, goal)].map(|(end, first)| {
            let source = &self.ranges.ends[end];
            let EndSource::Written(range) = source else {
                return source.unwritten(&case).unwrap_or_default();
            };
            let others = std::iter::from_fn(|| random.take(&mut open));
            [first].into_iter().chain(others).take(range.clamp(1) as usize).collect()
        });
        Ok(case)
    }
}
