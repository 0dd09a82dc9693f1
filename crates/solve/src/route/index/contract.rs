//! Contraction: removing corners one by one, with shortcuts that keep the others' distances.

use std::{cmp::Reverse, collections::BinaryHeap};

use super::{
    Budget,
    frontier::Frontier,
    graph::{Edge, Graph},
};
use crate::route::{
    compass::{Heading, Headings},
    terrain::Terrain,
};

/// Contracts nodes, the least important first, until none is left or the budget is spent. Returns
/// them in that order. Each keeps the edges that it had when it went, which all lead upwards.
pub(super) fn contract(terrain: &Terrain, graph: &mut Graph, budget: &mut Budget) -> Vec<u32> {
    let nodes = graph.cells.len();
    let mut plan = Plan::new(nodes);
    let mut depths = vec![0u32; nodes];
    let mut waiting = BinaryHeap::with_capacity(nodes);
    for node in 0..nodes as u32 {
        plan.find_pairs(terrain, graph, node);
        if !budget.spend(std::mem::take(&mut plan.work)) {
            return Vec::new();
        }
        waiting.push(Reverse((plan.priority(graph, node, 0), node)));
    }
    let (mut order, mut pace) = (Vec::with_capacity(nodes), 0.0);
    while let Some(Reverse((_, node))) = waiting.pop() {
        plan.find_pairs(terrain, graph, node);
        plan.drop_witnessed(graph, node);
        let work = std::mem::take(&mut plan.work);
        // Nodes only get dearer to contract, so once this pace cannot finish, none can. Going on
        // would leave a core that is smaller but denser, and no quicker to cross.
        pace += (work as f64 - pace) / 256.0;
        let must_stop =
            2 * order.len() > nodes && pace * waiting.len() as f64 > budget.left() as f64;
        if !budget.spend(work) || must_stop || graph.trails.is_full() {
            break;
        }
        let priority = plan.priority(graph, node, depths[node as usize]);
        if waiting.peek().is_some_and(|Reverse((next, _))| priority > *next) {
            waiting.push(Reverse((priority, node)));
            continue;
        }
        for position in 0..graph.edges[node as usize].len() {
            let neighbour = graph.edges[node as usize][position].to;
            graph.unlink(neighbour, node);
            depths[neighbour as usize] = depths[neighbour as usize].max(depths[node as usize] + 1);
        }
        plan.pairs.iter().for_each(|&(one, other)| graph.add_shortcut(one, other));
        order.push(node);
    }
    order
}

/// The shortcuts that the removal of one node calls for.
struct Plan {
    /// Pairs of its edges, grouped by the first.
    pairs: Vec<(Edge, Edge)>,
    edges: Vec<(Headings, Edge)>,
    witnesses: Frontier,
    work: u64,
}

/// How many nodes a search for witnesses expands. More cost more than the shortcuts that they save.
const WITNESS_EXPANSIONS: u32 = 3;

impl Plan {
    fn new(nodes: usize) -> Self {
        Self { pairs: Vec::new(), edges: Vec::new(), witnesses: Frontier::new(nodes), work: 0 }
    }

    /// Lists the pairs of a node's edges that meet in a taut turn. No cheapest path takes another.
    fn find_pairs(&mut self, terrain: &Terrain, graph: &Graph, node: u32) {
        let around = terrain.surroundings(graph.cells[node as usize]);
        let edges = graph.edges[node as usize].iter();
        self.edges.clear();
        self.edges.extend(edges.map(|&edge| (graph.trails.first_moves(edge.trail), edge)));
        self.edges.sort_unstable_by_key(|&(moves, edge)| (moves, edge.to));
        self.pairs.clear();
        for (position, &(moves, one)) in self.edges.iter().enumerate() {
            let taut =
                Heading::each(moves).fold(!0, |taut, back| taut & around.taut(back.turned(4)));
            let others = self.edges[position + 1..].iter().filter(|(moves, _)| moves & !taut == 0);
            self.pairs.extend(others.map(|&(_, other)| (one, other)));
        }
        self.work += (self.edges.len() * self.edges.len() / 4 + 200) as u64;
    }

    /// Drops the pairs whose ends a short search joins as cheaply without the node.
    fn drop_witnessed(&mut self, graph: &Graph, node: u32) {
        let (mut first, mut kept) = (0, 0);
        while let Some(&(one, _)) = self.pairs.get(first) {
            let group = self.pairs[first..].iter().take_while(|pair| pair.0.to == one.to);
            let (end, dearest) =
                group.fold((first, 0), |(end, dearest), pair| (end + 1, pair.1.cost.max(dearest)));
            self.explore(graph, one.to, node, one.cost + dearest);
            for position in first..end {
                let other = self.pairs[position].1;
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

    /// The first few steps of Dijkstra's search, up to a cost of `bound`.
    fn explore(&mut self, graph: &Graph, from: u32, avoided: u32, bound: u64) {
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

    /// Lower for a node whose removal thins the graph, and that has few levels under it.
    fn priority(&self, graph: &Graph, node: u32, depth: u32) -> u32 {
        let removed = graph.edges[node as usize].len().max(1);
        (128 * self.pairs.len() / removed) as u32 + 16 * depth
    }
}
