//! What a search does, step by step.

use crate::Point;

/// One step of a textbook search. `depth` is the number of moves from the start to `node`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event<Node = Point> {
    /// The search puts a node in its queue: the node joins the frontier.
    Queue {
        /// The node queued.
        node: Node,
        /// Its depth in the search.
        depth: usize,
    },
    /// The search expands a node: it leaves the queue, or the recursion enters it.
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

impl<Node> Event<Node> {
    /// The same step, with its node converted.
    #[inline]
    pub fn map<Other>(self, convert: impl FnOnce(Node) -> Other) -> Event<Other> {
        match self {
            Self::Queue { node, depth } => Event::Queue { node: convert(node), depth },
            Self::Visit { node, depth } => Event::Visit { node: convert(node), depth },
            Self::Backtrack { node, depth } => Event::Backtrack { node: convert(node), depth },
        }
    }
}
