//! The one type that describes a problem, whether it comes from a profile, flags or JSON.

use std::fmt;

use mazeway_format::{Placeholder, Printable};
use mazeway_grid::{Corners, InputError, Moves, Order, Question, Rules, Search, named_enum};
use mazeway_parse::{Base, Format, Framing, Options};
use mazeway_solve::Accept;
use serde::{Deserialize, Serialize};

use crate::{OutputOptions, Templates, Text};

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
    /// How the answer is written.
    pub output: OutputOptions,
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
    pub moves: Option<Moves>,
    /// Left out: the usual corner rule for the moves.
    pub corners: Option<Corners>,
    /// The order in which moves are tried.
    pub order: Order,
    /// Where a path may end.
    pub goal: Goal,
    /// Which paths pass a check. Left out: any shortest for `bfs`, the exact one for `dfs`.
    pub accept: Option<Accept>,
}

named_enum! {
    /// Where a path may end.
    #[derive(Default)]
    pub enum Goal {
        /// Where the input says.
        #[default]
        Given = "given",
        /// In any border cell that is not a start.
        Border = "border",
    }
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
        self.output.templates(self.search.question)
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

    /// Asks for the path in the notation of an answer: cells if it has digits, and otherwise moves.
    pub fn ask_for_path_like(&mut self, answer: &str) {
        self.ask_for_path(if answer.contains(char::is_numeric) {
            Placeholder::Path
        } else {
            Placeholder::Moves
        });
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
    /// The move rules for a maze that was read from this format.
    pub fn rules(&self, format: Format) -> Rules {
        let moves = self.moves.unwrap_or(format.default_moves());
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
