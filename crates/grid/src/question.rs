//! What can be asked of a maze.

use crate::Search;

/// A question with one [`Answer`](crate::Answer).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    /// The path that this search finds, and so its length.
    Path(Search),
    /// Whether there is a path at all.
    Reachable,
    /// How many cells are within reach of a start, the starts included.
    Reach,
    /// How far the farthest open cell is from its nearest start, if all are within reach.
    Farthest,
    /// How many connected regions the open cells form.
    Regions,
    /// How many shortest paths there are.
    CountShortest,
    /// How many paths there are that visit no cell twice.
    CountPaths,
}

impl Question {
    /// Whether the answer depends on the maze's starts.
    pub fn needs_start(self) -> bool {
        self != Self::Regions
    }

    /// Whether the answer depends on the maze's goals.
    pub fn needs_goal(self) -> bool {
        !matches!(self, Self::Reach | Self::Farthest | Self::Regions)
    }
}
