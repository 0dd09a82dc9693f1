//! The order in which a block's edges are decided.
//!
//! The *frontier* is the junctions that have both decided and undecided edges. The work of counting
//! is exponential in its size, so several orders are tried and the narrowest is kept.

use super::blocks::Block;

/// The most junctions that the frontier can hold. Each has a numbered *slot* while it is there.
pub(super) const SLOTS: usize = 25;

/// A block's edges, in order. The block's ends begin in slots 0 and 1.
pub(super) struct EdgeOrder {
    pub(super) edges: Vec<Edge>,
    /// An estimate of the work of counting in this order.
    work: u64,
}

pub(super) struct Edge {
    pub(super) ends: [Endpoint; 2],
    /// The size of the frontier when it is decided.
    pub(super) width: u8,
}

/// The junction at one end of an edge.
#[derive(Clone, Copy)]
pub(super) struct Endpoint {
    pub(super) slot: u8,
    /// The number of its edges still undecided afterwards, capped at 2.
    pub(super) remaining: u8,
}

impl EdgeOrder {
    /// The cheapest order found, or `None` if all need too many slots.
    pub(super) fn best(block: &Block) -> Option<Self> {
        let junctions = block.positions.len() as u32;
        // Rows and columns suit open ground, and a greedy order suits winding corridors.
        let order = |attempt| {
            let mut rows: Vec<_> = (2..junctions).collect();
            match attempt {
                0 => {}
                1 => rows.sort_by_key(|&junction| block.positions[junction as usize].x),
                _ => return greedy_order(block, attempt - 2),
            }
            Some(rows)
        };
        let mut best: Option<Self> = None;
        for attempt in 0..(ORDERING_BUDGET / junctions).clamp(3, junctions + 2) {
            // Stop once choosing an order has cost about as much as counting will.
            let spent = u64::from(attempt * junctions) * 1000;
            if best.as_ref().is_some_and(|best| best.work < spent) {
                break;
            }
            let found = order(attempt).and_then(|order| Self::new(block, &order));
            best = best.into_iter().chain(found).min_by_key(|order| order.work);
        }
        best
    }

    /// Takes the junctions in turn, after the ends, deciding each one's edges to those before it.
    fn new(block: &Block, order: &[u32]) -> Option<Self> {
        let mut remaining: Vec<_> = block.neighbours.iter().map(Vec::len).collect();
        let mut slots = vec![None; remaining.len()];
        slots[0] = Some(0);
        let mut free: Vec<_> = (1..SLOTS as u8).rev().collect();
        let (mut edges, mut work) = (Vec::new(), 0);
        for near in [1].iter().chain(order).map(|&junction| junction as usize) {
            let slot = free.pop()?;
            slots[near] = Some(slot);
            for far in block.neighbours[near].iter().map(|&junction| junction as usize) {
                let Some(far_slot) = slots[far] else { continue };
                let width = (SLOTS - free.len()) as u8;
                work += 3_u64.pow(width.into());
                let ends = [(near, slot), (far, far_slot)].map(|(junction, slot)| {
                    remaining[junction] -= 1;
                    if remaining[junction] == 0 {
                        free.push(slot);
                    }
                    Endpoint { slot, remaining: remaining[junction].min(2) as u8 }
                });
                edges.push(Edge { ends, width });
            }
        }
        Some(Self { edges, work })
    }
}

/// The most junctions to order, summed over all attempts at one block.
const ORDERING_BUDGET: u32 = 1 << 20;

/// An order that begins at `seed`, or beside it if it is an end, and always takes the junction that
/// leaves the fewest edges between taken and untaken junctions.
fn greedy_order(block: &Block, seed: u32) -> Option<Vec<u32>> {
    let neighbours = |junction: u32| block.neighbours[junction as usize].iter().copied();
    // How much taking each junction would add to the number of such edges.
    let mut growth: Vec<_> = block.neighbours.iter().map(|edges| edges.len() as i32).collect();
    (0..2).flat_map(neighbours).for_each(|junction| growth[junction as usize] -= 2);
    let mut seen = vec![false; growth.len()];
    seen[..2].fill(true);
    let (mut order, mut candidates) = (Vec::new(), Vec::new());
    // Without its ends a block may be disconnected, and each component needs a seed.
    for seed in [seed].into_iter().chain(neighbours(seed)).chain(2..growth.len() as u32) {
        if !std::mem::replace(&mut seen[seed as usize], true) {
            candidates.push(seed);
        }
        while let Some(at) = (0..candidates.len()).min_by_key(|&at| growth[candidates[at] as usize])
        {
            let taken = candidates.remove(at);
            order.push(taken);
            for next in neighbours(taken) {
                growth[next as usize] -= 2;
                if !std::mem::replace(&mut seen[next as usize], true) {
                    candidates.push(next);
                }
            }
            if candidates.len() > 4 * SLOTS {
                return None;
            }
        }
    }
    Some(order)
}
