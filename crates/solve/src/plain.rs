//! The textbook searches, over any graph. They define the right answer for every fast engine.
//!
//! A graph is a function from a node to its successors. Both searches are iterative, so depth is
//! bounded by memory and not by the call stack, and both tell an observer what they do; `|_| {}`
//! compiles to nothing.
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

use mazeway_grid::Event;

/// Breadth-first search: the nodes of a shortest path from a start to a goal.
///
/// `mark` records a node and says whether it is new; on a tree, `|_| true` will do. Nodes are
/// marked when they are queued, and the search ends when it visits a goal.
pub fn bfs<Node: Clone, Successors: IntoIterator<Item = Node>>(
    starts: impl IntoIterator<Item = Node>,
    mut successors: impl FnMut(&Node) -> Successors,
    mut mark: impl FnMut(&Node) -> bool,
    mut is_goal: impl FnMut(&Node) -> bool,
    mut observe: impl FnMut(Event<&Node>),
) -> Option<Vec<Node>> {
    // The queue is never shortened, so that each entry can name its parent by position.
    // A start is its own parent.
    let mut queue: Vec<(Node, usize)> = Vec::new();
    for node in starts.into_iter().filter(&mut mark) {
        observe(Event::Queue { node: &node, depth: 0 });
        queue.push((node, queue.len()));
    }
    let (mut head, mut depth, mut next_layer) = (0, 0, queue.len());
    while let Some((node, _)) = queue.get(head) {
        if head == next_layer {
            (depth, next_layer) = (depth + 1, queue.len());
        }
        observe(Event::Visit { node, depth });
        if is_goal(node) {
            let lineage = std::iter::successors(Some(head), |&at| Some(queue[at].1));
            let mut path: Vec<_> = lineage.take(depth + 1).map(|at| queue[at].0.clone()).collect();
            path.reverse();
            return Some(path);
        }
        for node in successors(node).into_iter().filter(&mut mark) {
            observe(Event::Queue { node: &node, depth: depth + 1 });
            queue.push((node, head));
        }
        head += 1;
    }
    None
}

/// Depth-first search: the nodes of the first path that the recursive search finds.
///
/// `mark` is as for [`bfs`], and nodes are marked when they are entered. The starts are tried in
/// order and share their marks.
pub fn dfs<Node, Successors: IntoIterator<Item = Node>>(
    starts: impl IntoIterator<Item = Node>,
    mut successors: impl FnMut(&Node) -> Successors,
    mut mark: impl FnMut(&Node) -> bool,
    mut is_goal: impl FnMut(&Node) -> bool,
    mut observe: impl FnMut(Event<&Node>),
) -> Option<Vec<Node>> {
    let mut starts = starts.into_iter();
    let mut stack: Vec<(Node, Successors::IntoIter)> = Vec::new();
    loop {
        let next = match stack.last_mut() {
            Some((_, untried)) => untried.find(&mut mark),
            None => starts.find(&mut mark),
        };
        let Some(node) = next else {
            let (node, _) = stack.pop()?;
            observe(Event::Backtrack { node: &node, depth: stack.len() });
            continue;
        };
        observe(Event::Visit { node: &node, depth: stack.len() });
        if is_goal(&node) {
            return Some(stack.into_iter().map(|(node, _)| node).chain([node]).collect());
        }
        let untried = successors(&node).into_iter();
        stack.push((node, untried));
    }
}
