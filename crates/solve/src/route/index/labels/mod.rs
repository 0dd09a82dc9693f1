//! Hub labels: the outcome of every climb of the hierarchy, worked out beforehand.

mod builder;

use mazeway_grid::Point;

use super::{Meeting, graph::Trail};
use crate::{
    metric::{Metric, UNREACHED},
    route::terrain::Jump,
};

/// For each node a *label*: a few nodes above it, its *hubs*, with the cost to each. The labels of
/// any two nodes share a hub that is on a cheapest path between them.
///
/// A label's entries go clockwise by the first move towards the hub, and the node's entry for
/// itself comes last. So the hubs that a taut path can go on to from one arrival lie together, and
/// a query reads only those.
pub(super) struct Labels {
    /// By corner.
    outlines: Vec<Outline>,
    entries: Vec<Entry>,
    /// By entry: the first trail towards the hub, and the hub's entry at that trail's end.
    steps: Vec<(Trail, u32)>,
}

/// The cost from a query's start to each hub.
///
/// Each query adds a lower `base` to its costs than the last did, which makes all older costs
/// dearer than any path, so that nothing has to be cleared.
pub(super) struct Tally {
    costs: Vec<u64>,
    base: u64,
}

/// Where the parts of a label are.
#[derive(Clone, Copy, Default)]
struct Outline {
    node: u32,
    first: u32,
    /// By arrival: where the entries that it can go on to start and end, counted from `first`.
    onward: [[u16; 2]; 8],
}

/// A cost above a hub's number.
#[derive(Clone, Copy)]
struct Entry(u64);

const HUB_BITS: u32 = 22;
/// More than the cost in any entry, and than that of any leg.
const COST_LIMIT: u64 = 1 << (64 - HUB_BITS);
/// The step of a node's entry for itself.
const ARRIVED: u32 = u32::MAX;

impl Labels {
    /// The cheapest meeting below `bound`, given the jumps from each end.
    #[inline]
    pub(super) fn meet(
        &self,
        metric: Metric,
        [start, goal]: [Point; 2],
        jumps: &[Vec<Jump>; 2],
        bound: u64,
        tally: &mut Tally,
    ) -> Option<Meeting> {
        let (base, costs) = tally.renew();
        for jump in &jumps[0] {
            let leg = base + metric.between(start, jump.cell);
            self.each_hub(jump, |hub, cost| costs[hub] = costs[hub].min(leg + cost));
        }
        let bound = base + bound.min(Tally::STRIDE);
        let mut best = (bound, 0);
        for jump in &jumps[1] {
            let leg = metric.between(goal, jump.cell);
            self.each_hub(jump, |hub, cost| {
                let cost = costs[hub] + cost + leg;
                best = std::hint::select_unpredictable(cost < best.0, (cost, hub), best);
            });
        }
        (best.0 < bound).then(|| Meeting { cost: best.0 - base, hub: best.1 as u32 })
    }

    /// Lists the trails up from one end to the hub of a meeting. Returns where they begin.
    #[inline]
    pub(super) fn ascent(
        &self,
        metric: Metric,
        end: Point,
        jumps: &[Jump],
        hub: u32,
        trails: &mut Vec<Trail>,
    ) -> Point {
        let ways = jumps.iter().filter_map(|jump| {
            let (node, first, entries) = self.onward(jump);
            let leg = metric.between(end, jump.cell);
            if node == hub {
                return Some((leg, jump.cell, None));
            }
            let position = entries.iter().position(|entry| entry.hub() == hub as usize)?;
            Some((leg + entries[position].cost(), jump.cell, Some(first + position)))
        });
        let (_, cell, entry) = ways.min_by_key(|way| way.0).expect("the hub is in these labels");
        let mut step = entry.map_or((Trail::default(), ARRIVED), |entry| self.steps[entry]);
        while step.1 != ARRIVED {
            trails.push(step.0);
            step = self.steps[step.1 as usize];
        }
        cell
    }

    /// Reports each hub that a path can go on to after a jump, with its cost from there.
    #[inline(always)]
    fn each_hub(&self, jump: &Jump, mut report: impl FnMut(usize, u64)) {
        let (node, _, entries) = self.onward(jump);
        report(node as usize, 0);
        entries.iter().for_each(|entry| report(entry.hub(), entry.cost()));
    }

    /// A jump's node, and the position and entries of the hubs that it can go on to.
    #[inline(always)]
    fn onward(&self, jump: &Jump) -> (u32, usize, &[Entry]) {
        let outline = &self.outlines[jump.corner as usize];
        let part = outline.onward[jump.arrival.index()];
        let [first, end] = part.map(|offset| outline.first as usize + usize::from(offset));
        (outline.node, first, &self.entries[first..end])
    }
}

impl Tally {
    /// More than two legs and two entries can cost.
    const STRIDE: u64 = 4 * COST_LIMIT;

    pub(super) fn new(nodes: usize) -> Self {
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
