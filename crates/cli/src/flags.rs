//! The groups of flags that commands share. Each changes a part of a [`Problem`], so that flags and
//! profiles run the same code.

use std::{error::Error, ffi::OsString, path::Path, str::FromStr};

use clap::{
    Args,
    builder::{NonEmptyStringValueParser, PossibleValuesParser, TypedValueParser},
};
use mazeway::{
    BuiltIn, Corners, Moves, Point, Problem, Search,
    grid::{Cost, Order},
    parse::{Format, Header, Options, Others},
    profile::{SearchOptions, UnknownProfile},
};

use crate::{failure::Failure, input::Input};

/// The flags that state a problem, except those of the search.
#[derive(Args)]
pub(crate) struct ProblemFlags {
    /// One problem's input, question and output: see `mazeway profiles`. Flags override it
    #[arg(long, value_name = "NAME|FILE.toml", help_heading = None)]
    pub(crate) profile: Option<OsString>,
    #[command(flatten)]
    ends: EndFlags,
    #[command(flatten)]
    moves: MoveFlags,
    #[command(flatten)]
    input: InputFlags,
}

/// How a file is read.
#[derive(Args)]
#[command(next_help_heading = "Input")]
pub(crate) struct InputFlags {
    /// The format of the file [default: detected]
    #[arg(long, value_name = "FORMAT", value_parser = one_of::<Format>(Format::NAMES))]
    format: Option<Format>,
    /// The numbers above the grid [default: detected]
    #[arg(long, value_parser = one_of::<Header>(Header::NAMES))]
    header: Option<Header>,
    /// The symbol of a wall. In a grid of two symbols, it settles the other
    #[arg(long, value_name = "SYMBOL", value_parser = symbol(), allow_negative_numbers = true)]
    wall: Vec<String>,
    /// The symbol of an open cell
    #[arg(long, value_name = "SYMBOL", value_parser = symbol(), allow_negative_numbers = true)]
    open: Vec<String>,
    /// The symbol of a start
    #[arg(long, value_name = "SYMBOL", value_parser = symbol(), allow_negative_numbers = true)]
    start_mark: Vec<String>,
    /// The symbol of a goal
    #[arg(long, value_name = "SYMBOL", value_parser = symbol(), allow_negative_numbers = true)]
    goal_mark: Vec<String>,
    /// What every symbol that no flag names is. It turns the default symbols off
    #[arg(long, value_parser = one_of::<Others>(Others::NAMES))]
    others: Option<Others>,
    /// Every number in the grid is the cost of entering its cell
    #[arg(long)]
    costs: bool,
    /// The cost of entering cells of one symbol. May be repeated; other floor costs 1
    #[arg(long, value_name = "SYMBOL=N", value_parser = symbol_cost, allow_hyphen_values = true)]
    cost: Vec<(String, Cost)>,
    /// The layer of a Tiled map, or the sheet of a workbook: its name, or its number from 1
    #[arg(long, value_name = "NAME")]
    layer: Option<String>,
    /// In a picture of a rectangular maze, count cells and not pixels
    #[arg(long)]
    cells: bool,
    /// In a picture, the brightness below which a pixel is wall
    #[arg(long, value_name = "0-255")]
    threshold: Option<u8>,
}

/// Ends that replace the file's own.
#[derive(Args)]
#[command(next_help_heading = "Ends")]
pub(crate) struct EndFlags {
    /// A start: its column, then its row, from 0 at the top left. May be repeated
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    from: Vec<Point>,
    /// A goal. May be repeated
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    to: Vec<Point>,
}

/// Which moves are legal.
#[derive(Args)]
#[command(next_help_heading = "Moves")]
pub(crate) struct MoveFlags {
    /// Diagonals cost 1 with 8, and √2 with octile
    /// [default: 4; octile for a Moving AI map]
    #[arg(long, verbatim_doc_comment, value_parser = one_of::<Moves>(Moves::NAMES))]
    moves: Option<Moves>,
    /// How many of the two cells beside a diagonal may be walls: 2, 1 or 0
    /// [default: squeeze for 8, avoid for octile]
    #[arg(long, verbatim_doc_comment, value_parser = one_of::<Corners>(Corners::NAMES))]
    corners: Option<Corners>,
}

/// Which of the paths is the answer.
#[derive(Args)]
#[command(next_help_heading = "Search")]
pub(crate) struct SearchFlags {
    /// A cheapest path, one of the fewest moves, or the first that depth-first search finds
    /// [default: cheapest]
    #[arg(long, value_parser = one_of::<Search>(Search::NAMES))]
    search: Option<Search>,
    /// The order in which moves are tried [default: D,L,R,U,DL,DR,UL,UR]
    #[arg(long)]
    order: Option<Order>,
}

impl ProblemFlags {
    /// The profile that was named, or the default, with these flags applied.
    pub(crate) fn problem(&self) -> Result<Problem, Failure> {
        let mut problem = self.profile.as_ref().map_or_else(|| Ok(Problem::default()), load)?;
        self.ends.apply(&mut problem.input);
        self.moves.apply(&mut problem.search);
        self.input.apply(&mut problem.input);
        Ok(problem)
    }
}

impl InputFlags {
    pub(crate) fn apply(&self, options: &mut Options) {
        options.format = self.format.or(options.format);
        options.header = self.header.or(options.header);
        options.others = self.others.or(options.others);
        options.costs |= self.costs;
        options.cost.extend(self.cost.iter().cloned());
        options.layer = self.layer.clone().or(options.layer.take());
        options.cells |= self.cells;
        options.threshold = self.threshold.or(options.threshold);
        mazeway::profile::override_symbols(
            options,
            [&self.wall, &self.open, &self.start_mark, &self.goal_mark],
        );
    }
}

impl EndFlags {
    pub(crate) fn apply(&self, options: &mut Options) {
        for (ends, flag) in [(&mut options.from, &self.from), (&mut options.to, &self.to)] {
            if !flag.is_empty() {
                ends.clone_from(flag);
            }
        }
    }
}

impl MoveFlags {
    pub(crate) fn apply(&self, search: &mut SearchOptions) {
        search.moves = self.moves.or(search.moves);
        search.corners = self.corners.or(search.corners);
    }
}

impl SearchFlags {
    pub(crate) fn apply(&self, search: &mut SearchOptions) {
        search.method = self.search.unwrap_or(search.method);
        search.order = self.order.unwrap_or(search.order);
    }
}

/// Parses one of an enum's `names`, and lists them in help, errors and completions.
pub(crate) fn one_of<T>(names: &'static [&'static str]) -> impl TypedValueParser<Value = T>
where
    T: FromStr<Err: Error + Send + Sync> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(names).try_map(|name| name.parse::<T>())
}

/// The profile that `--profile` names: a built-in one, or else a file.
pub(crate) fn load(name: &OsString) -> Result<Problem, Failure> {
    let path = Path::new(name);
    match BuiltIn::find(&name.to_string_lossy()) {
        Ok(built_in) => Ok(built_in.problem()),
        Err(_) if path.extension().is_some() || path.components().count() > 1 || path.is_file() => {
            let file = Input::from(name.clone());
            let text = file.text("a profile", 1 << 20)?;
            text.parse()
                .map_err(|error: mazeway::InputError| Failure::from(error).in_file(file.name()))
        }
        Err(unknown) => Err(unknown_profile(&unknown)),
    }
}

pub(crate) fn unknown_profile(error: &UnknownProfile) -> Failure {
    Failure::new(format!("{error}\n  help: `mazeway profiles` lists them"))
}

fn symbol_cost(text: &str) -> Result<(String, Cost), String> {
    let pair = text.rsplit_once('=').filter(|(symbol, _)| !symbol.is_empty());
    let (symbol, cost) = pair.ok_or("write a symbol and its cost, as in '~=5'")?;
    Ok((symbol.into(), cost.parse::<Cost>().map_err(|error| error.to_string())?))
}

pub(crate) fn symbol() -> NonEmptyStringValueParser {
    NonEmptyStringValueParser::new()
}
