//! Contraction: removes subgoals one by one, adding shortcuts that preserve the others' distances.

use std::{cmp::Reverse, collections::BinaryHeap};

use super::{
    budget::{Forecast, WorkBudget},
    frontier::Frontier,
    subgoal_graph::{Edge, SubgoalGraph},
};
use crate::route::jump_grid::{
    JumpGrid,
    heading::{Heading, Headings},
};

/// Contracts every node, the least important first, and returns them in that order. Each keeps the
/// edges that it had when it was contracted, which all lead upwards. `None` if that is over budget.
pub(crate) fn contract(
    grid: &JumpGrid,
    graph: &mut SubgoalGraph,
    budget: &mut WorkBudget,
) -> Option<Vec<u32>> {
    let nodes = graph.positions.len();
    let mut shortcuts = Shortcuts::new(nodes);
    let mut depths = vec![0u32; nodes];
    let mut waiting = BinaryHeap::with_capacity(nodes);
    for node in 0..nodes as u32 {
        shortcuts.find_pairs(grid, graph, node);
        if !budget.spend(std::mem::take(&mut shortcuts.work)) {
            return None;
        }
        waiting.push(Reverse((shortcuts.priority(graph, node, 0), node)));
    }
    let (mut order, mut forecast) = (Vec::with_capacity(nodes), Forecast::new(nodes));
    while let Some(Reverse((_, node))) = waiting.pop() {
        shortcuts.find_pairs(grid, graph, node);
        shortcuts.drop_witnessed(graph, node);
        let work = std::mem::take(&mut shortcuts.work);
        let is_hopeless = forecast.work_left(work, waiting.len()) > budget.left() as f64;
        if !budget.spend(work) || is_hopeless || graph.paths.is_full() {
            return None;
        }
        let priority = shortcuts.priority(graph, node, depths[node as usize]);
        if waiting.peek().is_some_and(|Reverse((next, _))| priority > *next) {
            waiting.push(Reverse((priority, node)));
            continue;
        }
        for id in 0..graph.edges[node as usize].len() {
            let neighbour = graph.edges[node as usize][id].to;
            graph.unlink(neighbour, node);
            depths[neighbour as usize] = depths[neighbour as usize].max(depths[node as usize] + 1);
        }
        shortcuts.pairs.iter().for_each(|&(one, other)| graph.add_shortcut(one, other));
        order.push(node);
    }
    Some(order)
}

/// The shortcuts that contracting one node requires.
struct Shortcuts {
    /// Pairs of the node's edges, grouped by the first.
    pairs: Vec<(Edge, Edge)>,
    edges: Vec<(Headings, Edge)>,
    witnesses: Frontier,
    work: u64,
}

/// The nodes that a witness search expands. A longer search costs more than the shortcuts it saves.
const WITNESS_EXPANSIONS: u32 = 3;

impl Shortcuts {
    fn new(nodes: usize) -> Self {
        Self { pairs: Vec::new(), edges: Vec::new(), witnesses: Frontier::new(nodes), work: 0 }
    }

    /// Lists the pairs of a node's edges that meet in a taut turn. No cheapest path takes another.
    fn find_pairs(&mut self, grid: &JumpGrid, graph: &SubgoalGraph, node: u32) {
        let around = grid.neighbourhood(graph.positions[node as usize]);
        let edges = graph.edges[node as usize].iter();
        self.edges.clear();
        self.edges.extend(edges.map(|&edge| (graph.paths.first_moves(edge.path), edge)));
        self.edges.sort_unstable_by_key(|&(moves, edge)| (moves, edge.to));
        self.pairs.clear();
        for (id, &(moves, one)) in self.edges.iter().enumerate() {
            let taut =
                Heading::each(moves).fold(!0, |taut, back| taut & around.taut(back.turned(4)));
            let others = self.edges[id + 1..].iter().filter(|(moves, _)| moves & !taut == 0);
            self.pairs.extend(others.map(|&(_, other)| (one, other)));
        }
        self.work += (self.edges.len() as u64).pow(2) / 4 + 200;
    }

    /// Drops the pairs that have a *witness*: a path as cheap that avoids the node.
    fn drop_witnessed(&mut self, graph: &SubgoalGraph, node: u32) {
        let (mut first, mut kept) = (0, 0);
        while let Some(&(one, _)) = self.pairs.get(first) {
            let group = self.pairs[first..].iter().take_while(|pair| pair.0.to == one.to);
            let (end, highest) =
                group.fold((first, 0), |(end, highest), pair| (end + 1, pair.1.cost.max(highest)));
            self.witness_search(graph, one.to, node, one.cost + highest);
            for id in first..end {
                let other = self.pairs[id].1;
                let cost = one.cost + other.cost;
                let last_edges = &graph.edges[other.to as usize];
                let witnessed = self.witnesses.cost(other.to) <= cost || {
                    self.work += last_edges.len() as u64;
                    last_edges.iter().any(|edge| self.witnesses.cost(edge.to) + edge.cost <= cost)
                };
                self.pairs[kept] = (one, other);
                kept += usize::from(!witnessed);
            }
            first = end;
        }
        self.pairs.truncate(kept);
    }

    /// The first few expansions of Dijkstra's algorithm, up to a cost of `bound`.
    fn witness_search(&mut self, graph: &SubgoalGraph, from: u32, avoided: u32, bound: u64) {
        self.witnesses.clear();
        self.witnesses.improve(from, 0);
        let (mut next, mut left) = (Some(from), WITNESS_EXPANSIONS);
        while let Some(node) = next {
            let edges = &graph.edges[node as usize];
            left -= 1;
            for edge in edges {
                let cost = self.witnesses.cost(node) + edge.cost;
                if cost <= bound
                    && edge.to != avoided
                    && self.witnesses.improve(edge.to, cost)
                    && left > 0
                {
                    self.witnesses.push(edge.to, 0);
                }
            }
            self.work += 6 * edges.len() as u64 + 30;
            next = if left > 0 { self.witnesses.pop_below(bound) } else { None };
        }
    }

    /// Lower for a node that adds few shortcuts for each edge removed, and has few levels under it.
    fn priority(&self, graph: &SubgoalGraph, node: u32, depth: u32) -> u32 {
        let removed = graph.edges[node as usize].len().max(1) as u64;
        (128 * self.pairs.len() as u64 / removed) as u32 + 16 * depth
    }
}
