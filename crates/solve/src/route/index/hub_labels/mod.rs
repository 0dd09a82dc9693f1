//! Hub labels: the result of every upward search of the hierarchy, precomputed.

mod builder;

use mazeway_grid::Point;

use super::{hierarchy::Meeting, subgoal_graph::PathId};
use crate::{
    graph::{Metric, UNREACHED},
    route::jump_grid::Jump,
};

/// A *label* for each node: a few nodes above it, its *hubs*, with the cost to each. The labels of
/// any two connected nodes share a hub that is on a cheapest path between them.
///
/// A label's entries are sorted clockwise by the first move towards the hub, and the node's own
/// entry comes last. So the hubs that a taut path can continue to after a given arrival are
/// consecutive, and a query reads only those.
pub(crate) struct HubLabels {
    /// By subgoal.
    headers: Vec<Header>,
    entries: Vec<Entry>,
    /// By entry: the first edge's path towards the hub, and the hub's entry at that edge's far end.
    steps: Vec<(PathId, u32)>,
}

/// The cost from a query's start to each hub.
///
/// Each query adds a lower `base` to its costs than the previous one. That makes every older cost
/// higher than any path's, so nothing has to be cleared.
pub(crate) struct HubCosts {
    costs: Vec<u64>,
    base: u64,
}

/// Where a label's entries are.
#[derive(Clone, Copy, Default)]
struct Header {
    node: u32,
    first: u32,
    /// By arrival: the range of entries that a taut path can continue to, counted from `first`.
    onward: [[u16; 2]; 8],
}

/// `cost << HUB_BITS | hub`.
#[derive(Clone, Copy)]
struct Entry(u64);

const HUB_BITS: u32 = 22;
/// More than the cost of any entry or leg.
const COST_LIMIT: u64 = 1 << (64 - HUB_BITS);
/// Marks the step of a node's own entry.
const ARRIVED: u32 = u32::MAX;

impl HubLabels {
    /// The cheapest meeting below `bound`, given the jumps from each end.
    #[inline]
    pub(crate) fn meet(
        &self,
        metric: Metric,
        [start, goal]: [Point; 2],
        jumps: &[Vec<Jump>; 2],
        bound: u64,
        hub_costs: &mut HubCosts,
    ) -> Option<Meeting> {
        let (base, costs) = hub_costs.renew();
        for jump in &jumps[0] {
            let leg = base + metric.distance(start, jump.position);
            self.each_hub(jump, |hub, cost| costs[hub] = costs[hub].min(leg + cost));
        }
        let bound = base + bound.min(HubCosts::STRIDE);
        let mut best = (bound, 0);
        for jump in &jumps[1] {
            let leg = metric.distance(goal, jump.position);
            self.each_hub(jump, |hub, cost| {
                let cost = costs[hub] + cost + leg;
                best = std::hint::select_unpredictable(cost < best.0, (cost, hub), best);
            });
        }
        (best.0 < bound).then(|| Meeting { cost: best.0 - base, hub: best.1 as u32 })
    }

    /// Lists the edges' paths from one end up to the hub of a meeting. Returns where they begin.
    #[inline]
    pub(crate) fn paths_to_hub(
        &self,
        metric: Metric,
        end: Point,
        jumps: &[Jump],
        hub: u32,
        paths: &mut Vec<PathId>,
    ) -> Point {
        let candidates = jumps.iter().filter_map(|jump| {
            let (node, first, entries) = self.onward(jump);
            let leg = metric.distance(end, jump.position);
            if node == hub {
                return Some((leg, jump.position, None));
            }
            let id = entries.iter().position(|entry| entry.hub() == hub as usize)?;
            Some((leg + entries[id].cost(), jump.position, Some(first + id)))
        });
        let (_, position, entry) =
            candidates.min_by_key(|candidate| candidate.0).expect("the hub is in these labels");
        let mut step = entry.map_or((PathId::default(), ARRIVED), |entry| self.steps[entry]);
        while step.1 != ARRIVED {
            paths.push(step.0);
            step = self.steps[step.1 as usize];
        }
        position
    }

    /// Reports each hub that a path can continue to after a jump, with its cost from there.
    #[inline(always)]
    fn each_hub(&self, jump: &Jump, mut report: impl FnMut(usize, u64)) {
        let (node, _, entries) = self.onward(jump);
        report(node as usize, 0);
        entries.iter().for_each(|entry| report(entry.hub(), entry.cost()));
    }

    /// A jump's node, the id of the first entry that it can continue to, and all those entries.
    #[inline(always)]
    fn onward(&self, jump: &Jump) -> (u32, usize, &[Entry]) {
        let header = &self.headers[jump.subgoal as usize];
        let part = header.onward[jump.arrival.index()];
        let [first, end] = part.map(|offset| header.first as usize + usize::from(offset));
        (header.node, first, &self.entries[first..end])
    }
}

impl HubCosts {
    /// More than two legs and two entries can cost.
    const STRIDE: u64 = 4 * COST_LIMIT;

    pub(crate) fn new(nodes: usize) -> Self {
        Self { costs: vec![0; nodes], base: 0 }
    }

    #[inline]
    fn renew(&mut self) -> (u64, &mut [u64]) {
        if self.base < Self::STRIDE {
            self.costs.fill(UNREACHED);
            self.base = UNREACHED;
        }
        self.base -= Self::STRIDE;
        (self.base, &mut self.costs)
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
