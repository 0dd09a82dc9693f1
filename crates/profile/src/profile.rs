//! The parts of a problem. They are all public, so that flags can be laid over them.

use mazeway_format::{Field, Style, Template};
use mazeway_grid::{Corners, Frame, Moves, Order, Question, Rules, Search, named_enum};
use mazeway_parse::{Options, Parsed};

use crate::error::fault;

/// One problem. Parse it from TOML, or start from the default, which detects the input's form and
/// writes a shortest path as `x y` a line.
#[derive(Clone, Debug, Default)]
pub struct Profile {
    /// One line that says what the problem is.
    pub title: String,
    /// How the input is read. The question decides [`Options::ends`].
    pub input: Options,
    /// What is asked.
    pub ask: Question,
    /// Which path is the answer.
    pub method: Search,
    /// Which moves are legal.
    pub movement: Movement,
    /// Where a path may end.
    pub goal: Goal,
    /// Which paths pass a check. Left out: any shortest for `bfs`, the exact one for `dfs`.
    pub accept: Option<Accept>,
    /// How the answer is written.
    pub output: Output,
}

/// Move rules, some of which may be left to the form of the input.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Movement {
    /// Left out: four moves, or octile on a Moving AI map.
    pub moves: Option<Moves>,
    /// Left out: the usual rule for the moves.
    pub corners: Option<Corners>,
    /// The order in which moves are tried.
    pub order: Order,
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

named_enum! {
    /// Which paths pass a check.
    pub enum Accept {
        /// Any shortest path.
        Shortest = "shortest",
        /// Only the path that the search finds.
        Exact = "exact",
        /// Any path that enters no cell twice.
        Simple = "simple",
    }
}

/// The text of a problem's answers. A line break follows each case's.
#[derive(Clone, Debug)]
pub struct Output {
    /// The answer, or each of the paths.
    pub answer: Template,
    /// What stands between two paths.
    pub path_separator: String,
    /// The answer when there is no path.
    pub none: Option<Template>,
    /// What an end on a wall means.
    pub blocked: Blocked,
}

/// What an end on a wall means.
#[derive(Clone, Debug)]
pub enum Blocked {
    /// The input is wrong.
    Error,
    /// There is no path, and this is the answer.
    Answer(Box<Template>),
    /// The input is wrong, and the problem has its own way to say so.
    Refusal {
        /// The words.
        message: String,
        /// The exit status.
        status: u8,
    },
}

impl Profile {
    /// Asks for the path, whatever the problem asked, and writes this one field of it.
    pub fn ask_path(&mut self, field: Field) {
        self.ask = Question::Path;
        self.output.answer = Template::of(field, &Style::default());
    }
}

impl Movement {
    /// The rules for one maze.
    pub fn rules(&self, parsed: &Parsed) -> Result<Rules, mazeway_parse::Error> {
        let usual = Rules::new(self.moves.unwrap_or(parsed.reading.format.default_moves()));
        if usual.has_diagonals() && parsed.maze.frame == Frame::Walls {
            return Err(fault("a maze of posts and walls has no diagonal moves", "use --moves 4"));
        }
        Ok(Rules { corners: self.corners, order: self.order, ..usual })
    }
}

impl Default for Output {
    fn default() -> Self {
        Self {
            answer: Template::of(Field::Path, &Style::default()),
            path_separator: "\n".into(),
            none: None,
            blocked: Blocked::Error,
        }
    }
}
