//! Makes mazes from a seed.

use mazeway_generate::{Algorithm, Recipe, Solvable};
use mazeway_grid::{Frame, Help, InputError, Maze, Setting};
use serde::{Deserialize, Serialize};

use crate::{Error, OutputFormat, Result, format::MazeFormat};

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

    pub(crate) fn recipe(&self) -> Result<Recipe> {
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

pub(crate) fn generate(recipe: Recipe) -> Result<Maze> {
    recipe.generate().map_err(|error| InputError::new(error.to_string()).into())
}

fn needs_algorithm(message: &str, suits: impl Fn(Algorithm) -> bool) -> Error {
    let example = Algorithm::ALL.into_iter().find(|&algorithm| suits(algorithm));
    let help =
        example.map(|algorithm| Help::set(Setting::Algorithm, algorithm).when("for example"));
    InputError { help: help.into_iter().collect(), ..InputError::new(message) }.into()
}
