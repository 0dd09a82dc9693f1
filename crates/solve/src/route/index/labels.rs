//! Hub labels: the outcome of every climb of the hierarchy, worked out beforehand.

use super::{Access, Budget, Meeting, graph::Trail, hierarchy::Hierarchy};
use crate::route::metric::UNREACHED;

/// For each node a *label*: a few nodes above it, its *hubs*, with the cost to each. The labels of
/// any two nodes share a hub that is on a cheapest path between them.
pub(super) struct Labels {
    starts: Vec<u32>,
    entries: Vec<Entry>,
    /// By entry: the first trail towards the hub, and the hub's entry at that trail's end.
    steps: Vec<(Trail, u32)>,
}

/// A cost above a hub's number.
#[derive(Clone, Copy)]
struct Entry(u64);

const HUB_BITS: u32 = 22;
/// The step of a node's entry for itself.
const ARRIVED: u32 = u32::MAX;

impl Labels {
    /// Labels a hierarchy without a core. `None` if they would not fit in the budget.
    pub(super) fn new(
        hierarchy: &Hierarchy,
        most_entries: usize,
        budget: &mut Budget,
    ) -> Option<Self> {
        if hierarchy.len() > most_entries.min(1 << HUB_BITS) {
            return None;
        }
        let mut labels = Self { starts: vec![0], entries: Vec::new(), steps: Vec::new() };
        let mut costs = vec![UNREACHED; hierarchy.len()];
        let mut steps = vec![(Trail::default(), ARRIVED); hierarchy.len()];
        let mut hubs = Vec::new();
        for node in 0..hierarchy.len() as u32 {
            let mut work = 0;
            for edge in hierarchy.edges(node) {
                let first = labels.starts[edge.to as usize];
                for (position, entry) in (first..).zip(labels.of(edge.to)) {
                    let (hub, cost) = (entry.hub(), edge.cost + entry.cost());
                    if cost < costs[hub] {
                        if costs[hub] == UNREACHED {
                            hubs.push(hub);
                        }
                        (costs[hub], steps[hub]) = (cost, (edge.trail, position));
                    }
                }
                work += labels.of(edge.to).len();
            }
            hubs.sort_unstable();
            for &hub in &hubs {
                // A hub is needless if a higher one is on a way to it that is no dearer.
                let (_, higher) = labels.of(hub as u32).split_last().expect("its own hub");
                let by = |entry: &Entry| costs[entry.hub()] + entry.cost() <= costs[hub];
                let needless = higher.iter().rposition(by);
                work += higher.len() - needless.unwrap_or(0) + 8;
                if needless.is_none() {
                    labels.push(hub, costs[hub], steps[hub])?;
                }
            }
            labels.push(node as usize, 0, (Trail::default(), ARRIVED))?;
            labels.starts.push(labels.entries.len() as u32);
            hubs.drain(..).for_each(|hub| costs[hub] = UNREACHED);
            if labels.entries.len() > most_entries || !budget.spend(work as u64 / 2) {
                return None;
            }
        }
        Some(labels)
    }

    /// The cheapest meeting below `bound`. `costs` is by node, and all unreached before and after.
    #[inline]
    pub(super) fn meet(
        &self,
        [start, goal]: &[Vec<Access>; 2],
        bound: u64,
        costs: &mut [u64],
    ) -> Option<Meeting> {
        for access in start {
            for entry in self.of(access.node) {
                let cost = &mut costs[entry.hub()];
                *cost = (*cost).min(access.cost + entry.cost());
            }
        }
        let mut best = Meeting { cost: bound, hub: 0 };
        for access in goal {
            for entry in self.of(access.node) {
                let cost = costs[entry.hub()] + entry.cost() + access.cost;
                if cost < best.cost {
                    best = Meeting { cost, hub: entry.hub() as u32 };
                }
            }
        }
        for access in start {
            self.of(access.node).iter().for_each(|entry| costs[entry.hub()] = UNREACHED);
        }
        (best.cost < bound).then_some(best)
    }

    /// Lists the trails up from one end to the hub of a meeting. Returns their first node.
    #[inline]
    pub(super) fn ascent(&self, accesses: &[Access], hub: u32, trails: &mut Vec<Trail>) -> u32 {
        let ways = accesses.iter().filter_map(|access| {
            let label = self.of(access.node);
            let position = label.binary_search_by_key(&(hub as usize), |entry| entry.hub()).ok()?;
            Some((access.cost + label[position].cost(), access.node, position))
        });
        let (_, node, position) = ways.min().expect("the hub came from these labels");
        let mut step = self.steps[self.starts[node as usize] as usize + position];
        while step.1 != ARRIVED {
            trails.push(step.0);
            step = self.steps[step.1 as usize];
        }
        node
    }

    #[inline]
    fn of(&self, node: u32) -> &[Entry] {
        let node = node as usize;
        &self.entries[self.starts[node] as usize..self.starts[node + 1] as usize]
    }

    /// `None` if the cost is too great for an entry.
    fn push(&mut self, hub: usize, cost: u64, step: (Trail, u32)) -> Option<()> {
        self.entries.push(Entry(cost.checked_mul(1 << HUB_BITS)? | hub as u64));
        self.steps.push(step);
        Some(())
    }
}

impl Entry {
    #[inline(always)]
    fn hub(self) -> usize {
        (self.0 % (1 << HUB_BITS)) as usize
    }

    #[inline(always)]
    fn cost(self) -> u64 {
        self.0 >> HUB_BITS
    }
}
