//! The contraction hierarchy (CH), and its bidirectional query.

use mazeway_grid::Point;

use super::{
    frontier::Frontier,
    subgoal_graph::{Edge, EdgePaths, PathId, SubgoalGraph},
};
use crate::{graph::Metric, route::jump_grid::Jump};

/// The subgoals as *nodes*, numbered from the most important down, with the edges that lead upwards.
/// Between any two connected nodes, some cheapest path goes only up and then only down.
pub(crate) struct Hierarchy {
    /// By subgoal.
    nodes: Vec<u32>,
    pub(crate) metric: Metric,
    /// By node.
    pub(crate) positions: Vec<Point>,
    first_edges: Vec<u32>,
    edges: Vec<Edge>,
    pub(crate) paths: EdgePaths,
}

/// The node where the upward paths from two ends meet, and their total cost.
pub(crate) struct Meeting {
    pub(crate) cost: u64,
    pub(crate) hub: u32,
}

/// The working memory of a query, for the start's side and then the goal's.
pub(crate) struct ChQuery {
    frontiers: [Frontier; 2],
    /// By node: its predecessor and the path from there. One that a jump reached is its own.
    predecessors: [Vec<(u32, PathId)>; 2],
}

impl Hierarchy {
    /// `order` lists the subgoals as they were contracted.
    pub(crate) fn new(graph: SubgoalGraph, order: &[u32], metric: Metric) -> Self {
        let order = order.iter().rev().map(|&subgoal| subgoal as usize);
        let mut nodes = vec![0; order.len()];
        order.clone().zip(0..).for_each(|(subgoal, node)| nodes[subgoal] = node);
        let (mut positions, mut first_edges, mut edges) = (Vec::new(), vec![0], Vec::new());
        for subgoal in order {
            let renumbered = |edge: &Edge| Edge { to: nodes[edge.to as usize], ..*edge };
            positions.push(graph.positions[subgoal]);
            edges.extend(graph.edges[subgoal].iter().map(renumbered));
            first_edges.push(edges.len() as u32);
        }
        Self { nodes, metric, positions, first_edges, edges, paths: graph.paths }
    }

    #[inline]
    pub(crate) fn edges(&self, node: u32) -> &[Edge] {
        let node = node as usize;
        &self.edges[self.first_edges[node] as usize..self.first_edges[node + 1] as usize]
    }
}

impl ChQuery {
    pub(crate) fn new(nodes: usize) -> Self {
        let predecessors = std::array::from_fn(|_| vec![(0, PathId::default()); nodes]);
        Self { frontiers: std::array::from_fn(|_| Frontier::new(nodes)), predecessors }
    }

    /// The cheapest meeting below `bound`, given the jumps from each end. Each side is an upward A*
    /// search towards the other's end, and the side with the lower key goes next.
    pub(crate) fn meet(
        &mut self,
        hierarchy: &Hierarchy,
        ends: [Point; 2],
        jumps: &[Vec<Jump>; 2],
        mut bound: u64,
    ) -> Option<Meeting> {
        let Self { frontiers, predecessors } = self;
        let distance =
            |node: u32, end| hierarchy.metric.distance(hierarchy.positions[node as usize], end);
        let mut relax = |frontier: &mut Frontier, side: usize, node, cost, predecessor| {
            if frontier.improve(node, cost) {
                predecessors[side][node as usize] = predecessor;
                frontier.push(node, distance(node, ends[1 - side]));
            }
        };
        for (side, frontier) in frontiers.iter_mut().enumerate() {
            frontier.clear();
            for node in jumps[side].iter().map(|jump| hierarchy.nodes[jump.subgoal as usize]) {
                relax(frontier, side, node, distance(node, ends[side]), (node, PathId::default()));
            }
        }
        let mut best = None;
        loop {
            let keys = frontiers.each_ref().map(Frontier::lowest_key);
            let side = usize::from(keys[1] < keys[0]);
            if keys[side] >= bound {
                return best;
            }
            let Some(node) = frontiers[side].pop_below(bound) else { continue };
            let [own, other] = [side, 1 - side].map(|side| frontiers[side].cost(node));
            if own.saturating_add(other) < bound {
                bound = own + other;
                best = Some(Meeting { cost: bound, hub: node });
            }
            for edge in hierarchy.edges(node) {
                relax(&mut frontiers[side], side, edge.to, own + edge.cost, (node, edge.path));
            }
        }
    }

    /// Lists the edges' paths from one end up to the hub of the last meeting. Returns the node
    /// where they begin.
    pub(crate) fn paths_to_hub(&self, side: usize, mut node: u32, paths: &mut Vec<PathId>) -> u32 {
        while let (predecessor, path) = self.predecessors[side][node as usize]
            && predecessor != node
        {
            paths.push(path);
            node = predecessor;
        }
        paths.reverse();
        node
    }
}
