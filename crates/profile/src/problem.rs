//! The one type that describes a problem, whether it comes from a profile, flags or JSON.

use std::{fmt, num::NonZeroU64};

use mazeway_format::{Placeholder, Printable};
use mazeway_grid::{Corners, InputError, Moves, Order, Question, Rules, Search, named_enum};
use mazeway_parse::{Base, Ends, Field, Framing, Options};
use mazeway_solve::Accept;
use mazeway_solve::puzzle::{Counter, MoveRule, PuzzleRules, RuleError, SpentOn};
use serde::{Deserialize, Serialize};

use crate::{EndRule, Layout, Limits, OutputOptions, Templates, Text};

/// How to read an input, what to ask of each maze in it, and how to write the answer.
///
/// Its fields are the tables and keys of a profile. The default detects the input's format and
/// asks for a shortest path.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Problem {
    /// The version of the profile language.
    pub version: Version,
    /// One line that says what the problem is.
    pub title: String,
    /// How the input is read. The question decides [`Options::ends`].
    pub input: Options,
    /// What is asked, and which moves are legal.
    pub search: SearchOptions,
    /// Rules beyond open cells, walls and costs.
    pub rules: PuzzleRules,
    /// How the answer is written.
    pub output: OutputOptions,
    /// What the judge's inputs keep to, and so generated ones too.
    pub limits: Limits,
    /// How generated inputs are laid out.
    pub layout: Layout,
}

/// The version of the profile language. Adding a key keeps it; changing what one means does not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Version(pub i64);

/// What is asked, and which moves are legal: the `[search]` table of a profile.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table")]
pub struct SearchOptions {
    /// What is asked.
    pub question: Question,
    /// Which path is the answer. Left out, it is a cheapest one.
    pub method: Search,
    /// Left out: four moves, or octile on a Moving AI map.
    pub moves: Option<MoveSet>,
    /// Left out: the usual corner rule for the moves.
    pub corners: Option<Corners>,
    /// The order in which moves are tried.
    pub order: Order,
    /// Where a path may start.
    pub start: EndRule,
    /// Where a path may end.
    pub goal: EndRule,
    /// Whether to go to the reachable cell nearest to a goal, if no goal can be reached.
    pub nearest: bool,
    /// The radius of a wide agent: a cell is blocked if a wall's centre is this near to its own.
    pub radius: Option<f64>,
    /// For a ROS map, the ends in metres.
    pub metres: Option<Metres>,
    /// Counts are taken modulo this.
    pub modulus: Option<NonZeroU64>,
    /// Which paths pass a check. Left out: any shortest for `bfs`, the exact one for `dfs`.
    pub accept: Option<Accept>,
}

named_enum! {
    /// The moves that a problem allows.
    pub enum MoveSet {
        /// Up, down, left and right.
        Four = "4",
        /// Diagonals too, at a cost of 1.
        Eight = "8",
        /// Diagonals too, at a cost of √2.
        Octile = "octile",
        /// A knight's moves, over walls.
        Knight = "knight",
    }
}

/// The ends of a path in the frame of a ROS map. With these, the radius and costs are in metres too.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Metres {
    /// The starts, as `[x, y]`.
    pub from: Vec<[f64; 2]>,
    /// The goals.
    pub to: Vec<[f64; 2]>,
}

/// A value that does not fit the rest of its problem.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct KeyError {
    /// The path to the value, such as `output.answer`.
    pub key: String,
    /// What is wrong with it.
    pub message: String,
}

impl Problem {
    /// Checks what no single key can show to be wrong, and parses the templates of the answers.
    pub fn compile(&self) -> Result<Templates, KeyError> {
        self.input.check().map_err(|error| KeyError::new("input.fields", error.message))?;
        self.search.check_radius()?;
        let name =
            |field: &Field| if let Field::Number(name) = field { Some(name.clone()) } else { None };
        let numbers: Vec<_> = self.input.fields.iter().filter_map(name).collect();
        let in_rules =
            |error: RuleError| KeyError::new(format!("rules.{}", error.key), error.message);
        self.rules.validate(&numbers).map_err(in_rules)?;
        let has_queries =
            self.input.fields.iter().any(|it| matches!(it, Field::Queries | Field::Pairs));
        self.output.templates(self.search.question, has_queries)
    }

    /// The puzzle rules that are in force, a knight's moves included.
    pub fn puzzle_rules(&self) -> PuzzleRules {
        let mut rules = self.rules.clone();
        if self.search.moves == Some(MoveSet::Knight) && rules.moves.is_empty() {
            rules.moves.push(MoveRule { to: Some("knight".into()), ..MoveRule::default() });
        }
        rules
    }

    /// The options to read its input with, which keep the symbols if anything needs them.
    pub fn read_options(&self, ends: Ends) -> Options {
        let paints = self.output.answer.as_ref().is_some_and(|Text(text)| text.contains("{grid}"));
        let ends = if self.search.metres.is_some() { Ends::Given } else { ends };
        let (keep_symbols, also_open) =
            (paints || self.rules.needs_symbols(), self.rules.named_symbols());
        Options { ends, keep_symbols, also_open, ..self.input.clone() }
    }

    /// Replaces the moves, those of the puzzle rules included.
    pub fn set_moves(&mut self, moves: MoveSet) {
        (self.search.moves, self.rules.moves) = (Some(moves), Vec::new());
    }

    /// Lets a path enter up to so many walls.
    pub fn break_walls(&mut self, most: u32) {
        self.rules.counters.retain(|_, counter| counter.spent_on != Some(SpentOn::Walls));
        let counter = Counter { max: i64::from(most).into(), spent_on: Some(SpentOn::Walls) };
        self.rules.counters.insert("walls".into(), counter);
    }

    /// Whether it gives the starts, and whether the goals, in place of the input's own.
    pub fn gives_ends(&self) -> [bool; 2] {
        match &self.search.metres {
            Some(Metres { from, to }) => [!from.is_empty(), !to.is_empty()],
            None => [!self.input.from.is_empty(), !self.input.to.is_empty()],
        }
    }

    /// Whether an input may hold more than one maze.
    pub fn has_several_cases(&self) -> bool {
        self.input.cases != Framing::One
    }

    /// Asks for the path, whatever was asked before, and writes one part of it with cells as `x y`.
    pub fn ask_for_path(&mut self, part: Placeholder) {
        let OutputOptions { none, blocked, blocked_status, .. } = std::mem::take(&mut self.output);
        self.search.question = Question::Path;
        self.output = OutputOptions {
            answer: Some(Text(format!("{{{part}}}"))),
            none,
            blocked,
            blocked_status,
            cell: Some(Text("{col} {row}".into())),
            base: Base::Zero,
            ..OutputOptions::default()
        };
    }

    /// Asks a question whose answer is a number, whatever was asked before.
    pub fn ask_for_number(&mut self, question: Question) {
        (self.search.question, self.output.answer) = (question, None);
    }

    /// Asks for the path in the notation of an answer: cells if it has digits that are not offsets
    /// such as `+1,-2`, and otherwise moves.
    pub fn ask_for_path_like(&mut self, answer: &str) {
        let has_offsets = answer.contains(",+") || answer.contains(",-");
        let has_cells = answer.contains(char::is_numeric) && !has_offsets;
        self.ask_for_path(if has_cells { Placeholder::Path } else { Placeholder::Moves });
    }
}

/// Replaces the symbols for wall, floor, start and goal by those of the lists that are not empty.
///
/// A symbol in these lists loses any other meaning that it had.
pub fn override_symbols(options: &mut Options, lists: [&[String]; 4]) {
    let Options { wall, open, start_mark, goal_mark, .. } = options;
    if !lists[0].is_empty() || !lists[1].is_empty() {
        // Wall and floor are a pair: naming one settles the other again.
        wall.clear();
        open.clear();
    }
    for (symbols, list) in [wall, open, start_mark, goal_mark].into_iter().zip(lists) {
        symbols.retain(|symbol| list.is_empty() && !lists.iter().any(|it| it.contains(symbol)));
        symbols.extend_from_slice(list);
    }
}

impl SearchOptions {
    /// Refuses a radius that is negative or not a number.
    pub fn check_radius(&self) -> Result<(), KeyError> {
        match self.radius.is_some_and(|radius| !radius.is_finite() || radius < 0.0) {
            true => Err(KeyError::new("search.radius", "a radius is a number from 0 up")),
            false => Ok(()),
        }
    }

    /// The move rules for a maze whose format has these default moves.
    pub fn rules(&self, default: Moves) -> Rules {
        let moves = match self.moves {
            None => default,
            Some(MoveSet::Four | MoveSet::Knight) => Moves::Four,
            Some(MoveSet::Eight) => Moves::Eight,
            Some(MoveSet::Octile) => Moves::Octile,
        };
        Rules { moves, corners: self.corners, order: self.order }
    }
}

impl Default for Version {
    fn default() -> Self {
        Self(1)
    }
}

impl KeyError {
    pub(crate) fn new(key: impl Into<String>, message: impl fmt::Display) -> Self {
        Self { key: key.into(), message: Printable(message).to_string() }
    }
}

impl From<KeyError> for InputError {
    fn from(error: KeyError) -> Self {
        Self::new(error.message)
    }
}
