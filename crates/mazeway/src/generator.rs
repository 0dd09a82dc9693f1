//! Makes mazes from a seed, and inputs for a problem.

use mazeway_generate::{Algorithm, Recipe, Solvable};
use mazeway_grid::{Frame, Help, InputError, Maze, Setting};
use mazeway_profile::EndRule;
use serde::{Deserialize, Serialize};

use crate::{Error, OutputFormat, Result, Solver, format::MazeFormat};

/// The settings of a generated maze. The same settings give the same maze on every platform.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Generator {
    /// How the walls are laid.
    pub algorithm: Algorithm,
    /// The columns and rows. Left out: 39 by 19, which fits a terminal.
    pub size: Option<(u32, u32)>,
    /// Which of all such mazes.
    pub seed: u64,
    /// The percentage of dead ends to open into loops, for an algorithm that carves corridors.
    pub braid: Option<u8>,
    /// The percentage of cells that begin as walls, for an algorithm that scatters them.
    pub density: Option<u8>,
    /// Whether a path joins the ends.
    pub solvable: Solvable,
    /// Whether to leave out the outer wall, and go from corner to corner.
    pub no_border: bool,
    /// Whether walls stand between the cells, so that the size counts only the cells.
    pub thin_walls: bool,
}

const DEFAULT_SIZE: (u32, u32) = (39, 19);

impl Generator {
    /// Makes the maze.
    pub fn maze(&self) -> Result<Maze> {
        let mut recipe = self.recipe()?;
        if self.thin_walls {
            if !self.algorithm.is_carved() || self.no_border {
                let message = "walls between cells need a border, and carved corridors";
                return Err(needs_algorithm(message, Algorithm::is_carved));
            }
            if let Some((columns, rows)) = self.size {
                [recipe.width, recipe.height] =
                    [columns, rows].map(|side| side.saturating_mul(2) | 1);
            }
        }
        let mut maze = generate(recipe)?;
        if self.size == Some((1, 1)) {
            // One cell cannot hold two markers, and needs none.
            (maze.starts, maze.goals) = Default::default();
        }
        if self.thin_walls && maze.frame != Frame::Walls {
            maze = OutputFormat::Text(MazeFormat::Walls).fit(&maze)?.maze().clone();
        }
        Ok(maze)
    }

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

    fn recipe(&self) -> Result<Recipe> {
        let Self { algorithm, seed, density, solvable, .. } = *self;
        let scatters = |algorithm: Algorithm| algorithm.default_density().is_some();
        if self.braid.is_some() && !algorithm.is_carved() {
            let message =
                format!("only carved corridors can be braided, and {algorithm} carves none");
            return Err(needs_algorithm(&message, Algorithm::is_carved));
        }
        if density.is_some() && !scatters(algorithm) {
            return Err(needs_algorithm(
                &format!("only scattered walls have a density, and {algorithm} scatters none"),
                scatters,
            ));
        }
        if self.braid.max(density) > Some(100) {
            return Err(InputError::new("a percentage is a whole number from 0 to 100").into());
        }
        let (width, height) = self.size.unwrap_or(DEFAULT_SIZE);
        let (braid, border) = (self.braid.unwrap_or(0), !self.no_border);
        Ok(Recipe { algorithm, width, height, seed, braid, density, border, solvable })
    }
}

fn generate(recipe: Recipe) -> Result<Maze> {
    recipe.generate().map_err(|error| InputError::new(error.to_string()).into())
}

fn needs_algorithm(message: &str, suits: impl Fn(Algorithm) -> bool) -> Error {
    let example = Algorithm::ALL.into_iter().find(|&algorithm| suits(algorithm));
    let help =
        example.map(|algorithm| Help::set(Setting::Algorithm, algorithm).when("for example"));
    InputError { help: help.into_iter().collect(), ..InputError::new(message) }.into()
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
