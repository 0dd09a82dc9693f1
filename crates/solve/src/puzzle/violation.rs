//! The ways in which a path can break puzzle rules, and how to say so.

use std::fmt;

use mazeway_grid::{Cost, Point, counted};
use serde::Serialize;

/// The first thing wrong with a path. Steps are moves, counted from 1.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Violation {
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
    /// One step breaks a rule.
    Step {
        /// Which step.
        step: u64,
        /// The cell that it leaves.
        from: Point,
        /// The cell in which it breaks the rule, if that is known.
        to: Option<Point>,
        /// The rule.
        reason: Reason,
    },
    /// The path ends in this cell, which is no goal.
    WrongEnd(Point),
    /// The path ends at a goal, but may not end yet.
    Unfinished(Reason),
    /// So many sequences of moves fit the path that they cannot all be tried.
    TooAmbiguous,
}

/// A rule that is broken. `Text` holds symbols and names.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[expect(missing_docs, reason = "each variant's comment explains its fields")]
pub enum Reason<Text = String> {
    /// No kind of move goes there.
    NoSuchMove,
    /// The move leaves the maze.
    Leaves,
    /// It enters or crosses a wall.
    Wall,
    /// It passes a corner that the corner rule forbids.
    Corner,
    /// It changes level away from the stairs.
    NoStairs,
    /// It passes over the cell, and cannot stop there.
    CannotStop,
    /// It slides round joined edges for ever.
    Endless,
    /// It enters a `door` without its `key`.
    Door { door: Text, key: Text },
    /// It leaves a one-way `symbol` in the wrong direction.
    NoExit { symbol: Text },
    /// It enters a one-way `symbol` in the wrong direction.
    NoEntry { symbol: Text },
    /// It raises the value `by` more than `max`.
    Rise { by: f64, max: f64 },
    /// It lowers the value `by` more than `max`.
    Drop { by: f64, max: f64 },
    /// It goes `from` one symbol `to` another that may not follow it.
    Neighbours { from: Text, to: Text },
    /// It reverses the move before it.
    UTurn,
    /// It turns, or the path ends, after fewer than `min` moves in one direction.
    ShortRun { min: u64 },
    /// It makes more than `max` moves in one direction.
    LongRun { max: u64 },
    /// It spends more of a `counter` than its `max`.
    Overspent { counter: Text, max: u64 },
    /// It enters a cell no sooner than the hazard, which gets there at `time`.
    Hazard { time: u64 },
    /// It brings the path's `cost` above the limit.
    TooCostly { cost: Cost },
    /// It enters a cell for the second time.
    Revisit,
    /// The path does not make the `wanted` number of moves.
    MoveCount { wanted: u64 },
    /// The path ends without a `key`.
    MissingKey { key: Text },
    /// The path leaves out so many open `cells`.
    Uncovered { cells: u64 },
}

impl Violation {
    /// A sentence that says what is wrong, with each cell written by `name`.
    pub fn describe(&self, name: impl Fn(Point) -> String) -> String {
        match self {
            Self::NoStart => "no path can begin at the start".into(),
            Self::Empty => "the path has no cells".into(),
            Self::WrongStart { given, wanted } => {
                format!("the path begins at {}, but the start is {}", name(*given), name(*wanted))
            }
            Self::Step { step, from, to, reason } => {
                let to = to.map(|to| format!(" to {}", name(to))).unwrap_or_default();
                format!("step {step} {reason} (from {}{to})", name(*from))
            }
            Self::WrongEnd(cell) => format!("the path ends at {}, which is no goal", name(*cell)),
            Self::Unfinished(Reason::ShortRun { min }) => {
                format!("the path ends after fewer than {min} moves in one direction")
            }
            Self::Unfinished(reason) => format!("the path {reason}"),
            Self::TooAmbiguous => "too many paths fit these steps to check them all".into(),
        }
    }
}

impl fmt::Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.describe(|cell| cell.to_string()))
    }
}

impl std::error::Error for Violation {}

/// What a step or a path does wrong, as the rest of a sentence about it.
impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match self {
            Self::NoSuchMove => "is not a move that the rules allow".into(),
            Self::Leaves => "leaves the maze".into(),
            Self::Wall => "runs into a wall".into(),
            Self::Corner => "cuts the corner of a wall".into(),
            Self::NoStairs => "changes level where there are no stairs".into(),
            Self::CannotStop => "stops in a cell that the move only passes through".into(),
            Self::Endless => "slides for ever".into(),
            Self::Door { door, key } => format!("enters door {door} without key {key}"),
            Self::NoExit { symbol } => format!("leaves the one-way cell {symbol} the wrong way"),
            Self::NoEntry { symbol } => format!("enters the one-way cell {symbol} the wrong way"),
            Self::Rise { max, .. } if *max < 0.0 => format!("does not descend by {} or more", -max),
            Self::Drop { max, .. } if *max < 0.0 => format!("does not climb by {} or more", -max),
            Self::Rise { by, max } => format!("climbs by {by}, but the most allowed is {max}"),
            Self::Drop { by, max } => format!("drops by {by}, but the most allowed is {max}"),
            Self::Neighbours { from, to } if from == to => format!("joins two cells of {from}"),
            Self::Neighbours { from, to } => format!("joins the different symbols {from} and {to}"),
            Self::UTurn => "reverses the move before it".into(),
            Self::ShortRun { min } => {
                format!("turns after fewer than {min} moves in one direction")
            }
            Self::LongRun { max } => {
                format!("makes more than {} in one direction", counted(max, "move"))
            }
            Self::Overspent { counter, max } => {
                format!("overspends the counter {counter:?}, which allows {max}")
            }
            Self::Hazard { time } => {
                format!("is too late: the hazard reaches that cell at time {time}")
            }
            Self::TooCostly { cost } => {
                format!("brings the cost to {cost}, which is over the limit")
            }
            Self::Revisit => "enters a cell for the second time".into(),
            Self::MoveCount { wanted } => {
                format!("breaks the rule of exactly {}", counted(wanted, "move"))
            }
            Self::MissingKey { key } => format!("ends without key {key}"),
            Self::Uncovered { cells } => format!("leaves out {}", counted(cells, "open cell")),
        })
    }
}

impl From<Reason<&str>> for Reason {
    fn from(reason: Reason<&str>) -> Self {
        match reason {
            Reason::NoSuchMove => Self::NoSuchMove,
            Reason::Leaves => Self::Leaves,
            Reason::Wall => Self::Wall,
            Reason::Corner => Self::Corner,
            Reason::NoStairs => Self::NoStairs,
            Reason::CannotStop => Self::CannotStop,
            Reason::Endless => Self::Endless,
            Reason::Door { door, key } => Self::Door { door: door.into(), key: key.into() },
            Reason::NoExit { symbol } => Self::NoExit { symbol: symbol.into() },
            Reason::NoEntry { symbol } => Self::NoEntry { symbol: symbol.into() },
            Reason::Rise { by, max } => Self::Rise { by, max },
            Reason::Drop { by, max } => Self::Drop { by, max },
            Reason::Neighbours { from, to } => {
                Self::Neighbours { from: from.into(), to: to.into() }
            }
            Reason::UTurn => Self::UTurn,
            Reason::ShortRun { min } => Self::ShortRun { min },
            Reason::LongRun { max } => Self::LongRun { max },
            Reason::Overspent { counter, max } => Self::Overspent { counter: counter.into(), max },
            Reason::Hazard { time } => Self::Hazard { time },
            Reason::TooCostly { cost } => Self::TooCostly { cost },
            Reason::Revisit => Self::Revisit,
            Reason::MoveCount { wanted } => Self::MoveCount { wanted },
            Reason::MissingKey { key } => Self::MissingKey { key: key.into() },
            Reason::Uncovered { cells } => Self::Uncovered { cells },
        }
    }
}
