//! Splits a graph into its *blocks* (biconnected components), by Tarjan's algorithm.
//!
//! Every simple path from the source to the sink passes through the same chain of blocks, so their
//! counts multiply. All other blocks are dead ends, however large, and are dropped.

use mazeway_grid::Point;

use super::{
    TooExpensive,
    terminal_graph::{Cursor, TerminalGraph},
};

/// A block, with each corridor contracted to an edge between two junctions.
pub(super) struct Block {
    /// Where each junction lies. The first two are the block's ends, and the rest are in reading order.
    pub(super) positions: Vec<Point>,
    /// Each junction's neighbours, one for each corridor.
    pub(super) neighbours: Vec<Vec<u32>>,
}

/// Visits the blocks of the chain, skipping bridges other than the edge into the sink. Returns whether
/// the sink can be reached.
pub(super) fn for_each_block(
    graph: &TerminalGraph,
    mut visit: impl FnMut(Block) -> Result<(), TooExpensive>,
) -> Result<bool, TooExpensive> {
    let (source, sink) = (graph.source(), graph.sink());
    // The visited nodes that are in no block yet. A node's rank is 1 + its offset in this list.
    let mut pending = vec![source];
    let mut ranks = vec![UNVISITED; sink as usize + 1];
    ranks[source as usize] = 1;
    let mut stack = vec![StackFrame { node: source, cursor: Cursor::default(), lowpoint: 1 }];
    // Blocks are finished from the sink backwards: the next in the chain ends at this node.
    let mut exit = sink;
    while let Some(frame) = stack.last_mut() {
        if let Some(node) = graph.next_neighbour(frame.node, &mut frame.cursor) {
            if ranks[node as usize] == UNVISITED {
                pending.push(node);
                ranks[node as usize] = pending.len() as u32;
                stack.push(StackFrame {
                    node,
                    cursor: Cursor::default(),
                    lowpoint: pending.len() as u32,
                });
            } else {
                frame.lowpoint = frame.lowpoint.min(ranks[node as usize]);
            }
            continue;
        }
        let (rank, lowpoint) = (ranks[frame.node as usize], frame.lowpoint);
        stack.pop();
        let Some(parent) = stack.last_mut() else { break };
        parent.lowpoint = parent.lowpoint.min(lowpoint);
        if lowpoint >= ranks[parent.node as usize] {
            let members = &pending[rank as usize - 1..];
            if ranks[exit as usize] >= rank {
                if members.len() > 1 || exit == sink {
                    visit(contract(graph, [parent.node, exit], members, &ranks)?)?;
                }
                exit = parent.node;
            }
            pending.drain(rank as usize - 1..).for_each(|node| ranks[node as usize] = FINISHED);
        }
    }
    Ok(exit == source)
}

const UNVISITED: u32 = 0;
const FINISHED: u32 = u32::MAX;

/// With more junctions, even the narrowest block has counts too long to sum within the work budget.
const MAX_JUNCTIONS: usize = 1 << 20;

/// A frame of the depth-first search.
struct StackFrame {
    node: u32,
    cursor: Cursor,
    /// The lowpoint: the lowest rank adjacent to this node or to one of its descendants.
    lowpoint: u32,
}

/// Contracts a block's corridors. `members` is the block without its entry, and all their neighbours
/// outside the block are finished.
fn contract(
    graph: &TerminalGraph,
    [entry, exit]: [u32; 2],
    members: &[u32],
    ranks: &[u32],
) -> Result<Block, TooExpensive> {
    let inside = |node| graph.neighbours(node).filter(|&next| ranks[next as usize] != FINISHED);
    let is_junction = |node| node != exit && inside(node).nth(2).is_some();
    let mut junctions = vec![entry, exit];
    junctions.extend(members.iter().copied().filter(|&node| is_junction(node)).take(MAX_JUNCTIONS));
    if junctions.len() > MAX_JUNCTIONS {
        return Err(TooExpensive);
    }
    junctions[2..].sort_unstable();
    let number = |node| match [entry, exit].iter().position(|&end| end == node) {
        None if is_junction(node) => {
            junctions[2..].binary_search(&node).ok().map(|index| index + 2)
        }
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
    let positions = junctions.iter().map(|&node| graph.position(node)).collect();
    Ok(Block { positions, neighbours })
}
