//! `mazeway generate`.

use std::{
    ffi::OsString,
    hash::{BuildHasher, RandomState},
    io::Write,
};

use clap::Args;
use mazeway_draw::Scene;
use mazeway_format::MazeFormat;
use mazeway_generate::{Algorithm, Recipe, Solvable};
use mazeway_grid::{Grid, Maze};
use mazeway_profile::Profile;

use crate::{
    failure::{Failure, Status, note},
    flags::{load, one_of},
    maze_output::{MazeOutput, Target},
    output::Out,
    save::save,
    show::stdout_window,
};

/// Make a maze from a seed
///
/// The same flags and seed give the same bytes on every platform.
#[derive(Args)]
#[command(after_help = "\
Examples:
  mazeway generate                                     A maze that fits a terminal
  mazeway generate | mazeway solve --animate
  mazeway generate --algorithm caves --size 200x120 --seed 7 -o caves.txt
  mazeway generate --algorithm wilson --braid 30 --size 16 --as walls
  mazeway generate --size 30x40 --as walls -o m.svg    A puzzle to print
  mazeway generate --profile poj-3984 --size 5         An input for that judge")]
pub(crate) struct Generate {
    /// How the walls are laid
    #[arg(short, long, default_value = "backtracker", value_parser = one_of::<Algorithm>(Algorithm::NAMES))]
    algorithm: Algorithm,
    /// Columns by rows, walls included, or one number for a square. With --as walls, the cells
    /// between the walls [default: 39x19]
    #[arg(long, value_name = "WxH", value_parser = size)]
    size: Option<(u32, u32)>,
    /// Which maze [default: a new one, whose seed goes to standard error]
    #[arg(long, value_name = "NUMBER")]
    seed: Option<u64>,
    /// How many of the dead ends to open into loops (backtracker, kruskal, prim, wilson)
    #[arg(long, value_name = "PERCENT", value_parser = percent)]
    braid: Option<u8>,
    /// How many of the cells begin as walls (caves, random) [default: 46 and 30]
    #[arg(long, value_name = "PERCENT", value_parser = percent)]
    density: Option<u8>,
    /// Whether there is a path; with maybe, the walls stay as they fell
    #[arg(long, default_value = "yes", value_parser = one_of::<Solvable>(Solvable::NAMES))]
    solvable: Solvable,
    /// Leave out the outer wall, and go from corner to corner
    #[arg(long)]
    no_border: bool,
    /// Write an input for this problem: a name from `mazeway profiles`, or a TOML file
    #[arg(long, value_name = "NAME|FILE.toml", conflicts_with = "target")]
    profile: Option<OsString>,
    /// How many mazes, for a problem whose input has several
    #[arg(long, value_name = "COUNT", requires = "profile", value_parser = clap::value_parser!(u32).range(1..))]
    cases: Option<u32>,
    #[command(flatten)]
    output: MazeOutput,
}

/// At two characters a cell, it fits 80 by 24 with a summary.
const USUAL_SIZE: (u32, u32) = (39, 19);

impl Generate {
    pub(crate) fn run(self, out: &mut Out) -> Result<Status, Failure> {
        let recipe = self.recipe()?;
        match &self.profile {
            Some(name) => self.write_input(&load(name)?, recipe, out)?,
            None => self.write_maze(recipe, out)?,
        }
        if self.seed.is_none() {
            out.flush()?;
            note(format!("seed {0}: --seed {0} makes this maze again", recipe.seed));
        }
        Ok(Status::ANSWERED)
    }

    fn recipe(&self) -> Result<Recipe, Failure> {
        let Self { algorithm, density, solvable, .. } = *self;
        if self.braid.is_some() && !algorithm.is_carved() {
            return Err(Failure::new(format!("--braid is for {CARVED}, not {algorithm}")));
        }
        if density.is_some() && algorithm.default_density().is_none() {
            return Err(Failure::new(format!(
                "--density is for --algorithm caves or random, not {algorithm}"
            )));
        }
        let (width, height) = self.size.unwrap_or(USUAL_SIZE);
        // The standard library seeds its hashers from the system. Nine digits are easy to copy.
        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000_000);
        let (braid, border) = (self.braid.unwrap_or(0), !self.no_border);
        Ok(Recipe { algorithm, width, height, seed, braid, density, border, solvable })
    }

    fn write_maze(&self, mut recipe: Recipe, out: &mut Out) -> Result<(), Failure> {
        let (named, path) = (self.output.named_target(), self.output.path());
        if named == Some(Target::Text(MazeFormat::Walls)) {
            if !recipe.algorithm.is_carved() || !recipe.border {
                return Err(Failure::new(format!("--as walls needs a border, and {CARVED}")));
            }
            if let Some((columns, rows)) = self.size {
                (recipe.width, recipe.height) = (2 * columns + 1, 2 * rows + 1);
            }
        }
        let mut maze = generate(recipe)?;
        if self.size == Some((1, 1)) {
            // One cell cannot hold two markers, and needs none.
            (maze.starts, maze.goals) = Default::default();
        }
        if named.is_none()
            && path.is_none()
            && let Some(lines) =
                stdout_window(2).and_then(|window| Scene::new(&maze, None).lines(window))
        {
            return Ok(lines.iter().try_for_each(|line| writeln!(out, "{line}"))?);
        }
        match path
            .filter(|path| path.extension().is_some_and(|kind| kind.eq_ignore_ascii_case("svg")))
        {
            Some(path) => {
                let fitted = named.unwrap_or(Target::Png).fit(&maze)?;
                save(path, &[], |file| Scene::new(fitted.maze(), None).write_svg(file))
            }
            None => self.output.write(&self.output.target()?.encode(&maze)?, &[], out),
        }
    }

    fn write_input(
        &self,
        profile: &Profile,
        mut recipe: Recipe,
        out: &mut Out,
    ) -> Result<(), Failure> {
        let cases = self.cases.unwrap_or(1);
        if cases > 1 && !profile.has_several_cases() {
            return Err(Failure::new("this problem's input is one maze: leave out --cases"));
        }
        if self.size.is_none() && profile.needs_square() {
            recipe.width = recipe.height;
        }
        recipe.border &= profile.needs_border();
        // Inputs made from seeds 1, 2 and 3 must share no case.
        let seeds = (0..cases).map(|case| recipe.seed ^ u64::from(case) << 32);
        let mazes: Result<Vec<_>, _> =
            seeds.map(|seed| generate(Recipe { seed, ..recipe })).collect();
        let profile_file = self.profile.clone().map(Into::into);
        self.output.write(&profile.input_for(&mazes?)?, profile_file.as_ref().as_slice(), out)
    }
}

const CARVED: &str = "--algorithm backtracker, kruskal, prim or wilson";

fn generate(recipe: Recipe) -> Result<Maze, Failure> {
    recipe.generate().map_err(Failure::new)
}

fn size(text: &str) -> Result<(u32, u32), String> {
    let (width, height) = text.split_once(['x', 'X', '×', ',']).unwrap_or((text, text));
    let side = |text: &str| {
        text.trim().parse().map_err(|_| "a size is WIDTHxHEIGHT, such as 41x21, or one number")
    };
    Grid::check_size(side(width)?, side(height)?).map_err(|error| error.to_string())
}

fn percent(text: &str) -> Result<u8, &'static str> {
    let percent =
        text.strip_suffix('%').unwrap_or(text).parse().ok().filter(|&percent| percent <= 100);
    percent.ok_or("a percentage is a whole number from 0 to 100")
}
