//! Computes the hub labels of a contraction hierarchy.

use mazeway_grid::Point;

use super::{ARRIVED, COST_LIMIT, Entry, HUB_BITS, Header, HubLabels};
use crate::graph::UNREACHED;
use crate::route::{
    index::{
        budget::WorkBudget,
        hierarchy::Hierarchy,
        subgoal_graph::{Edge, PathId},
    },
    jump_grid::{
        JumpGrid,
        heading::{Heading, Headings},
    },
};

impl HubLabels {
    /// `None` if the labels would exceed a limit.
    pub(crate) fn new(
        grid: &JumpGrid,
        hierarchy: &Hierarchy,
        max_entries: usize,
        budget: &mut WorkBudget,
    ) -> Option<Self> {
        let nodes = hierarchy.positions.len();
        let longest_leg = hierarchy.metric.distance(Point::default(), grid.size);
        if nodes > max_entries.min(1 << HUB_BITS) || longest_leg >= COST_LIMIT {
            return None;
        }
        let headers = vec![Header::default(); nodes];
        let labels = Self { headers, entries: Vec::new(), steps: Vec::new() };
        let candidates = vec![(UNREACHED, 0); nodes];
        let mut builder = Builder { hierarchy, labels, starts: vec![0], candidates, work: 0 };
        let mut edges = Vec::new();
        for node in 0..nodes as u32 {
            builder.add(grid, node, &mut edges)?;
            // Labels grow longer on the way down, so the mean so far gives a low estimate of the total.
            let total = builder.labels.entries.len() as u64 * nodes as u64 / u64::from(node + 1);
            if total > max_entries as u64 || !budget.spend(std::mem::take(&mut builder.work)) {
                return None;
            }
        }
        Some(builder.labels)
    }
}

/// Makes labels from the top down, each from those of the nodes that its edges lead to.
struct Builder<'a> {
    hierarchy: &'a Hierarchy,
    labels: HubLabels,
    /// By node: its first entry.
    starts: Vec<u32>,
    /// By hub: its lowest cost from the current node, and the entry that gave it.
    candidates: Vec<(u64, u32)>,
    work: u64,
}

impl Builder<'_> {
    /// Adds a node's label. `None` if its length or a cost does not fit. `edges` is scratch space.
    fn add(&mut self, grid: &JumpGrid, node: u32, edges: &mut Vec<(Headings, Edge)>) -> Option<()> {
        let position = self.hierarchy.positions[node as usize];
        let around = grid.neighbourhood(position);
        edges.clear();
        let first_moves = |edge: &Edge| self.hierarchy.paths.first_moves(edge.path);
        edges.extend(self.hierarchy.edges(node).iter().map(|edge| (first_moves(edge), *edge)));
        edges.sort_by_key(|&(moves, _)| around.clockwise_from_wall(moves));
        for (_, edge) in &*edges {
            for id in self.label(edge.to) {
                let entry = self.labels.entries[id];
                let (known, cost) = (&mut self.candidates[entry.hub()], edge.cost + entry.cost());
                *known = std::hint::select_unpredictable(cost < known.0, (cost, id as u32), *known);
            }
        }
        let first = self.labels.entries.len();
        let mut header = Header { node, first: first as u32, onward: [[0; 2]; 8] };
        let taut = Heading::ALL.map(|arrival| around.taut(arrival));
        for &(moves, edge) in &*edges {
            let start = self.labels.entries.len() - first;
            self.add_hubs_by(edge)?;
            let end = u16::try_from(self.labels.entries.len() - first).ok()?;
            for (part, taut) in header.onward.iter_mut().zip(taut) {
                if moves & !taut == 0 {
                    *part = [if part[0] == part[1] { start as u16 } else { part[0] }, end];
                }
            }
        }
        for (_, edge) in &*edges {
            for entry in &self.labels.entries[self.label(edge.to)] {
                self.candidates[entry.hub()].0 = UNREACHED;
            }
        }
        self.push(node as usize, 0, (PathId::default(), ARRIVED))?;
        self.starts.push(self.labels.entries.len() as u32);
        self.labels.headers[grid.subgoals.rank(grid.offset(position)) as usize] = header;
        Some(())
    }

    /// Adds the hubs that are reached most cheaply by this edge, except those that are reached as
    /// cheaply through a higher hub (stall-on-demand).
    fn add_hubs_by(&mut self, edge: Edge) -> Option<()> {
        for id in self.label(edge.to) {
            let hub = self.labels.entries[id].hub();
            let (cost, best_id) = self.candidates[hub];
            self.work += 3;
            if best_id as usize == id {
                let higher = self.hierarchy.edges(hub as u32);
                let stalls = |edge: &Edge| self.candidates[edge.to as usize].0 + edge.cost <= cost;
                self.work += higher.len() as u64;
                if !higher.iter().any(stalls) {
                    self.push(hub, cost, (edge.path, id as u32))?;
                }
            }
        }
        Some(())
    }

    fn label(&self, node: u32) -> std::ops::Range<usize> {
        self.starts[node as usize] as usize..self.starts[node as usize + 1] as usize
    }

    fn push(&mut self, hub: usize, cost: u64, step: (PathId, u32)) -> Option<()> {
        self.labels.entries.push(Entry(cost << HUB_BITS | hub as u64));
        self.labels.steps.push(step);
        (cost < COST_LIMIT).then_some(())
    }
}
