//! Breadth-first search, depth-first search, Dijkstra's algorithm and A*.

use std::{cmp::Reverse, collections::BinaryHeap, iter};

use mazeway_grid::Event;

use super::space::{CostTable, Space, Weight};

/// A path from a start to a goal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution<State, Cost> {
    /// Its states, the start first.
    pub states: Vec<State>,
    /// The sum of the costs of its moves.
    pub cost: Cost,
}

/// Breadth-first search, which finds a path of the fewest moves. Every move must cost the same.
///
/// States are recorded when they are queued, and the search ends when it visits a goal.
#[inline]
pub fn bfs<S: Space<State: Clone>>(
    space: &S,
    table: &mut impl CostTable<S::State, S::Cost>,
    mut observe: impl FnMut(Event<&S::State>),
) -> Option<Solution<S::State, S::Cost>> {
    // The queue is never shortened, so each entry can name its predecessor by index.
    let mut queue: Vec<(S::State, u32)> = Vec::new();
    let (mut cost, mut next_cost) = (S::Cost::default(), S::Cost::default());
    for node in space.starts().filter(|start| table.improve(start, cost)) {
        observe(Event::Queue { node: &node, depth: 0 });
        queue.push((node, 0));
    }
    let (mut head, mut depth, mut next_layer) = (0, 0, queue.len());
    while let Some((state, _)) = queue.get(head).cloned().filter(|_| !table.is_full()) {
        if head == next_layer {
            (depth, next_layer, cost) = (depth + 1, queue.len(), next_cost);
        }
        observe(Event::Visit { node: &state, depth });
        if space.is_goal(&state) {
            return Some(Solution { states: trace_back(&queue, head, depth), cost });
        }
        space.successors(&state, cost, |node, step| {
            if table.improve(&node, cost + step) {
                observe(Event::Queue { node: &node, depth: depth + 1 });
                queue.push((node, head as u32));
                next_cost = cost + step;
            }
        });
        head += 1;
    }
    None
}

/// Depth-first search, which finds the first path that the recursive search would.
///
/// States are recorded when they are entered, at no cost, so each is entered once. The starts are
/// tried in order.
pub fn dfs<S: Space>(
    space: &S,
    table: &mut impl CostTable<S::State, S::Cost>,
    mut observe: impl FnMut(Event<&S::State>),
) -> Option<Solution<S::State, S::Cost>> {
    let zero = S::Cost::default();
    // The moves that are still to be tried, the next one last.
    let mut untried: Vec<_> = space.starts().map(|start| (start, zero)).collect();
    untried.reverse();
    // The states of the current path, each with the length of `untried` before its moves were added.
    let mut path: Vec<(S::State, usize)> = Vec::new();
    while !table.is_full() {
        if let Some((node, _)) = path.pop_if(|(_, before)| *before == untried.len()) {
            observe(Event::Backtrack { node: &node, depth: path.len() });
            continue;
        }
        let (state, cost) = untried.pop()?;
        if !table.improve(&state, zero) {
            continue;
        }
        observe(Event::Visit { node: &state, depth: path.len() });
        if space.is_goal(&state) {
            let states = path.into_iter().map(|(state, _)| state).chain([state]).collect();
            return Some(Solution { states, cost });
        }
        let before = untried.len();
        space.successors(&state, cost, |next, step| untried.push((next, cost + step)));
        untried[before..].reverse();
        path.push((state, before));
    }
    None
}

/// Dijkstra's algorithm, which finds a cheapest path. Ties go to the state that was queued first.
pub fn dijkstra<S: Space<State: Clone>>(
    space: &S,
    table: &mut impl CostTable<S::State, S::Cost>,
    observe: impl FnMut(Event<&S::State>),
) -> Option<Solution<S::State, S::Cost>> {
    best_first(space, table, |_, cost| cost.rank(), observe)
}

/// A*, which finds a cheapest path. Ties go to the state that seems nearer to a goal.
pub fn astar<S: Space<State: Clone>>(
    space: &S,
    table: &mut impl CostTable<S::State, S::Cost>,
    observe: impl FnMut(Event<&S::State>),
) -> Option<Solution<S::State, S::Cost>> {
    let priority = |state: &S::State, cost: S::Cost| {
        let estimate = space.heuristic(state);
        ((cost + estimate).rank(), estimate.rank())
    };
    best_first(space, table, priority, observe)
}

/// Always visits the queued state of the least priority.
fn best_first<S: Space<State: Clone>, Priority: Ord>(
    space: &S,
    table: &mut impl CostTable<S::State, S::Cost>,
    priority: impl Fn(&S::State, S::Cost) -> Priority,
    mut observe: impl FnMut(Event<&S::State>),
) -> Option<Solution<S::State, S::Cost>> {
    // Each arrival that was the best so far: its state and predecessor, then its cost and depth.
    let (mut arrivals, mut details) = (Vec::new(), Vec::new());
    let (mut heap, zero) = (BinaryHeap::new(), S::Cost::default());
    for node in space.starts().filter(|start| table.improve(start, zero)) {
        observe(Event::Queue { node: &node, depth: 0 });
        heap.push(Reverse((priority(&node, zero), arrivals.len() as u32)));
        arrivals.push((node, 0));
        details.push((zero, 0_u32));
    }
    while let Some(Reverse((_, index))) = heap.pop().filter(|_| !table.is_full()) {
        let (state, (cost, depth)) = (arrivals[index as usize].0.clone(), details[index as usize]);
        if table.is_beaten(&state, cost) {
            continue;
        }
        observe(Event::Visit { node: &state, depth: depth as usize });
        if space.is_goal(&state) {
            let states = trace_back(&arrivals, index as usize, depth as usize);
            return Some(Solution { states, cost });
        }
        space.successors(&state, cost, |node, step| {
            if table.improve(&node, cost + step) {
                observe(Event::Queue { node: &node, depth: depth as usize + 1 });
                heap.push(Reverse((priority(&node, cost + step), arrivals.len() as u32)));
                arrivals.push((node, index));
                details.push((cost + step, depth + 1));
            }
        });
    }
    None
}

/// The states that lead to `last`, by following `depth` predecessors.
fn trace_back<State: Clone>(arrivals: &[(State, u32)], last: usize, depth: usize) -> Vec<State> {
    let indices = iter::successors(Some(last), |&at| Some(arrivals[at].1 as usize));
    let mut states: Vec<_> = indices.take(depth + 1).map(|at| arrivals[at].0.clone()).collect();
    states.reverse();
    states
}
