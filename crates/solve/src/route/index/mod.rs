//! The index: a contraction hierarchy of the subgoal graph, with hub labels if they fit.
//!
//! A query scans once from each end for its jump points. The index then finds the cheapest path
//! from one of the start's jump points to one of the goal's.

pub(crate) mod budget;
mod contraction;
mod frontier;
mod hierarchy;
mod hub_labels;
pub(crate) mod jump_table;
pub(crate) mod subgoal_graph;

use std::sync::Arc;

use mazeway_grid::{Point, Segment};

use self::{
    budget::{Limits, WorkBudget},
    hierarchy::{ChQuery, Hierarchy, Meeting},
    hub_labels::{HubCosts, HubLabels},
    jump_table::JumpTable,
    subgoal_graph::{PathId, SubgoalGraph},
};
use super::jump_grid::{
    Jump, JumpGrid,
    segments::{push_leg, reverse_from},
};
use crate::graph::UNREACHED;

pub(crate) struct Index {
    hierarchy: Hierarchy,
    pub(crate) labels: Option<HubLabels>,
    table: Option<JumpTable>,
}

/// An index and the working memory of a query on it, which the next query reuses.
pub(crate) struct IndexSearch {
    index: Arc<Index>,
    /// Used if there are labels.
    hub_costs: HubCosts,
    /// Used if there are none.
    ch_query: ChQuery,
    /// From the start and from the goal.
    jumps: [Vec<Jump>; 2],
    paths: Vec<PathId>,
}

/// Where the two halves of a cheapest path join.
#[derive(Clone, Copy)]
pub(crate) enum Via {
    /// Each half is one leg to this position, and may be empty.
    Legs(Point),
    /// Each half is a leg to a subgoal, and then goes up the hierarchy to this node.
    Hub(u32),
}

impl Index {
    /// `None` if the hierarchy would exceed the limits.
    pub(crate) fn new(
        grid: &JumpGrid,
        limits: Limits,
        progress: &mut dyn FnMut(f64),
    ) -> Option<Self> {
        if grid.subgoals.len() > limits.edges {
            return None;
        }
        let mut budget = WorkBudget { spent: 0, allowed: limits.work, progress };
        let mut graph = SubgoalGraph::new(grid, limits.edges, &mut budget)?;
        let order = contraction::contract(grid, &mut graph, &mut budget)?;
        let hierarchy = Hierarchy::new(graph, &order, grid.metric.strict());
        let labels = HubLabels::new(grid, &hierarchy, limits.label_entries, &mut budget);
        let table = JumpTable::suits(grid).then(|| JumpTable::new(grid));
        Some(Self { hierarchy, labels, table })
    }
}

impl IndexSearch {
    pub(crate) fn new(index: Arc<Index>) -> Self {
        const CAPACITY: usize = 4096;
        let nodes = index.hierarchy.positions.len();
        let (hubs, searched) = if index.labels.is_some() { (nodes, 0) } else { (0, nodes) };
        Self {
            index,
            hub_costs: HubCosts::new(hubs),
            ch_query: ChQuery::new(searched),
            jumps: std::array::from_fn(|_| Vec::with_capacity(CAPACITY)),
            paths: Vec::with_capacity(CAPACITY),
        }
    }

    /// Finds a cheapest path between two connected positions: its cost, and how to trace it.
    ///
    /// Some such path is one leg from the start, or passes one of the start's jump points. Likewise,
    /// some cheapest path from the goal to that jump point is one leg or passes one of the goal's.
    /// The index gives the cost between any two jump points.
    pub(crate) fn search(&mut self, grid: &JumpGrid, ends: [Point; 2]) -> (u64, Via) {
        let Index { hierarchy, labels, table } = &*self.index;
        let ([start, goal], metric) = (ends, hierarchy.metric);
        let extents = [0, 1].map(|side| {
            let (end, jumps) = (ends[side], &mut self.jumps[side]);
            jumps.clear();
            match table {
                Some(table) => table.jumps(grid.offset(end), jumps),
                None => grid.jumps(end, grid.neighbourhood(end).legal(), |jump| jumps.push(jump)),
            }
        });
        if grid.passed_over(start, extents[0], goal) {
            return (grid.metric.distance(start, goal), Via::Legs(goal));
        }
        let mut best = (UNREACHED, Via::Legs(goal));
        for &Jump { position, .. } in &self.jumps[0] {
            if grid.passed_over(goal, extents[1], position) {
                let cost = metric.distance(start, position) + metric.distance(position, goal);
                if cost < best.0 {
                    best = (cost, Via::Legs(position));
                }
            }
        }
        let meeting = match labels {
            Some(labels) => labels.meet(metric, ends, &self.jumps, best.0, &mut self.hub_costs),
            None => self.ch_query.meet(hierarchy, ends, &self.jumps, best.0),
        };
        let (cost, via) = meeting.map_or(best, |Meeting { cost, hub }| (cost, Via::Hub(hub)));
        (grid.metric.round_strict(cost), via)
    }

    /// Writes the path just found to the empty `segments`.
    pub(crate) fn trace(
        &mut self,
        grid: &JumpGrid,
        ends: [Point; 2],
        via: Via,
        segments: &mut Vec<Segment>,
    ) {
        let (Index { hierarchy, labels, .. }, paths) = (&*self.index, &mut self.paths);
        let mut middle = 0;
        for (side, end) in ends.into_iter().enumerate() {
            middle = segments.len();
            paths.clear();
            let first_bend = match (via, labels) {
                (Via::Legs(position), _) => position,
                (Via::Hub(hub), Some(labels)) => {
                    labels.paths_to_hub(hierarchy.metric, end, &self.jumps[side], hub, paths)
                }
                (Via::Hub(hub), None) => {
                    hierarchy.positions[self.ch_query.paths_to_hub(side, hub, paths) as usize]
                }
            };
            push_leg(segments, grid, end, first_bend);
            paths.iter().for_each(|&path| hierarchy.paths.follow(path, segments));
        }
        reverse_from(segments, middle);
    }
}
