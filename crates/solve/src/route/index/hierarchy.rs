//! The contracted graph, and the search that climbs it from both ends.

use mazeway_grid::Point;

use super::{
    Meeting,
    frontier::Frontier,
    graph::{Edge, Graph, Trail, Trails},
    landmarks::{self, Bearings},
};
use crate::metric::Metric;
use crate::route::terrain::Jump;

/// Corners as *nodes*, numbered from the most important down, with the edges that lead upwards.
///
/// Some cheapest path between any two nodes climbs, crosses the *core* and descends. The core is
/// the nodes that were not contracted, which keep all their edges to one another.
pub(super) struct Hierarchy {
    /// By corner.
    pub(super) nodes: Vec<u32>,
    pub(super) core: u32,
    /// Strict, unless there is a core: ties speed the search across that.
    pub(super) metric: Metric,
    cells: Vec<Point>,
    /// By node, if there is a core.
    bearings: Vec<Bearings>,
    first_edges: Vec<u32>,
    edges: Vec<Edge>,
    pub(super) trails: Trails,
}

/// The working memory of the search, for the start's side and the goal's.
pub(super) struct Climb {
    sides: [Side; 2],
    /// How many edges the last search looked at.
    pub(super) edges: usize,
}

struct Side {
    frontier: Frontier,
    /// By node: the node below and the trail up from it. One that an end reaches is below itself.
    below: Vec<(u32, Trail)>,
}

impl Hierarchy {
    pub(super) fn new(graph: Graph, contracted: &[u32], metric: Metric) -> Self {
        let mut in_core = vec![true; graph.cells.len()];
        contracted.iter().for_each(|&corner| in_core[corner as usize] = false);
        let core = (0..graph.cells.len()).filter(|&corner| in_core[corner]);
        let order = core.chain(contracted.iter().rev().map(|&corner| corner as usize));
        let mut nodes = vec![0; graph.cells.len()];
        order.clone().enumerate().for_each(|(node, corner)| nodes[corner] = node as u32);
        let core = (graph.cells.len() - contracted.len()) as u32;
        let metric = if core == 0 { metric.strict() } else { metric };
        let (mut cells, mut first_edges, mut edges) = (Vec::new(), vec![0], Vec::new());
        for corner in order {
            cells.push(graph.cells[corner]);
            edges.extend(graph.edges[corner].iter().map(|&Edge { cost, to, trail }| Edge {
                cost: if core == 0 { cost } else { metric.loosen(cost) },
                to: nodes[to as usize],
                trail,
            }));
            first_edges.push(edges.len() as u32);
        }
        // Freed now, so as not to be held beside the bearings.
        drop(graph.edges);
        let (bearings, trails) = (Vec::new(), graph.trails);
        let hierarchy = Self { nodes, core, metric, cells, bearings, first_edges, edges, trails };
        Self { bearings: landmarks::bearings(&hierarchy), ..hierarchy }
    }

    pub(super) fn len(&self) -> usize {
        self.cells.len()
    }

    #[inline]
    pub(super) fn cell(&self, node: u32) -> Point {
        self.cells[node as usize]
    }

    #[inline]
    pub(super) fn edges(&self, node: u32) -> &[Edge] {
        let node = node as usize;
        &self.edges[self.first_edges[node] as usize..self.first_edges[node + 1] as usize]
    }

    /// The nodes that an end's jumps reach, and the cost of each jump.
    fn entrances(&self, end: Point, jumps: &[Jump]) -> impl Iterator<Item = (u32, u64)> {
        jumps.iter().map(move |jump| {
            (self.nodes[jump.corner as usize], self.metric.between(end, jump.cell))
        })
    }

    /// A lower bound on the cost from a node to an end, by way of one of its jumps.
    fn estimator(&self, end: Point, jumps: &[Jump]) -> impl Fn(u32) -> u64 + Copy {
        let known = |(node, cost)| Some((*self.bearings.get(node as usize)?, cost));
        let bearings = landmarks::nearest(self.entrances(end, jumps).filter_map(known));
        move |node| {
            let by_landmarks = self
                .bearings
                .get(node as usize)
                .map_or(0, |own| landmarks::least_cost(own, &bearings));
            self.metric.between(self.cell(node), end).max(by_landmarks)
        }
    }
}

impl Climb {
    pub(super) fn new(nodes: usize) -> Self {
        let side =
            |_| Side { frontier: Frontier::new(nodes), below: vec![(0, Trail::default()); nodes] };
        Self { sides: std::array::from_fn(side), edges: 0 }
    }

    /// The cheapest meeting below `bound`. Each side is an A* search towards the other's end, and
    /// the one with the lower key goes next. Only the start's side crosses the core.
    pub(super) fn meet(
        &mut self,
        hierarchy: &Hierarchy,
        ends: [Point; 2],
        jumps: &[Vec<Jump>; 2],
        mut bound: u64,
    ) -> Option<Meeting> {
        let estimates = [1, 0].map(|other| hierarchy.estimator(ends[other], &jumps[other]));
        for (side, climber) in self.sides.iter_mut().enumerate() {
            climber.frontier.clear();
            for (node, cost) in hierarchy.entrances(ends[side], &jumps[side]) {
                climber.reach(node, cost, (node, Trail::default()), estimates[side]);
            }
        }
        let mut best = None;
        self.edges = 0;
        loop {
            let keys = self.sides.each_ref().map(|climber| climber.frontier.lowest_key());
            let side = usize::from(keys[1] < keys[0]);
            if keys[side] >= bound {
                return best;
            }
            let Some(node) = self.sides[side].frontier.pop_below(bound) else { continue };
            let [own, other] = [side, 1 - side].map(|side| self.sides[side].frontier.cost(node));
            if own.saturating_add(other) < bound {
                bound = own + other;
                best = Some(Meeting { cost: bound, hub: node });
            }
            if side == 0 || node >= hierarchy.core {
                self.edges += hierarchy.edges(node).len();
                for edge in hierarchy.edges(node) {
                    self.sides[side].reach(
                        edge.to,
                        own + edge.cost,
                        (node, edge.trail),
                        estimates[side],
                    );
                }
            }
        }
    }

    /// Lists the trails up from one end to the hub of the last meeting. Returns where they begin.
    pub(super) fn ascent(
        &self,
        hierarchy: &Hierarchy,
        side: usize,
        hub: u32,
        trails: &mut Vec<Trail>,
    ) -> Point {
        let mut node = hub;
        while let (below, trail) = self.sides[side].below[node as usize]
            && below != node
        {
            trails.push(trail);
            node = below;
        }
        trails.reverse();
        hierarchy.cell(node)
    }
}

impl Side {
    #[inline]
    fn reach(&mut self, node: u32, cost: u64, below: (u32, Trail), estimate: impl Fn(u32) -> u64) {
        if self.frontier.improve(node, cost) {
            self.below[node as usize] = below;
            self.frontier.push(node, estimate(node));
        }
    }
}
