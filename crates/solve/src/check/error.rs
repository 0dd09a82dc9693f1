//! What can be wrong with a path, and how to say so.

use std::fmt;

use mazeway_grid::{Cost, MoveCounts, Point};
use serde::Serialize;

use crate::puzzle::Violation;

/// The first thing wrong with a path. Steps are moves, counted from 1.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum PathError {
    /// No path can begin at any start, so none is right.
    NoStart,
    /// The path has no cells.
    Empty,
    /// The path begins in the wrong cell.
    WrongStart {
        /// Where it begins.
        given: Point,
        /// Where it should.
        wanted: Point,
    },
    /// One step is wrong.
    Step {
        /// Which.
        step: u64,
        /// The cell that it leaves.
        from: Point,
        /// The cell that it goes to.
        to: Point,
        /// What is wrong with it.
        error: StepError,
    },
    /// One step breaks a puzzle rule.
    BreaksRule {
        /// Which step.
        step: u64,
        /// The cell that it leaves.
        from: Point,
        /// The cell in which it breaks the rule, if that is known.
        to: Option<Point>,
        /// The rule.
        rule: Violation,
    },
    /// The path ends in this cell, which is no goal.
    WrongEnd(Point),
    /// The path ends at a goal, but a puzzle rule does not let it end yet.
    Unfinished(Violation),
    /// Under puzzle rules, so many sequences of moves fit the path that they cannot all be tried.
    TooAmbiguous,
    /// The path is valid, but another has fewer moves.
    TooLong {
        /// Its moves.
        given: u64,
        /// The fewest moves.
        shortest: u64,
    },
    /// The path is valid, but another has a lower octile cost.
    TooCostly {
        /// Its cost.
        given: MoveCounts,
        /// The least cost.
        cheapest: MoveCounts,
    },
    /// The path is valid, but with these costs or rules another is cheaper.
    NotCheapest {
        /// Its cost.
        given: Cost,
        /// The least cost.
        cheapest: Cost,
    },
    /// The path is valid and cheapest, but turns break ties and another has fewer.
    TooManyTurns {
        /// Its turns.
        given: u64,
        /// The fewest turns.
        fewest: u64,
    },
}

/// What is wrong with one step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum StepError {
    /// It goes outside the maze.
    Leaves,
    /// It names the same cell again.
    Stays,
    /// It goes to a cell that is no neighbour.
    Jumps,
    /// It is diagonal, where moves are straight.
    Diagonal,
    /// It goes to a wall.
    EntersWall,
    /// It goes through a wall that stands between two cells.
    CrossesWall,
    /// It passes more walls than the corner rule allows.
    CutsCorner,
    /// It goes to a cell that the path has been in.
    Revisits,
    /// It is legal, but the fixed path goes to this cell instead, or has ended.
    Differs(Option<Point>),
}

impl PathError {
    /// The message, with each cell written by `name`. `Display` writes cells as `X,Y`.
    pub fn describe<Name: fmt::Display>(&self, name: impl Fn(Point) -> Name) -> String {
        match *self {
            Self::NoStart => "there is no path: none can begin at the start".into(),
            Self::Empty => "the path is empty".into(),
            Self::WrongStart { given, wanted } => {
                format!("the path starts at {}, but should start at {}", name(given), name(wanted))
            }
            Self::Step { step, from, to, error } => {
                format!("step {step} {}", error.describe(from, to, name))
            }
            Self::BreaksRule { step, from, to, ref rule } => {
                let to = to.map(|to| format!(" to {}", name(to))).unwrap_or_default();
                format!("step {step} {rule} (from {}{to})", name(from))
            }
            Self::Unfinished(Violation::ShortRun { min }) => {
                format!("the path ends after fewer than {min} moves in one direction")
            }
            Self::Unfinished(ref rule) => format!("the path {rule}"),
            Self::TooAmbiguous => "too many paths fit these steps to check them all".into(),
            Self::TooManyTurns { given, fewest } => {
                format!("the path is valid but makes {given} turns, where {fewest} will do")
            }
            Self::WrongEnd(end) => format!("the path ends at {}, which is not a goal", name(end)),
            Self::TooLong { given, shortest } => {
                let extra = given - shortest;
                let moves = if extra == 1 { "move" } else { "moves" };
                format!(
                    "the path is valid but {extra} {moves} too long: it takes {given}, and the \
                     shortest takes {shortest}"
                )
            }
            Self::TooCostly { given, cheapest } => format!(
                "the path is valid but too long: it costs {:.6}, and the cheapest costs {:.6}",
                given.octile(),
                cheapest.octile()
            ),
            Self::NotCheapest { given, cheapest } => format!(
                "the path is valid but too costly: it costs {given}, and the cheapest costs {cheapest}"
            ),
        }
    }
}

impl fmt::Display for PathError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.describe(|cell| cell))
    }
}

impl std::error::Error for PathError {}

impl StepError {
    fn describe<Name: fmt::Display>(
        self,
        from: Point,
        to: Point,
        name: impl Fn(Point) -> Name,
    ) -> String {
        // A cell outside the maze may have no name, so `to` is written only where it is needed.
        let span = || format!("from {} to {}", name(from), name(to));
        match self {
            Self::Leaves => format!("leaves the maze from {}", name(from)),
            Self::Stays => format!("stays at {}", name(from)),
            Self::Jumps => format!("jumps {}", span()),
            Self::Diagonal => format!("goes diagonally {}, but moves must be straight", span()),
            Self::EntersWall => format!("enters a wall at {}", name(to)),
            Self::CrossesWall => format!("goes through a wall {}", span()),
            Self::CutsCorner => format!("cuts a forbidden corner {}", span()),
            Self::Revisits => format!("revisits {}", name(to)),
            Self::Differs(Some(wanted)) => {
                format!("goes {}, but the order of moves leads to {}", span(), name(wanted))
            }
            Self::Differs(None) => format!("goes on from the goal at {}", name(from)),
        }
    }
}
