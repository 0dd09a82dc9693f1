//! The index: a contraction hierarchy of the corners, with hub labels if they fit.
//!
//! Each end of a query scans once for the corners where a path from it may first turn, and the
//! index finds the cheapest way from one of the start's corners to one of the goal's.

mod contract;
mod frontier;
mod graph;
mod hierarchy;
mod labels;

use mazeway_grid::{Point, Run};

use self::{
    graph::{Graph, Trail},
    hierarchy::{Climb, Hierarchy},
    labels::Labels,
};
use super::{
    Limits, Preparation,
    metric::UNREACHED,
    terrain::{Jump, Terrain},
    trail::{push_leg, turn_back},
};

pub(super) struct Index {
    hierarchy: Hierarchy,
    labels: Option<Labels>,
}

/// The working memory of one query after another on an index.
pub(super) struct Lookup<'index> {
    hierarchy: &'index Hierarchy,
    method: Method<'index>,
    /// The start's and the goal's.
    accesses: [Vec<Access>; 2],
    jumps: Vec<Jump>,
    trails: Vec<Trail>,
}

/// A cheapest path: its cost, and enough to trace it.
#[derive(Clone, Copy)]
pub(super) struct Found {
    pub(super) cost: u64,
    way: Way,
}

#[derive(Clone, Copy)]
enum Way {
    /// A leg from each end to this cell. Either may be empty.
    Legs(Point),
    /// A leg from each end to a corner, and up the hierarchy to this node.
    Hub(u32),
}

enum Method<'index> {
    /// With a cost for each hub.
    Labels(&'index Labels, Vec<u64>),
    Climb(Box<Climb>),
}

/// A node that one leg joins to an end of a query.
#[derive(Clone, Copy)]
struct Access {
    node: u32,
    cost: u64,
}

/// The node where the ways up from two ends meet, and their total cost.
#[derive(Clone, Copy)]
struct Meeting {
    cost: u64,
    hub: u32,
}

/// The work that preparing may still do, in steps of about a nanosecond. Counting them, rather than
/// timing, makes the index the same on every machine.
struct Budget<'a> {
    spent: u64,
    allowed: u64,
    progress: &'a mut dyn FnMut(f64),
}

impl Index {
    /// `None` if even the graph of corners is past the limits.
    pub(super) fn new(
        terrain: &Terrain,
        limits: Limits,
        progress: &mut dyn FnMut(f64),
    ) -> Option<Self> {
        if terrain.corners.len() > limits.edges {
            return None;
        }
        let mut graph = Graph::new(terrain, limits.edges)?;
        let mut budget = Budget { spent: 0, allowed: limits.work, progress };
        let contracted = contract::contract(terrain, &mut graph, &mut budget);
        let hierarchy = Hierarchy::new(graph, &contracted, terrain.metric);
        let labels = match hierarchy.core {
            0 => Labels::new(&hierarchy, limits.label_entries, &mut budget),
            _ => None,
        };
        Some(Self { hierarchy, labels })
    }

    pub(super) fn preparation(&self) -> Preparation {
        match (&self.labels, self.hierarchy.core) {
            (Some(_), _) => Preparation::Labels,
            (None, 0) => Preparation::Hierarchy,
            (None, _) => Preparation::Partial,
        }
    }

    pub(super) fn lookup(&self) -> Lookup<'_> {
        const ROOM: usize = 4096;
        let nodes = self.hierarchy.len();
        Lookup {
            hierarchy: &self.hierarchy,
            method: match &self.labels {
                Some(labels) => Method::Labels(labels, vec![UNREACHED; nodes]),
                None => Method::Climb(Box::new(Climb::new(nodes))),
            },
            accesses: std::array::from_fn(|_| Vec::with_capacity(ROOM)),
            jumps: Vec::with_capacity(ROOM),
            trails: Vec::with_capacity(ROOM),
        }
    }
}

impl Lookup<'_> {
    /// Finds a cheapest path between two open places of one region.
    ///
    /// Some such path is one leg from the start, or goes by one of the start's jump points. From
    /// the goal to that jump point, in turn, some cheapest path is one leg or goes by one of the
    /// goal's; and the index knows the cost between any two corners.
    pub(super) fn search(&mut self, terrain: &Terrain, ends @ [start, goal]: [Point; 2]) -> Found {
        let metric = terrain.metric;
        let mut scan = |side: usize| {
            self.accesses[side].clear();
            let from = ends[side];
            terrain.jumps(from, terrain.surroundings(from).legal(), |jump| {
                let node = self.hierarchy.nodes[jump.corner as usize];
                self.accesses[side].push(Access { node, cost: metric.between(from, jump.cell) });
                if side == 0 {
                    self.jumps.push(jump);
                }
            })
        };
        let spans = [scan(0), scan(1)];
        let mut best = Found { cost: UNREACHED, way: Way::Legs(goal) };
        for (jump, access) in self.jumps.drain(..).zip(&self.accesses[0]) {
            if terrain.passed_over(goal, spans[1], jump.cell) {
                let cost = access.cost + metric.between(jump.cell, goal);
                if cost < best.cost {
                    best = Found { cost, way: Way::Legs(jump.cell) };
                }
            }
        }
        if terrain.passed_over(start, spans[0], goal) {
            return Found { cost: metric.between(start, goal), way: Way::Legs(goal) };
        }
        let meeting = match &mut self.method {
            Method::Labels(labels, costs) => labels.meet(&self.accesses, best.cost, costs),
            Method::Climb(climb) => {
                climb.meet(self.hierarchy, metric, ends, &self.accesses, best.cost)
            }
        };
        meeting.map_or(best, |Meeting { cost, hub }| Found { cost, way: Way::Hub(hub) })
    }

    /// Writes the path just found to the empty `runs`.
    pub(super) fn trace(
        &mut self,
        terrain: &Terrain,
        ends: [Point; 2],
        found: Found,
        runs: &mut Vec<Run>,
    ) {
        let mut middle = 0;
        for (side, end) in ends.into_iter().enumerate() {
            middle = runs.len();
            self.trails.clear();
            let first_bend = match (found.way, &self.method) {
                (Way::Legs(cell), _) => cell,
                (Way::Hub(hub), Method::Labels(labels, _)) => {
                    self.hierarchy.cell(labels.ascent(&self.accesses[side], hub, &mut self.trails))
                }
                (Way::Hub(hub), Method::Climb(climb)) => {
                    self.hierarchy.cell(climb.ascent(side, hub, &mut self.trails))
                }
            };
            push_leg(runs, terrain, end, first_bend);
            self.trails.iter().for_each(|&trail| self.hierarchy.trails.follow(trail, runs));
        }
        turn_back(runs, middle);
    }
}

impl Budget<'_> {
    /// Records work, and says whether more may be done.
    fn spend(&mut self, work: u64) -> bool {
        const REPORT_EVERY: u64 = 1 << 24;
        let before = self.spent;
        self.spent += work;
        if before / REPORT_EVERY != self.spent / REPORT_EVERY {
            (self.progress)((self.spent as f64 / self.allowed as f64).min(1.0));
        }
        self.spent <= self.allowed
    }
}
