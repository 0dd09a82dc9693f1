//! Cutting a maze down to the parts that offer a simple path a choice.
//!
//! A node that every path must pass cuts the maze in two, and the counts of the parts multiply.
//! Tarjan's search finds these parts, the *blocks*. Those off the way from the source to the sink
//! are dead ends, however large, and are dropped.

use mazeway_grid::Point;

use super::{
    TooExpensive,
    network::{Cursor, Network},
};

/// A block, with each corridor shrunk to an edge between two junctions.
pub(super) struct Block {
    /// Where each junction lies. The first two are the block's ends, and the rest are in reading order.
    pub(super) positions: Vec<Point>,
    /// The far end of each corridor of each junction.
    pub(super) neighbours: Vec<Vec<u32>>,
}

/// Visits every block on the way that has more than one path, and says whether there is a way.
pub(super) fn for_each_block(
    network: &Network,
    mut visit: impl FnMut(Block) -> Result<(), TooExpensive>,
) -> Result<bool, TooExpensive> {
    let (source, sink) = (network.source(), network.sink());
    // The nodes that are visited and in no block yet. A node's rank is its position here, from 1.
    let mut pending = vec![source];
    let mut ranks = vec![UNSEEN; sink as usize + 1];
    ranks[source as usize] = 1;
    let mut calls = vec![Call { node: source, cursor: Cursor::default(), lowest: 1 }];
    // Blocks are finished from the sink backwards: this is where the next on the way must end.
    let mut exit = sink;
    while let Some(call) = calls.last_mut() {
        if let Some(node) = network.next_neighbour(call.node, &mut call.cursor) {
            if ranks[node as usize] == UNSEEN {
                pending.push(node);
                ranks[node as usize] = pending.len() as u32;
                calls.push(Call { node, cursor: Cursor::default(), lowest: pending.len() as u32 });
            } else {
                call.lowest = call.lowest.min(ranks[node as usize]);
            }
            continue;
        }
        let (rank, lowest) = (ranks[call.node as usize], call.lowest);
        calls.pop();
        let Some(caller) = calls.last_mut() else { break };
        caller.lowest = caller.lowest.min(lowest);
        if lowest >= ranks[caller.node as usize] {
            let members = &pending[rank as usize - 1..];
            if ranks[exit as usize] >= rank {
                if members.len() > 1 || exit == sink {
                    visit(shrink(network, [caller.node, exit], members, &ranks)?)?;
                }
                exit = caller.node;
            }
            pending.drain(rank as usize - 1..).for_each(|node| ranks[node as usize] = FINISHED);
        }
    }
    Ok(exit == source)
}

const UNSEEN: u32 = 0;
const FINISHED: u32 = u32::MAX;

/// Even the narrowest block with more junctions has counts too long to add up in time.
const MOST_JUNCTIONS: usize = 1 << 20;

/// One call of the recursion.
struct Call {
    node: u32,
    cursor: Cursor,
    /// The lowest rank that an edge from this node, or from one found through it, leads to.
    lowest: u32,
}

/// `members` is the whole block but for its entry. Their other neighbours are all finished.
fn shrink(
    network: &Network,
    [entry, exit]: [u32; 2],
    members: &[u32],
    ranks: &[u32],
) -> Result<Block, TooExpensive> {
    let inside = |node| network.neighbours(node).filter(|&next| ranks[next as usize] != FINISHED);
    let forks = |node| node != exit && inside(node).nth(2).is_some();
    let mut junctions = vec![entry, exit];
    junctions.extend(members.iter().copied().filter(|&node| forks(node)).take(MOST_JUNCTIONS));
    if junctions.len() > MOST_JUNCTIONS {
        return Err(TooExpensive);
    }
    junctions[2..].sort_unstable();
    let number = |node| match [entry, exit].iter().position(|&end| end == node) {
        None if forks(node) => junctions[2..].binary_search(&node).ok().map(|index| index + 2),
        end => end,
    };
    let mut neighbours = vec![Vec::new(); junctions.len()];
    for (near, &junction) in junctions.iter().enumerate().skip(1) {
        for mut node in inside(junction) {
            let mut last = junction;
            let far = loop {
                if let Some(far) = number(node) {
                    break far;
                }
                let next = inside(node).find(|&next| next != last);
                (last, node) = (node, next.expect("a block has no dead end"));
            };
            neighbours[near].push(far as u32);
            if far == 0 {
                neighbours[0].push(near as u32);
            }
        }
    }
    let positions = junctions.iter().map(|&node| network.position(node)).collect();
    Ok(Block { positions, neighbours })
}
