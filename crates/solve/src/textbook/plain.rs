//! Breadth-first and depth-first search on a graph that is given by closures.
//!
//! `mark` records a node and says whether it is new; on a tree, `|_| true` will do.
//!
//! ```
//! use std::collections::HashSet;
//! use mazeway_solve::plain;
//!
//! // From 1 to 10, by doubling or adding one.
//! let mut seen = HashSet::new();
//! let path = plain::bfs([1], |&n| [n * 2, n + 1], |&n| seen.insert(n), |&n| n == 10, |_| {});
//! assert_eq!(path, Some(vec![1, 2, 4, 5, 10]));
//! ```

use std::cell::RefCell;

use mazeway_grid::Event;

use super::{
    searches,
    space::{Marker, Space},
};

/// The nodes of a shortest path from a start to a goal. See [`searches::bfs`].
pub fn bfs<Node: Clone, Successors: IntoIterator<Item = Node>>(
    starts: impl IntoIterator<Item = Node>,
    successors: impl FnMut(&Node) -> Successors,
    mark: impl FnMut(&Node) -> bool,
    is_goal: impl FnMut(&Node) -> bool,
    observe: impl FnMut(Event<&Node>),
) -> Option<Vec<Node>> {
    let graph = Closures(RefCell::new(Vec::from_iter(starts)), successors.into(), is_goal.into());
    Some(searches::bfs(&graph, &mut Marker(mark), observe)?.states)
}

/// The nodes of the first path that the recursive search finds. See [`searches::dfs`].
pub fn dfs<Node, Successors: IntoIterator<Item = Node>>(
    starts: impl IntoIterator<Item = Node>,
    successors: impl FnMut(&Node) -> Successors,
    mark: impl FnMut(&Node) -> bool,
    is_goal: impl FnMut(&Node) -> bool,
    observe: impl FnMut(Event<&Node>),
) -> Option<Vec<Node>> {
    let graph = Closures(RefCell::new(Vec::from_iter(starts)), successors.into(), is_goal.into());
    Some(searches::dfs(&graph, &mut Marker(mark), observe)?.states)
}

/// The starts, the successor function and the goal test, for one search.
struct Closures<Node, Next, IsGoal>(RefCell<Vec<Node>>, RefCell<Next>, RefCell<IsGoal>);

impl<Node, Next, Successors, IsGoal> Space for Closures<Node, Next, IsGoal>
where
    Next: FnMut(&Node) -> Successors,
    Successors: IntoIterator<Item = Node>,
    IsGoal: FnMut(&Node) -> bool,
{
    type State = Node;
    type Cost = u64;

    fn starts(&self) -> impl Iterator<Item = Node> {
        self.0.take().into_iter()
    }

    fn successors(&self, node: &Node, _: u64, mut visit: impl FnMut(Node, u64)) {
        self.1.borrow_mut()(node).into_iter().for_each(|next| visit(next, 1));
    }

    fn is_goal(&self, node: &Node) -> bool {
        self.2.borrow_mut()(node)
    }
}
