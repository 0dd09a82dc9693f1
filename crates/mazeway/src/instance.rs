//! One maze with its ends and rules, and the ways to get one.

use std::fs::File;

use mazeway_format::{Context, Printable};
use mazeway_grid::{
    Answer, Distances, Frame, Grid, Help, InputError, Maze, Moves, Path, Point, Question, Rules,
    Search, Setting,
};
use mazeway_parse::{Ends, Input, Options, Parsed, Picture, Reading};
use mazeway_profile::Problem;

use crate::Result;

/// One instance of a problem: a maze with its ends, its move rules and the search to use.
#[derive(Clone, Debug)]
pub struct Instance {
    /// The grid and the ends.
    pub maze: Maze,
    /// The moves that are legal.
    pub rules: Rules,
    /// Which path is the answer.
    pub search: Search,
    /// Its number among the cases of its input, from 1.
    pub case: u64,
    /// How it was read, if it came from a file or a text.
    pub reading: Option<Reading>,
    /// The picture that it came from.
    pub(crate) picture: Option<Picture>,
    /// On a map of land and water, the cells of the one that `maze` does not hold.
    pub(crate) other_terrain: Option<Grid>,
}

/// Reads the maze in a file of any format, with the ends that it marks or implies.
pub fn open(path: impl AsRef<std::path::Path>) -> Result<Instance> {
    let named = |error| InputError::new(format!("{}: {error}", Printable(path.as_ref().display())));
    read(Input::file(&File::open(&path).map_err(named)?), &Problem::default())
}

/// Reads a maze from the text or the bytes of a file of any format.
pub fn parse(bytes: impl AsRef<[u8]>) -> Result<Instance> {
    read(bytes.as_ref(), &Problem::default())
}

/// Reads one maze with the input and search settings of a problem. It need not have ends.
pub fn read<'a>(input: impl Into<Input<'a>>, problem: &Problem) -> Result<Instance> {
    read_with(input.into(), problem, Ends::Optional)
}

/// Reads a map to route on. Unlike [`read`], it does not look for ends that are only implied.
pub fn read_map<'a>(input: impl Into<Input<'a>>, problem: &Problem) -> Result<Instance> {
    read_with(input.into(), problem, Ends::Given)
}

fn read_with(input: Input, problem: &Problem, ends: Ends) -> Result<Instance> {
    let options = Options { ends, ..problem.input.clone() };
    Ok(Instance::from_parsed(mazeway_parse::read(input, &options)?, problem))
}

/// A maze from rows in which zero or `false` is open, from its top left to its bottom right.
pub fn from_rows<T: Default + PartialEq>(rows: &[impl AsRef<[T]>]) -> Result<Instance> {
    Ok(Maze::corner_to_corner(Grid::from_rows(rows)?).into())
}

impl Instance {
    /// The same maze between other ends. A cell is `(x, y)`.
    pub fn with_ends(mut self, start: impl Into<Point>, goal: impl Into<Point>) -> Self {
        (self.maze.starts, self.maze.goals) = (vec![start.into()], vec![goal.into()]);
        self.select_terrain();
        self
    }

    /// The same maze under other move rules.
    pub fn with_rules(self, rules: Rules) -> Self {
        Self { rules, ..self }
    }

    /// The path that the search finds, which by default is a shortest one.
    ///
    /// It is an error if an end is missing, on a wall or outside the maze.
    pub fn solve(&self) -> Result<Option<Path>> {
        self.validate(Question::Path)?;
        Ok(mazeway_solve::path(&self.maze, &self.rules, self.search))
    }

    /// Answers any question, with the same errors as [`Instance::solve`].
    pub fn answer(&self, question: Question) -> Result<Answer> {
        self.validate(question)?;
        Ok(mazeway_solve::answer(&self.maze, &self.rules, question, self.search)?)
    }

    /// The distance of every cell from the nearest start.
    pub fn distances(&self) -> Result<Distances> {
        self.validate(Question::Reach)?;
        Ok(mazeway_solve::distances(&self.maze, &self.rules))
    }

    /// What a template needs to know besides the answer.
    pub fn context(&self) -> Context {
        Context { case: self.case, moves: self.rules.moves }
    }

    pub(crate) fn from_parsed(parsed: Parsed, problem: &Problem) -> Self {
        let Parsed { maze, reading, picture, water, .. } = parsed;
        let (rules, search) = (problem.search.rules(reading.format), problem.search.method);
        let reading = Some(reading);
        let mut instance =
            Self { maze, rules, search, case: 1, reading, picture, other_terrain: water };
        instance.select_terrain();
        instance
    }

    /// Whether a cell is a wall. Land and water are not, though no path joins the two.
    pub(crate) fn is_wall(&self, cell: Point) -> bool {
        !self.maze.is_open(cell) && !self.is_on_other_terrain(cell)
    }

    pub(crate) fn is_on_other_terrain(&self, cell: Point) -> bool {
        self.other_terrain.as_ref().is_some_and(|terrain| terrain.is_open(cell))
    }

    /// Checks that the move rules suit the maze and the search.
    pub(crate) fn validate_rules(&self, question: Question) -> Result<(), InputError> {
        if self.rules.has_diagonals() && self.maze.frame == Frame::Walls {
            let error = InputError::new("a maze of posts and walls has no diagonal moves");
            return Err(error.help(Help::set(Setting::Moves, Moves::Four)));
        }
        if (question, self.search, self.rules.moves) == (Question::Path, Search::Dfs, Moves::Octile)
        {
            let message =
                "depth-first search takes no account of costs, so it refuses octile moves";
            let error = InputError::new(message).help(Help::set(Setting::Moves, Moves::Eight));
            return Err(error.help(Help::set(Setting::Search, Search::Bfs)));
        }
        let elsewhere = |&start: &Point| self.is_on_other_terrain(start);
        if question.needs_start() && self.maze.starts.iter().any(elsewhere) {
            let error = InputError::new("some starts are on land and some on water");
            return Err(error.help("no path joins land and water: ask about each on its own"));
        }
        Ok(())
    }

    fn validate(&self, question: Question) -> Result<(), InputError> {
        self.validate_rules(question)?;
        let ends = [
            (question.needs_start(), "start", Setting::From, &self.maze.starts),
            (question.needs_goal(), "goal", Setting::To, &self.maze.goals),
        ];
        for (_, name, setting, cells) in ends.into_iter().filter(|&(needed, ..)| needed) {
            let message = match cells.iter().find_map(|&cell| self.end_error(name, cell)) {
                Some(message) => message,
                None if cells.is_empty() => format!("the maze has no {name}"),
                None => continue,
            };
            return Err(InputError::new(message).help(Help::choose(setting)));
        }
        Ok(())
    }

    /// Why a cell cannot be the end of this name, if it cannot.
    pub(crate) fn end_error(&self, name: &str, cell: Point) -> Option<String> {
        if !self.maze.contains(cell) {
            let (width, height) = (self.maze.width(), self.maze.height());
            return Some(format!("the {name} is outside the {width}×{height} map"));
        }
        self.is_wall(cell).then(|| format!("the {name} {cell} is a wall"))
    }

    /// Makes the maze the water if the first start is on water, and otherwise the land.
    fn select_terrain(&mut self) {
        if let (Some(other), Some(&start)) = (&mut self.other_terrain, self.maze.starts.first())
            && other.is_open(start)
        {
            std::mem::swap(other, &mut self.maze.grid);
        }
    }
}

/// A maze with four moves and breadth-first search.
impl From<Maze> for Instance {
    fn from(maze: Maze) -> Self {
        let (rules, search) = Default::default();
        Self { maze, rules, search, case: 1, reading: None, picture: None, other_terrain: None }
    }
}
