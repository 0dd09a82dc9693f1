//! The open list and tentative costs of Dijkstra's algorithm and A*, on numbered nodes.
//!
//! The general search runs to its end. The hierarchy's query interleaves two searches, and a witness
//! search stops after three expansions, so both drive the loop themselves.

use std::{cmp::Reverse, collections::BinaryHeap};

use crate::graph::UNREACHED;

/// The best cost so far of each node, and the nodes that wait to be expanded.
pub(crate) struct Frontier {
    costs: Vec<u64>,
    reached: Vec<u32>,
    /// The key, then the complement of the cost so that ties go deepest first, then the node.
    waiting: BinaryHeap<Reverse<(u64, u64, u32)>>,
}

impl Frontier {
    pub(crate) fn new(nodes: usize) -> Self {
        let (reached, waiting) = (Vec::with_capacity(nodes), BinaryHeap::with_capacity(nodes));
        Self { costs: vec![UNREACHED; nodes], reached, waiting }
    }

    pub(crate) fn clear(&mut self) {
        self.reached.drain(..).for_each(|node| self.costs[node as usize] = UNREACHED);
        self.waiting.clear();
    }

    #[inline]
    pub(crate) fn cost(&self, node: u32) -> u64 {
        self.costs[node as usize]
    }

    /// Records a cost if it is the node's lowest so far, and says whether it is.
    #[inline]
    pub(crate) fn improve(&mut self, node: u32, cost: u64) -> bool {
        let known = &mut self.costs[node as usize];
        if cost >= *known {
            return false;
        }
        if std::mem::replace(known, cost) == UNREACHED {
            self.reached.push(node);
        }
        true
    }

    /// Queues a node at its present cost plus a heuristic.
    #[inline]
    pub(crate) fn push(&mut self, node: u32, heuristic: u64) {
        let cost = self.cost(node);
        self.waiting.push(Reverse((cost.saturating_add(heuristic), !cost, node)));
    }

    /// No waiting node has a lower key.
    #[inline]
    pub(crate) fn lowest_key(&self) -> u64 {
        self.waiting.peek().map_or(u64::MAX, |entry| entry.0.0)
    }

    /// Removes the waiting node with the lowest key, if that is below `bound`.
    #[inline]
    pub(crate) fn pop_below(&mut self, bound: u64) -> Option<u32> {
        loop {
            let Reverse((_, cost, node)) = self.waiting.pop().filter(|entry| entry.0.0 < bound)?;
            if !cost == self.cost(node) {
                return Some(node);
            }
        }
    }
}
