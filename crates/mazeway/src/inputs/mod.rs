//! Makes inputs for a problem.

use mazeway_generate::Recipe;
use mazeway_grid::{Help, InputError, Maze, Setting};
use mazeway_profile::EndRule;

use crate::{Error, Generator, Result, Solver, generator::generate};

impl Generator {
    /// Makes an input of so many cases for a problem.
    ///
    /// The text is read back first, so a maze that the problem's layout cannot hold is an error.
    pub fn input(&self, solver: &Solver, cases: u32) -> Result<Vec<u8>> {
        let (problem, mut recipe) = (solver.problem(), self.recipe()?);
        if cases > 1 && !problem.has_several_cases() {
            return Err(
                InputError::new("this problem's input is one maze, not several cases").into()
            );
        }
        if self.size.is_none() && problem.needs_square() {
            recipe.width = recipe.height;
        }
        recipe.border &= problem.needs_border();
        // Inputs made from seeds 1, 2 and 3 must share no case.
        let seeds = (0..cases).map(|case| recipe.seed ^ u64::from(case) << 32);
        let mazes =
            seeds.map(|seed| generate(Recipe { seed, ..recipe })).collect::<Result<Vec<_>>>()?;
        let text = problem.input_for(&mazes)?;
        if !reads_back(solver, &text, &mazes) {
            let message =
                "this problem's layout cannot hold that maze: it would be read as another";
            return Err(InputError::new(message)
                .help(Help::choose(Setting::Size).when("to try another size"))
                .into());
        }
        Ok(text)
    }
}

fn reads_back(solver: &Solver, text: &[u8], mazes: &[Maze]) -> bool {
    let (search, mut written, mut same) = (&solver.problem().search, mazes.iter(), true);
    let has_goal = search.question.needs_goal() && search.goal != EndRule::Border;
    let read = solver.for_each_case(text, |instance| {
        same &= written.next().is_some_and(|maze| {
            maze.grid == instance.maze.grid
                && (maze.starts == instance.maze.starts || !search.question.needs_start())
                && (maze.goals == instance.maze.goals || !has_goal)
        });
        Ok::<_, Error>(())
    });
    read.is_ok() && same && written.next().is_none()
}
