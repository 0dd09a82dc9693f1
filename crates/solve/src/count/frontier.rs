//! Counting a block's simple paths by dynamic programming over the frontier, after Knuth's Simpath.
//!
//! Each edge in turn is either taken or left. The edges taken form pieces of a path, and all that
//! matters for the rest is which junctions of the frontier those pieces join, so choices that agree
//! on that are counted together. An imaginary piece joins the block's two ends from the outset,
//! which makes a path the same as a loop that leaves no piece over.

use std::mem;

use num_bigint::BigUint;

use super::{
    OutOfReach,
    plan::{Edge, Plan, SLOTS},
    tallies::Tallies,
};

/// Counts block after block, within one allowance of work.
#[derive(Default)]
pub(super) struct Counter {
    layer: Layer,
    next: Layer,
    work: f64,
}

impl Counter {
    pub(super) fn count(&mut self, plan: &Plan) -> Result<BigUint, OutOfReach> {
        let Self { layer, next, work } = self;
        layer.states.clear();
        layer.states.push(State(0).joining(0, 1));
        layer.counts.fill_with_ones(1);
        let mut weight_left = plan.weight;
        for (done, edge) in plan.edges.iter().enumerate() {
            let (states, limbs) = (layer.states.len() as f64, layer.counts.width() as f64);
            // The states to come follow the weights, and the numbers lengthen at a steady rate.
            let limbs_to_come = limbs * (1.0 + plan.edges.len() as f64 / (done + 1) as f64) / 2.0;
            let to_come = states * weight_left / edge.weight() * (STATE_WORK + limbs_to_come);
            let hopeless = *work > FREE_WORK && *work + to_come > MOST_WORK;
            if hopeless || states * (STATE_WORDS + limbs) > MOST_WORDS {
                return Err(OutOfReach);
            }
            *work += states * (STATE_WORK + limbs);
            weight_left -= edge.weight();
            next.decide(layer, edge);
            mem::swap(layer, next);
        }
        // The frontier is now empty, so only finished paths are left.
        Ok(layer.counts.total())
    }
}

// Work is measured in limbs added, at about a billion a second.
/// The work on a state, apart from its count.
const STATE_WORK: f64 = 30.0;
/// So much work is done before a forecast is believed.
const FREE_WORK: f64 = 5e8;
/// A count that is forecast to need more work is refused.
const MOST_WORK: f64 = 2e10;
/// The 64-bit words that a state takes, apart from its count.
const STATE_WORDS: f64 = 4.0;
/// The most words in a layer.
const MOST_WORDS: f64 = 1.5e7;

/// Five bits a slot: [`UNUSED`], [`CLOSED`], or, where a piece ends, 1 + the slot of its other end.
#[derive(Clone, Copy, PartialEq, Eq)]
struct State(u128);

/// No edge of the junction is taken.
const UNUSED: u8 = 0;
/// No more of its edges can be taken.
const CLOSED: u8 = 31;

impl State {
    /// A whole path, which takes no more edges.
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
            // No piece is left when each slot's five bits are alike.
            (closed.0 == (closed.0 & Self::LOWEST_BITS) * 31).then_some(Self::FINISHED)
        } else {
            closed.joining(far_a, far_b).moving_on(edge)
        }
    }

    /// The state once the edge is behind the frontier, unless that strands the end of a piece.
    fn moving_on(self, edge: &Edge) -> Option<Self> {
        edge.ends.iter().try_fold(self, |state, end| match (end.later, state.get(end.slot)) {
            (0, UNUSED | CLOSED) => Some(state.with(end.slot, UNUSED)),
            (0, _) => None,
            // A path cannot pass through by one edge, and saying so now merges many states.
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

/// Every state after so many edges, with the number of ways to reach it.
#[derive(Default)]
struct Layer {
    states: Vec<State>,
    counts: Tallies,
    /// A hash table of 1 + each state's index. Its size is a power of two, and it is never full.
    table: Vec<u32>,
}

impl Layer {
    /// Becomes the layer that follows `earlier`, by deciding one more edge.
    fn decide(&mut self, earlier: &Self, edge: &Edge) {
        self.states.clear();
        self.counts.follow(&earlier.counts);
        self.table.clear();
        self.table.resize((3 * earlier.states.len()).next_power_of_two(), 0);
        for (index, &state) in earlier.states.iter().enumerate() {
            let outcomes = match state {
                State::FINISHED => [Some(state), None],
                _ => [state.moving_on(edge), state.taking(edge)],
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
