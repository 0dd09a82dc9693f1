//! Working out the labels.

use mazeway_grid::Point;

use super::{ARRIVED, COST_LIMIT, Entry, HUB_BITS, Labels, Outline};
use crate::{
    metric::UNREACHED,
    route::{
        compass::{Heading, Headings},
        index::{
            Budget,
            graph::{Edge, Trail},
            hierarchy::Hierarchy,
        },
        terrain::Terrain,
    },
};

impl Labels {
    /// Labels a hierarchy without a core. `None` if that is past a limit.
    pub(in crate::route::index) fn new(
        terrain: &Terrain,
        hierarchy: &Hierarchy,
        most_entries: usize,
        budget: &mut Budget,
    ) -> Option<Self> {
        let nodes = hierarchy.len();
        let longest_leg = hierarchy.metric.between(Point::default(), terrain.far_corner);
        if nodes > most_entries.min(1 << HUB_BITS) || longest_leg >= COST_LIMIT {
            return None;
        }
        let outlines = vec![Outline::default(); nodes];
        let labels = Self { outlines, entries: Vec::new(), steps: Vec::new() };
        let candidates = vec![(UNREACHED, 0); nodes];
        let mut builder = Builder { hierarchy, labels, starts: vec![0], candidates, work: 0 };
        let mut edges = Vec::new();
        for node in 0..nodes as u32 {
            builder.add(terrain, node, &mut edges)?;
            let work = std::mem::take(&mut builder.work) as u64;
            // Labels grow longer on the way down, so the mean so far foretells the least total.
            let foretold = builder.labels.entries.len() * nodes / (node as usize + 1);
            if foretold > most_entries || !budget.spend(work) {
                return None;
            }
        }
        Some(builder.labels)
    }
}

/// Makes labels from the top down, each from those of the nodes that its edges lead to.
struct Builder<'a> {
    hierarchy: &'a Hierarchy,
    labels: Labels,
    /// By node: its first entry.
    starts: Vec<u32>,
    /// By hub: its lowest cost from the node in hand, and the entry that gave it.
    candidates: Vec<(u64, u32)>,
    work: usize,
}

impl Builder<'_> {
    /// `None` if the label is too long or too dear to be stored. `edges` is for working.
    fn add(
        &mut self,
        terrain: &Terrain,
        node: u32,
        edges: &mut Vec<(Headings, Edge)>,
    ) -> Option<()> {
        let cell = self.hierarchy.cell(node);
        let around = terrain.surroundings(cell);
        edges.clear();
        let first_moves = |edge: &Edge| self.hierarchy.trails.first_moves(edge.trail);
        edges.extend(self.hierarchy.edges(node).iter().map(|edge| (first_moves(edge), *edge)));
        edges.sort_by_key(|&(moves, _)| around.clockwise_from_wall(moves));
        for (_, edge) in &*edges {
            for position in self.label(edge.to) {
                let entry = self.labels.entries[position];
                let (known, cost) = (&mut self.candidates[entry.hub()], edge.cost + entry.cost());
                *known = std::hint::select_unpredictable(
                    cost < known.0,
                    (cost, position as u32),
                    *known,
                );
            }
        }
        let first = self.labels.entries.len();
        let mut outline = Outline { node, first: first as u32, onward: [[0; 2]; 8] };
        let taut = Heading::ALL.map(|arrival| around.taut(arrival));
        for &(moves, edge) in &*edges {
            let start = self.labels.entries.len() - first;
            self.add_hubs_by(edge)?;
            let end = u16::try_from(self.labels.entries.len() - first).ok()?;
            for (part, taut) in outline.onward.iter_mut().zip(taut) {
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
        self.push(node as usize, 0, (Trail::default(), ARRIVED))?;
        self.starts.push(self.labels.entries.len() as u32);
        self.labels.outlines[terrain.corners.before(terrain.place(cell)) as usize] = outline;
        Some(())
    }

    /// Adds the hubs to which an edge is the best way, but for those that a higher hub serves.
    fn add_hubs_by(&mut self, edge: Edge) -> Option<()> {
        for position in self.label(edge.to) {
            let hub = self.labels.entries[position].hub();
            let (cost, best_position) = self.candidates[hub];
            self.work += 3;
            if best_position as usize == position {
                let higher = self.hierarchy.edges(hub as u32);
                let serves = |edge: &Edge| self.candidates[edge.to as usize].0 + edge.cost <= cost;
                self.work += higher.len();
                if !higher.iter().any(serves) {
                    self.push(hub, cost, (edge.trail, position as u32))?;
                }
            }
        }
        Some(())
    }

    fn label(&self, node: u32) -> std::ops::Range<usize> {
        self.starts[node as usize] as usize..self.starts[node as usize + 1] as usize
    }

    fn push(&mut self, hub: usize, cost: u64, step: (Trail, u32)) -> Option<()> {
        self.labels.entries.push(Entry(cost << HUB_BITS | hub as u64));
        self.labels.steps.push(step);
        (cost < COST_LIMIT).then_some(())
    }
}
