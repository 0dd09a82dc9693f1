//! The contracted graph, and the search that climbs it from both ends.

use mazeway_grid::Point;

use super::{
    Meeting,
    frontier::Frontier,
    graph::{Edge, Graph, Trail, Trails},
};
use crate::route::{metric::Metric, terrain::Jump};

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
    first_edges: Vec<u32>,
    edges: Vec<Edge>,
    pub(super) trails: Trails,
}

/// The working memory of the search, for the start's side and the goal's.
pub(super) struct Climb([Side; 2]);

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
        Self { nodes, core, metric, cells, first_edges, edges, trails: graph.trails }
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
}

impl Climb {
    pub(super) fn new(nodes: usize) -> Self {
        let side =
            |_| Side { frontier: Frontier::new(nodes), below: vec![(0, Trail::default()); nodes] };
        Self(std::array::from_fn(side))
    }

    /// The cheapest meeting below `bound`. The goal's side climbs as far as the core; then the
    /// start's side climbs and crosses it. Each is an A* search towards the other's end.
    pub(super) fn meet(
        &mut self,
        hierarchy: &Hierarchy,
        ends: [Point; 2],
        jumps: &[Vec<Jump>; 2],
        mut bound: u64,
    ) -> Option<Meeting> {
        let [start, goal] = &mut self.0;
        let towards = |end: Point| move |node| hierarchy.metric.between(hierarchy.cell(node), end);
        goal.begin(hierarchy, ends[1], &jumps[1], towards(ends[0]));
        while let Some(node) = goal.frontier.pop_below(bound) {
            if node >= hierarchy.core {
                goal.expand(hierarchy, node, towards(ends[0]));
            }
        }
        let mut best = None;
        start.begin(hierarchy, ends[0], &jumps[0], towards(ends[1]));
        while let Some(node) = start.frontier.pop_below(bound) {
            let cost = start.frontier.cost(node).saturating_add(goal.frontier.cost(node));
            if cost < bound {
                (bound, best) = (cost, Some(Meeting { cost, hub: node }));
            }
            start.expand(hierarchy, node, towards(ends[1]));
        }
        best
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
        while let (below, trail) = self.0[side].below[node as usize]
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
    fn begin(
        &mut self,
        hierarchy: &Hierarchy,
        end: Point,
        jumps: &[Jump],
        estimate: impl Fn(u32) -> u64,
    ) {
        self.frontier.clear();
        for jump in jumps {
            let (node, cost) =
                (hierarchy.nodes[jump.corner as usize], hierarchy.metric.between(end, jump.cell));
            self.reach(node, cost, (node, Trail::default()), &estimate);
        }
    }

    #[inline]
    fn expand(&mut self, hierarchy: &Hierarchy, node: u32, estimate: impl Fn(u32) -> u64) {
        let cost = self.frontier.cost(node);
        for edge in hierarchy.edges(node) {
            self.reach(edge.to, cost + edge.cost, (node, edge.trail), &estimate);
        }
    }

    #[inline]
    fn reach(&mut self, node: u32, cost: u64, below: (u32, Trail), estimate: impl Fn(u32) -> u64) {
        if self.frontier.improve(node, cost) {
            self.below[node as usize] = below;
            self.frontier.push(node, estimate(node));
        }
    }
}
