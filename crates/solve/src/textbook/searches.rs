//! Breadth-first search, depth-first search, Dijkstra's algorithm and A*.

use std::{cmp::Reverse, collections::BinaryHeap, iter, mem};

use mazeway_grid::{Event, Search};

use super::space::{CostTable, Space, Weight};

/// A path from a start to a goal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution<State, Cost> {
    /// Its states, the start first.
    pub states: Vec<State>,
    /// The sum of the costs of its moves.
    pub cost: Cost,
}

/// Breadth-first search, which finds a path of the fewest moves.
///
/// States are recorded when they are queued, and the search ends when it visits a goal.
#[inline]
pub fn bfs<S: Space<State: Clone>>(
    space: &S,
    table: &mut impl CostTable<S::State, S::Cost>,
    observe: impl FnMut(Event<&S::State>),
) -> Option<Solution<S::State, S::Cost>> {
    breadth_first(space, table, without_cost(observe))
}

#[inline]
fn breadth_first<S: Space<State: Clone>>(
    space: &S,
    table: &mut impl CostTable<S::State, S::Cost>,
    mut observe: impl FnMut(Event<&S::State>, S::Cost),
) -> Option<Solution<S::State, S::Cost>> {
    // The queue is never shortened, so each entry can name its predecessor by index.
    let mut queue: Vec<(S::State, u32)> = Vec::new();
    // The costs of the entries of the current layer and of the next.
    let (mut costs, mut next_costs) = (Vec::new(), Vec::new());
    for node in space.starts().filter(|start| table.improve(start, space.start_cost(start))) {
        observe(Event::Queue { node: &node, depth: 0 }, space.start_cost(&node));
        costs.push(space.start_cost(&node));
        queue.push((node, 0));
    }
    let (mut head, mut depth, mut layer) = (0, 0, 0);
    while let Some((state, _)) = queue.get(head).cloned().filter(|_| !table.is_full()) {
        if head == layer + costs.len() {
            (depth, layer) = (depth + 1, head);
            mem::swap(&mut costs, &mut next_costs);
            next_costs.clear();
        }
        let cost = costs[head - layer];
        observe(Event::Visit { node: &state, depth }, cost);
        if space.is_goal(&state) {
            return Some(Solution { states: trace_back(&queue, head, depth), cost });
        }
        space.successors(&state, cost, |node, step| {
            if table.improve(&node, cost + step) {
                observe(Event::Queue { node: &node, depth: depth + 1 }, cost + step);
                queue.push((node, head as u32));
                next_costs.push(cost + step);
            }
        });
        head += 1;
    }
    None
}

/// Depth-first search, which finds the first path that the recursive search would.
///
/// States are recorded when they are entered. The starts are tried in order.
pub fn dfs<S: Space>(
    space: &S,
    table: &mut impl CostTable<S::State, S::Cost>,
    observe: impl FnMut(Event<&S::State>),
) -> Option<Solution<S::State, S::Cost>> {
    depth_first(space, table, without_cost(observe))
}

fn depth_first<S: Space>(
    space: &S,
    table: &mut impl CostTable<S::State, S::Cost>,
    mut observe: impl FnMut(Event<&S::State>, S::Cost),
) -> Option<Solution<S::State, S::Cost>> {
    // The moves that are still to be tried, the next one last.
    let mut untried: Vec<_> =
        space.starts().map(|start| (space.start_cost(&start), start)).collect();
    untried.reverse();
    // The states of the current path, with their costs and the length of `untried` before their moves.
    let mut path: Vec<(S::State, S::Cost, usize)> = Vec::new();
    while !table.is_full() {
        if let Some((node, cost, _)) = path.pop_if(|(.., before)| *before == untried.len()) {
            observe(Event::Backtrack { node: &node, depth: path.len() }, cost);
            continue;
        }
        let (cost, state) = untried.pop()?;
        if !table.enter(&state, cost) {
            continue;
        }
        observe(Event::Visit { node: &state, depth: path.len() }, cost);
        if space.is_goal(&state) {
            let states = path.into_iter().map(|(state, ..)| state).chain([state]).collect();
            return Some(Solution { states, cost });
        }
        let before = untried.len();
        space.successors(&state, cost, |next, step| untried.push((cost + step, next)));
        untried[before..].reverse();
        path.push((state, cost, before));
    }
    None
}

/// Dijkstra's algorithm, which finds a cheapest path. Ties go to the state that was queued first.
pub fn dijkstra<S: Space<State: Clone>>(
    space: &S,
    table: &mut impl CostTable<S::State, S::Cost>,
    observe: impl FnMut(Event<&S::State>),
) -> Option<Solution<S::State, S::Cost>> {
    search_with_costs(Search::Cheapest, space, table, without_cost(observe))
}

/// A*, which finds a cheapest path. Ties go to the state that seems nearer to a goal.
pub fn astar<S: Space<State: Clone>>(
    space: &S,
    table: &mut impl CostTable<S::State, S::Cost>,
    observe: impl FnMut(Event<&S::State>),
) -> Option<Solution<S::State, S::Cost>> {
    let priority = |state: &S::State, cost: S::Cost| {
        let estimate = space.heuristic(state);
        let total = cost + estimate;
        (total.rank(), total.fine_rank(), estimate.rank(), estimate.fine_rank())
    };
    best_first(space, table, priority, without_cost(observe))
}

/// Runs [`bfs`], [`dfs`] or else [`dijkstra`], and tells `observe` the cost of each event's state too.
#[inline]
pub(crate) fn search_with_costs<S: Space<State: Clone>>(
    search: Search,
    space: &S,
    table: &mut impl CostTable<S::State, S::Cost>,
    observe: impl FnMut(Event<&S::State>, S::Cost),
) -> Option<Solution<S::State, S::Cost>> {
    match search {
        Search::Bfs => breadth_first(space, table, observe),
        Search::Dfs => depth_first(space, table, observe),
        _ => best_first(space, table, |_, cost| (cost.rank(), cost.fine_rank()), observe),
    }
}

#[inline]
fn without_cost<State, Cost>(
    mut observe: impl FnMut(Event<&State>),
) -> impl FnMut(Event<&State>, Cost) {
    move |event, _| observe(event)
}

/// Always visits the queued state of the least priority and, of those, the one queued first.
pub(super) fn best_first<S: Space<State: Clone>, Priority: Ord>(
    space: &S,
    table: &mut impl CostTable<S::State, S::Cost>,
    priority: impl Fn(&S::State, S::Cost) -> Priority,
    mut observe: impl FnMut(Event<&S::State>, S::Cost),
) -> Option<Solution<S::State, S::Cost>> {
    // Each arrival that was the best so far: its state and predecessor, then its cost and depth.
    let (mut arrivals, mut details) = (Vec::new(), Vec::new());
    let mut heap = BinaryHeap::new();
    for node in space.starts().filter(|start| table.improve(start, space.start_cost(start))) {
        let cost = space.start_cost(&node);
        observe(Event::Queue { node: &node, depth: 0 }, cost);
        heap.push(Reverse((priority(&node, cost), arrivals.len() as u32)));
        arrivals.push((node, 0));
        details.push((cost, 0_u32));
    }
    while let Some(Reverse((_, index))) = heap.pop().filter(|_| !table.is_full()) {
        let (state, (cost, depth)) = (arrivals[index as usize].0.clone(), details[index as usize]);
        if table.is_beaten(&state, cost) {
            continue;
        }
        observe(Event::Visit { node: &state, depth: depth as usize }, cost);
        if space.is_goal(&state) {
            let states = trace_back(&arrivals, index as usize, depth as usize);
            return Some(Solution { states, cost });
        }
        space.successors(&state, cost, |node, step| {
            if table.improve(&node, cost + step) {
                observe(Event::Queue { node: &node, depth: depth as usize + 1 }, cost + step);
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
