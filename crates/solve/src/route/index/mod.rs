//! The index: a contraction hierarchy of the corners, with hub labels if they fit.
//!
//! Each end of a query scans once for the corners where a path from it may first turn, and the
//! index finds the cheapest way from one of the start's corners to one of the goal's.

mod contract;
mod frontier;
mod graph;
mod hierarchy;
mod labels;
mod landmarks;
mod sights;

use mazeway_grid::{Point, Segment};

pub(super) use self::sights::Sights;
use self::{
    graph::{Graph, Trail},
    hierarchy::{Climb, Hierarchy},
    labels::{Labels, Tally},
};
use super::{
    Limits, Preparation,
    legs::{push_leg, turn_back},
    terrain::{Jump, Span, Terrain},
};
use crate::metric::UNREACHED;

pub(super) struct Index {
    hierarchy: Hierarchy,
    labels: Option<Labels>,
    sights: Option<Sights>,
}

/// The working memory of one query after another on an index.
pub(super) struct Lookup<'index> {
    hierarchy: &'index Hierarchy,
    sights: Option<&'index Sights>,
    method: Method<'index>,
    /// From the start and from the goal.
    jumps: [Vec<Jump>; 2],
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
    Labels(&'index Labels, Tally),
    Climb(Box<Climb>),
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
        let mut budget = Budget { spent: 0, allowed: limits.work, progress };
        let mut graph = Graph::new(terrain, limits.edges, &mut budget)?;
        let contracted = contract::contract(terrain, &mut graph, &mut budget);
        let hierarchy = Hierarchy::new(graph, &contracted, terrain.metric);
        let labels = match hierarchy.core {
            0 => Labels::new(terrain, &hierarchy, limits.label_entries, &mut budget),
            _ => None,
        };
        let sights = Sights::suit(terrain).then(|| Sights::new(terrain));
        Some(Self { hierarchy, labels, sights })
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
            sights: self.sights.as_ref(),
            method: match &self.labels {
                Some(labels) => Method::Labels(labels, Tally::new(nodes)),
                None => Method::Climb(Box::new(Climb::new(nodes))),
            },
            jumps: std::array::from_fn(|_| Vec::with_capacity(ROOM)),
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
        let (hierarchy, metric) = (self.hierarchy, self.hierarchy.metric);
        let spans = [0, 1].map(|side| self.scan(terrain, side, ends[side]));
        let mut best = Found { cost: metric.between(start, goal), way: Way::Legs(goal) };
        if !terrain.passed_over(start, spans[0], goal) {
            best.cost = UNREACHED;
            for &Jump { cell, .. } in &self.jumps[0] {
                if terrain.passed_over(goal, spans[1], cell) {
                    let cost = metric.between(start, cell) + metric.between(cell, goal);
                    if cost < best.cost {
                        best = Found { cost, way: Way::Legs(cell) };
                    }
                }
            }
            let meeting = match &mut self.method {
                Method::Labels(labels, tally) => {
                    labels.meet(metric, ends, &self.jumps, best.cost, tally)
                }
                Method::Climb(climb) => climb.meet(hierarchy, ends, &self.jumps, best.cost),
            };
            best = meeting.map_or(best, |Meeting { cost, hub }| Found { cost, way: Way::Hub(hub) });
        }
        Found { cost: terrain.metric.loosen(best.cost), ..best }
    }

    /// Writes the path just found to the empty `runs`.
    pub(super) fn trace(
        &mut self,
        terrain: &Terrain,
        ends: [Point; 2],
        found: Found,
        runs: &mut Vec<Segment>,
    ) {
        let mut middle = 0;
        for (side, end) in ends.into_iter().enumerate() {
            middle = runs.len();
            self.trails.clear();
            let first_bend = match (found.way, &self.method) {
                (Way::Legs(cell), _) => cell,
                (Way::Hub(hub), Method::Labels(labels, _)) => labels.ascent(
                    self.hierarchy.metric,
                    end,
                    &self.jumps[side],
                    hub,
                    &mut self.trails,
                ),
                (Way::Hub(hub), Method::Climb(climb)) => {
                    climb.ascent(self.hierarchy, side, hub, &mut self.trails)
                }
            };
            push_leg(runs, terrain, end, first_bend);
            self.trails.iter().for_each(|&trail| self.hierarchy.trails.follow(trail, runs));
        }
        turn_back(runs, middle);
    }

    /// How many edges the last search of the hierarchy looked at.
    pub(super) fn edges_climbed(&self) -> usize {
        match &self.method {
            Method::Labels(..) => 0,
            Method::Climb(climb) => climb.edges,
        }
    }

    #[inline]
    fn scan(&mut self, terrain: &Terrain, side: usize, from: Point) -> Span {
        let jumps = &mut self.jumps[side];
        jumps.clear();
        match self.sights {
            Some(sights) => sights.jumps(terrain.place(from), jumps),
            None => {
                terrain.jumps(from, terrain.surroundings(from).legal(), |jump| jumps.push(jump))
            }
        }
    }
}

impl Budget<'_> {
    fn left(&self) -> u64 {
        self.allowed.saturating_sub(self.spent)
    }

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
