//! Counting a block's simple paths by dynamic programming over the frontier, after Knuth's Simpath.
//!
//! Each edge in turn is either taken or left. The edges taken form pieces of a path, and all that
//! matters for the rest is which junctions of the frontier those pieces join, so choices that agree
//! on that are counted together. An imaginary piece joins the block's two ends from the outset,
//! which makes a path the same as a loop that leaves no piece over.

use std::mem;

use num_bigint::BigUint;

use super::{
    TooExpensive,
    plan::{Edge, Plan, SLOTS},
    tallies::Tallies,
};

/// Counts block after block, within one allowance of work.
#[derive(Default)]
pub(super) struct Counter {
    layer: Layer,
    next: Layer,
    work: u64,
}

impl Counter {
    pub(super) fn count(&mut self, plan: &Plan) -> Result<BigUint, TooExpensive> {
        let Self { layer, next, work } = self;
        layer.states.clear();
        layer.states.push(State(0).joining(0, 1));
        layer.counts = Tallies::of(vec![1]);
        let mut undecided_by_width = [0; SLOTS + 1];
        plan.edges.iter().for_each(|edge| undecided_by_width[usize::from(edge.width)] += 1);
        for (position, edge) in (1..).zip(&plan.edges) {
            let (states, limbs) = (layer.states.len() as u64, layer.counts.width() as u64);
            *work += states * (STATE_WORK + limbs);
            undecided_by_width[usize::from(edge.width)] -= 1;
            // Edges at least as wide will have about as many states, and counts lengthen steadily.
            let as_wide: u64 = undecided_by_width[edge.width.into()..].iter().sum();
            let later_limbs = limbs + (limbs - 1) * as_wide / (2 * position);
            let foreseen = (states * as_wide).saturating_mul(STATE_WORK + later_limbs);
            if work.saturating_add(foreseen) > allowance(states) {
                return Err(TooExpensive);
            }
            next.decide(layer, edge);
            mem::swap(layer, next);
        }
        // The frontier is now empty, so only finished paths are left.
        Ok(layer.counts.numbers().sum())
    }
}

/// The work on a state, apart from its count.
const STATE_WORK: u64 = 100;

/// The most work, in limbs added, that is worth going on with at a layer of so many states. It also
/// bounds the memory that counts take, as they lengthen only by being added.
fn allowance(states: u64) -> u64 {
    match states {
        // Several seconds: the work on a narrow maze is foreseen well, so waiting ends in an answer.
        ..100_000 => 36_000_000_000,
        // A second or two: these layers miss the cache, and often grow until they are refused.
        100_000..=750_000 => 9_000_000_000,
        _ => 0,
    }
}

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
