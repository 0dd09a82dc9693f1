//! What a search does, step by step.

use crate::{Cost, Point};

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

/// An event in a maze, with what the search knows of its cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TraceStep {
    /// What the search does.
    pub event: Event,
    /// The cost of the way by which the search has come to the cell.
    pub cost: Cost,
    /// The priority under which the cell is or was queued, in a search that has a priority queue.
    pub priority: Option<Priority>,
}

/// A cell's rank in the queue of Dijkstra's algorithm, A* or greedy best-first search.
///
/// The cell visited next is the one with the least `key` and, of those, the one queued first. Dijkstra's
/// algorithm and A* queue a cell again if they find a cheaper way to it. The new entry replaces the old,
/// which is never visited. Greedy search queues each cell once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Priority {
    /// The cost so far (Dijkstra), the estimate (greedy), or their sum (A*).
    pub value: Cost,
    /// The heuristic's estimate of the cost from the cell to a goal, if the search has a heuristic.
    pub estimate: Option<Cost>,
    /// Whole numbers that order `value` and then `estimate`, free of rounding errors. So on a tie A*
    /// takes the cell that seems nearer to a goal, and crosses an open grid with no detour.
    pub key: [u64; 2],
}

impl<Node> Event<Node> {
    /// The node that it is about.
    #[inline]
    pub fn node(&self) -> &Node {
        let (Self::Queue { node, .. } | Self::Visit { node, .. } | Self::Backtrack { node, .. }) =
            self;
        node
    }

    /// The number of moves from the start to its node.
    #[inline]
    pub fn depth(&self) -> usize {
        let (Self::Queue { depth, .. } | Self::Visit { depth, .. } | Self::Backtrack { depth, .. }) =
            self;
        *depth
    }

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
