//! Which states a search has reached, and how much work it may still do.

use std::cell::Cell;

use rustc_hash::FxHashMap;

use super::{Puzzle, Result, price::Price, state::State, too_large};
use crate::textbook::CostTable;

/// The work that a query may still do. One unit is about one move tried.
#[derive(Debug)]
pub(super) struct WorkBudget(Cell<u64>);

/// The arrivals that no other dominates.
///
/// One arrival dominates another if their states differ only in counters, and it has spent no more of
/// any and cost no more. Where a heading affects only the cost, that may differ too, if the first is
/// cheaper by the price of any turn. The rivals that remain form a linked list, newest first.
pub(super) struct Arrivals<'a> {
    puzzle: &'a Puzzle,
    budget: &'a WorkBudget,
    /// Whether a cheaper arrival counts as better.
    compares_prices: bool,
    /// The most that one turn adds to a price that is compared.
    turn_price: Price,
    heads: Heads,
    /// The first is unused, so that 0 can end a list.
    entries: Vec<Entry>,
    /// How many more arrivals there is memory for.
    room: u64,
}

/// The first entry of each list.
enum Heads {
    Dense(Vec<u32>),
    Sparse(FxHashMap<State, u32>),
}

#[derive(Clone, Copy, Default)]
#[repr(C, packed(4))]
struct Entry {
    price: Price,
    /// The rest of the memory, which the key of the list leaves out.
    rest: u64,
    next: u32,
}

impl WorkBudget {
    /// Enough for a few seconds, or for a few passes over a maze that is larger than that.
    pub(super) fn new(puzzle: &Puzzle) -> Self {
        Self(Cell::new(200_000_000 + 32 * puzzle.layout.cells()))
    }

    #[inline]
    pub(super) fn spend(&self, work: u64) {
        self.0.set(self.0.get().saturating_sub(work));
    }

    #[inline]
    pub(super) fn left(&self) -> u64 {
        self.0.get()
    }

    pub(super) fn reset(&self, work: u64) {
        self.0.set(work);
    }

    /// The refusal, once all is spent.
    #[inline]
    pub(super) fn check(&self) -> Result<()> {
        if self.left() > 0 { Ok(()) } else { Err(too_large("its rules allow too many states")) }
    }
}

impl<'a> Arrivals<'a> {
    /// With about 100 bytes for each arrival in the search and here, this stays under 1 GiB.
    pub(super) const MOST: u64 = 7_000_000;
    const MOST_DENSE: u128 = 1 << 25;

    pub(super) fn new(puzzle: &'a Puzzle, budget: &'a WorkBudget, compares_prices: bool) -> Self {
        let count = (puzzle.layout.len as u128) << puzzle.fields.exact_bits;
        let heads = match count <= Self::MOST_DENSE || puzzle.fields.exact_bits == 0 {
            true => Heads::Dense(vec![0; count as usize]),
            false => Heads::Sparse(FxHashMap::default()),
        };
        let turn = 2 * puzzle.scale.whole(puzzle.limits.turn_cost)
            + Price::from(puzzle.limits.fewest_turns);
        let turn_price = if compares_prices { turn } else { 0 };
        let room = Self::MOST.max(2 * puzzle.layout.cells());
        Self {
            puzzle,
            budget,
            compares_prices,
            turn_price,
            heads,
            entries: vec![Entry::default()],
            room,
        }
    }

    /// The key of a state's list, and the entry for an arrival at it.
    #[inline]
    fn split(&self, state: &State, price: Price) -> (State, Entry) {
        let rest = state.memory & u64::MAX << self.puzzle.fields.exact_bits;
        let price = if self.compares_prices { price } else { 0 };
        (State { memory: state.memory ^ rest, ..*state }, Entry { price, rest, next: 0 })
    }
}

#[inline]
fn dense_index(puzzle: &Puzzle, key: State) -> usize {
    (key.slot as usize) << puzzle.fields.exact_bits | key.memory as usize
}

#[inline]
fn dominates(puzzle: &Puzzle, turn_price: Price, one: Entry, other: Entry) -> bool {
    let mut masks = puzzle.counters.iter().map(|counter| counter.spent.mask);
    let turn =
        if (one.rest ^ other.rest) & puzzle.fields.heading.mask == 0 { 0 } else { turn_price };
    one.price + turn <= { other.price } && masks.all(|mask| one.rest & mask <= other.rest & mask)
}

impl CostTable<State, Price> for Arrivals<'_> {
    #[inline]
    fn improve(&mut self, state: &State, price: Price) -> bool {
        let ((key, new), puzzle) = (self.split(state, price), self.puzzle);
        let head = match &mut self.heads {
            Heads::Dense(heads) => &mut heads[dense_index(puzzle, key)],
            Heads::Sparse(heads) => {
                self.budget.spend(3);
                heads.entry(key).or_default()
            }
        };
        let (mut previous, mut index) = (0, *head);
        while index != 0 {
            let old = self.entries[index as usize];
            if dominates(puzzle, self.turn_price, old, new) {
                return false;
            }
            match (dominates(puzzle, self.turn_price, new, old), previous) {
                (true, 0) => *head = old.next,
                (true, _) => self.entries[previous as usize].next = old.next,
                (false, _) => previous = index,
            }
            index = old.next;
            self.budget.spend(2);
        }
        self.entries.push(Entry { next: *head, ..new });
        *head = self.entries.len() as u32 - 1;
        if self.entries.len() as u64 > self.room {
            self.budget.spend(u64::MAX);
        }
        true
    }

    fn enter(&mut self, state: &State, price: Price) -> bool {
        self.improve(state, price)
    }

    #[inline]
    fn is_beaten(&self, state: &State, price: Price) -> bool {
        let (key, wanted) = self.split(state, price);
        let mut index = match &self.heads {
            Heads::Dense(heads) => heads[dense_index(self.puzzle, key)],
            Heads::Sparse(heads) => heads[&key],
        };
        while index != 0 {
            let entry = self.entries[index as usize];
            if (entry.price, entry.rest) == (wanted.price, wanted.rest) {
                return false;
            }
            index = entry.next;
            self.budget.spend(2);
        }
        true
    }

    #[inline]
    fn is_full(&self) -> bool {
        self.budget.left() == 0
    }
}
