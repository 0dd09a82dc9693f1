//! Counts a block's simple paths by frontier-based dynamic programming, as in Knuth's Simpath.
//!
//! Each edge in turn is taken or skipped. The taken edges form path fragments. Later choices depend
//! only on which junctions of the frontier the fragments join, so choices that agree on that share a
//! state. A virtual fragment joins the block's two ends from the outset, so a path is complete when
//! it closes a cycle and no other fragment remains.

use std::mem;

use num_bigint::BigUint;

use super::{
    TooExpensive,
    arena::BigUintArena,
    edge_order::{Edge, EdgeOrder, SLOTS},
};

/// Counts the paths of successive blocks, which share one work budget.
#[derive(Default)]
pub(super) struct PathCounter {
    layer: Layer,
    next: Layer,
    work: u64,
}

impl PathCounter {
    pub(super) fn count(&mut self, order: &EdgeOrder) -> Result<BigUint, TooExpensive> {
        let Self { layer, next, work } = self;
        layer.states.clear();
        layer.states.push(State(0).joining(0, 1));
        layer.counts = BigUintArena::one();
        let mut undecided_by_width = [0_u64; SLOTS + 1];
        order.edges.iter().for_each(|edge| undecided_by_width[usize::from(edge.width)] += 1);
        for (decided, edge) in (1..).zip(&order.edges) {
            let (states, limbs) = (layer.states.len() as u64, layer.counts.width() as u64);
            *work += states * (STATE_WORK + limbs);
            undecided_by_width[usize::from(edge.width)] -= 1;
            // Edges at least as wide will have about as many states, and counts lengthen steadily.
            let as_wide: u64 = undecided_by_width[edge.width.into()..].iter().sum();
            let later_limbs = limbs + (limbs - 1) * as_wide / (2 * decided);
            let estimate = (states * as_wide).saturating_mul(STATE_WORK + later_limbs);
            if work.saturating_add(estimate) > work_budget(states) {
                return Err(TooExpensive);
            }
            next.decide(layer, edge);
            mem::swap(layer, next);
        }
        // The frontier is now empty, so only finished paths are left.
        Ok(layer.counts.total())
    }
}

/// The work of handling a state, apart from adding its count, in limb additions.
const STATE_WORK: u64 = 100;

/// The limit on the total work, in limb additions, once a layer has so many states. It also bounds
/// the memory of the counts, which grow only by addition.
fn work_budget(states: u64) -> u64 {
    match states {
        // Several seconds: the work on a narrow maze is estimated well, so a long run is rarely wasted.
        ..100_000 => 36_000_000_000,
        // A second or two: these layers miss the cache, and often grow until they are refused.
        100_000..=750_000 => 9_000_000_000,
        _ => 0,
    }
}

/// Five bits for each slot: [`UNUSED`], [`CLOSED`], or, where a fragment ends, 1 + the slot of its other end.
#[derive(Clone, Copy, PartialEq, Eq)]
struct State(u128);

/// No edge of the junction is taken.
const UNUSED: u8 = 0;
/// No more of its edges can be taken.
const CLOSED: u8 = 31;

impl State {
    /// A complete path, which takes no more edges.
    const FINISHED: Self = Self(u128::MAX);
    /// The lowest bit of every slot.
    const LOWEST_BITS: u128 = ((1 << (5 * SLOTS)) - 1) / 31;

    fn get(self, slot: u8) -> u8 {
        (self.0 >> (5 * slot)) as u8 & 31
    }

    fn with(self, slot: u8, value: u8) -> Self {
        Self(self.0 & !(31 << (5 * slot)) | u128::from(value) << (5 * slot))
    }

    fn joining(self, a: u8, b: u8) -> Self {
        self.with(a, b + 1).with(b, a + 1)
    }

    /// The state with the edge taken, if it can be.
    fn taking(self, edge: &Edge) -> Option<Self> {
        let [a, b] = edge.ends.map(|end| end.slot);
        let far_end = |slot| match self.get(slot) {
            CLOSED => None,
            UNUSED => Some(slot),
            other => Some(other - 1),
        };
        let (far_a, far_b) = (far_end(a)?, far_end(b)?);
        let closed = self.with(a, CLOSED).with(b, CLOSED);
        if far_a == b {
            // No fragment is left when each slot's five bits are alike.
            (closed.0 == (closed.0 & Self::LOWEST_BITS) * 31).then_some(Self::FINISHED)
        } else {
            closed.joining(far_a, far_b).past(edge)
        }
    }

    /// The state after the edge is decided, or `None` if a fragment can no longer be extended.
    fn past(self, edge: &Edge) -> Option<Self> {
        edge.ends.iter().try_fold(self, |state, end| match (end.remaining, state.get(end.slot)) {
            (0, UNUSED | CLOSED) => Some(state.with(end.slot, UNUSED)),
            (0, _) => None,
            // A path cannot pass through a junction by one edge. Closing it now merges many states.
            (1, UNUSED) => Some(state.with(end.slot, CLOSED)),
            _ => Some(state),
        })
    }

    fn hash(self) -> u64 {
        const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
        let mixed = (((self.0 >> 64) as u64).wrapping_mul(ODD) ^ self.0 as u64).wrapping_mul(ODD);
        (mixed ^ mixed >> 32).wrapping_mul(ODD)
    }
}

/// Every state after some number of edges, with the number of ways to reach it.
#[derive(Default)]
struct Layer {
    states: Vec<State>,
    counts: BigUintArena,
    /// A hash table of 1 + each state's index. Its size is a power of two, and it is never full.
    table: Vec<u32>,
}

impl Layer {
    /// Becomes the layer that follows `earlier`, by deciding one more edge.
    fn decide(&mut self, earlier: &Self, edge: &Edge) {
        self.states.clear();
        self.counts.reset_after(&earlier.counts);
        self.table.clear();
        self.table.resize((3 * earlier.states.len()).next_power_of_two(), 0);
        for (index, &state) in earlier.states.iter().enumerate() {
            let outcomes = match state {
                State::FINISHED => [Some(state), None],
                _ => [state.past(edge), state.taking(edge)],
            };
            for outcome in outcomes.into_iter().flatten() {
                self.add(outcome, earlier.counts.get(index));
            }
        }
    }

    #[inline]
    fn add(&mut self, state: State, count: &[u64]) {
        let mut at = (state.hash() >> (64 - self.table.len().ilog2())) as usize;
        while let Some(index) = (self.table[at] as usize).checked_sub(1) {
            if self.states[index] == state {
                return self.counts.add(index, count);
            }
            at = (at + 1) & (self.table.len() - 1);
        }
        self.states.push(state);
        self.counts.push(count);
        self.table[at] = self.states.len() as u32;
    }
}
