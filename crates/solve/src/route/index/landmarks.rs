//! Costs from a few outlying nodes, which tell a search across the core how far it has to go.

use super::{frontier::Frontier, hierarchy::Hierarchy};
use crate::metric::UNREACHED;
use crate::route::compass::Heading;

/// The cost from each landmark to one place.
pub(super) type Bearings = [u64; 8];

/// The bearings of every node, from the core's outermost node in each of the eight directions.
/// Without a core there are none.
pub(super) fn bearings(hierarchy: &Hierarchy) -> Vec<Bearings> {
    if hierarchy.core == 0 {
        return Vec::new();
    }
    let mut bearings = vec![[UNREACHED; 8]; hierarchy.len()];
    let mut frontier = Frontier::new(hierarchy.core as usize);
    for heading in Heading::ALL {
        let (dx, dy) = heading.direction().delta();
        let outwards = |&node: &u32| {
            let cell = hierarchy.cell(node);
            dx * cell.x as i32 + dy * cell.y as i32
        };
        let landmark = (0..hierarchy.core).max_by_key(outwards).expect("there is a core");
        frontier.clear();
        frontier.improve(landmark, 0);
        frontier.push(landmark, 0);
        while let Some(node) = frontier.pop_below(UNREACHED) {
            let cost = frontier.cost(node);
            bearings[node as usize][heading.index()] = cost;
            for edge in hierarchy.edges(node) {
                if frontier.improve(edge.to, cost + edge.cost) {
                    frontier.push(edge.to, 0);
                }
            }
        }
    }
    for node in hierarchy.core..hierarchy.len() as u32 {
        let ways = hierarchy.edges(node).iter().map(|edge| (bearings[edge.to as usize], edge.cost));
        bearings[node as usize] = nearest(ways);
    }
    bearings
}

/// The bearings of a place, given those of the nodes that it is reached from and the cost from each.
pub(super) fn nearest(ways: impl Iterator<Item = (Bearings, u64)>) -> Bearings {
    ways.fold([UNREACHED; 8], |least, (from, cost)| {
        std::array::from_fn(|landmark| least[landmark].min(from[landmark].saturating_add(cost)))
    })
}

/// A lower bound on the cost between two places of one region, by the triangle inequality.
#[inline]
pub(super) fn least_cost(one: &Bearings, other: &Bearings) -> u64 {
    one.iter().zip(other).fold(0, |most, (one, other)| most.max(one.abs_diff(*other)))
}
