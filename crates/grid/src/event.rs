//! What a search does, step by step.

use crate::Point;

/// One step of a plain search. `depth` is the number of moves from the start to `node`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event<Node = Point> {
    /// Breadth-first search puts a node in its queue: the node joins the frontier.
    Queue {
        /// The node queued.
        node: Node,
        /// Its distance from the start.
        depth: usize,
    },
    /// The search stands on a node: it leaves the queue, or the recursion enters it.
    Visit {
        /// The node visited.
        node: Node,
        /// Its depth in the search.
        depth: usize,
    },
    /// Depth-first search has tried every move from a node, and leaves it.
    Backtrack {
        /// The node left.
        node: Node,
        /// Its depth in the search.
        depth: usize,
    },
}
