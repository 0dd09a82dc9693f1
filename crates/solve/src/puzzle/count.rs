//! Exact counts of paths under puzzle rules.

use std::ops::ControlFlow;

use mazeway_grid::{InputError, Point, Search};
use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::{
    Puzzle, Result,
    backtrack::Backtracker,
    price::Price,
    search::{Query, Relaxation, StateSpace},
    state::State,
    step::Step,
    table::Arrivals,
    too_large,
};
use crate::textbook::{CostTable, dijkstra};

impl Puzzle {
    /// The number of paths that [`Puzzle::all_paths`] lists, or its remainder by a modulus.
    ///
    /// If the moves cannot lead back to a cell, as with right and down, the time is linear in the number
    /// of states. Otherwise every path is tried.
    pub fn count_paths(
        &self,
        starts: &[Point],
        goals: &[Point],
        modulus: Option<u64>,
    ) -> Result<BigUint> {
        let query = Query::new(self, starts, goals);
        if self.moves_never_return() && !self.limits.cover {
            let is_timed = self.is_timed();
            let key = |step: &Step| Some(if is_timed { step.price } else { 0 });
            if let Some(count) = query.count_acyclic(key, modulus)? {
                return Ok(count);
            }
        }
        query.count_simple(Price::MAX, modulus)
    }

    /// The number of cheapest paths, or its remainder by a modulus. They may enter a cell again with
    /// other keys, counters or heading, unless the rules forbid that.
    pub fn count_shortest(
        &self,
        starts: &[Point],
        goals: &[Point],
        modulus: Option<u64>,
    ) -> Result<BigUint> {
        let query = Query::new(self, starts, goals);
        let Some(best) = query.solve(Search::Cheapest, false)? else { return Ok(BigUint::ZERO) };
        let least = best[best.len() - 1].price;
        if self.limits.simple {
            return query.count_simple(least + 1, modulus);
        }
        let mut table = LeastPrices { query: &query, least, prices: FxHashMap::default() };
        let without_goals = Query::new(self, starts, &[]);
        dijkstra(
            &StateSpace::new(&without_goals, Search::Cheapest, Relaxation::NONE),
            &mut table,
            |_| {},
        );
        without_goals.budget.check().and(query.budget.check())?;
        let key = |step: &Step| (table.prices.get(&step.state) == Some(&step.price)).then_some(0);
        match query.count_acyclic(key, modulus)? {
            Some(count) => Ok(count),
            None if self.is_stateless() && !self.has_long_moves() => {
                query.count_simple(least + 1, modulus)
            }
            None => Err(InputError::new("the cheapest paths have no number: a loop costs nothing")),
        }
    }

    /// Whether the cells can be ordered so that every move goes forwards.
    fn moves_never_return(&self) -> bool {
        let orders = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
        let goes_forwards = |axes: [usize; 3], flips: usize| {
            self.actions.iter().all(|action| {
                let sign = |axis: usize| if flips >> axis & 1 == 0 { 1 } else { -1 };
                axes.map(|axis| action.hop.offset[axis] * sign(axis)) > [0; 3]
            })
        };
        !self.layout.wrap
            && !self.cells.any(|it| it.portal.is_some())
            && orders.into_iter().any(|axes| (0..8).any(|flips| goes_forwards(axes, flips)))
    }
}

/// The least price of each state that costs no more than the cheapest path. Nothing is dominated,
/// since a path that spends more of a counter is still a path.
struct LeastPrices<'a> {
    query: &'a Query<'a>,
    least: Price,
    prices: FxHashMap<State, Price>,
}

impl CostTable<State, Price> for LeastPrices<'_> {
    fn improve(&mut self, state: &State, price: Price) -> bool {
        let is_better = price <= self.least && self.prices.improve(state, price);
        self.query.budget.spend(if is_better { 32 } else { 2 });
        is_better
    }

    fn is_beaten(&self, state: &State, price: Price) -> bool {
        self.prices.is_beaten(state, price)
    }

    fn is_full(&self) -> bool {
        self.query.budget.left() == 0
    }
}

impl Query<'_> {
    /// Counts the simple paths whose price is below a limit, one by one.
    fn count_simple(&self, price_limit: Price, modulus: Option<u64>) -> Result<BigUint> {
        let (mut backtracker, mut count) = (Backtracker::new(self), 0_u64);
        backtracker.price_limit = price_limit;
        let _ = backtracker.run(
            |_| {},
            |_, _| {
                count += 1;
                ControlFlow::<()>::Continue(())
            },
        )?;
        Ok(reduce(count.into(), modulus))
    }

    /// Counts paths by dynamic programming, unless they can loop.
    ///
    /// Only the moves that have a `key` are followed. Those with the same state and key must have the
    /// same ways to go on.
    fn count_acyclic(
        &self,
        key: impl Fn(&Step) -> Option<Price>,
        modulus: Option<u64>,
    ) -> Result<Option<BigUint>> {
        // The paths from each state to a goal. A state on the current path has no count yet.
        let mut counts = FxHashMap::<(State, Price), Option<BigUint>>::default();
        let mut untried = self.starts.clone();
        // Each state of the current path, the size of `untried` before its moves, and its caller's sum.
        let mut path: Vec<((State, Price), usize, BigUint)> = Vec::new();
        let (mut sum, mut bits) = (BigUint::ZERO, 0);
        loop {
            if let Some((node, _, outer)) = path.pop_if(|frame| frame.1 == untried.len()) {
                let count = reduce(sum, modulus);
                sum = outer + &count;
                bits += count.bits();
                counts.insert(node, Some(count));
                continue;
            }
            let Some(step) = untried.pop() else { return Ok(Some(reduce(sum, modulus))) };
            let Some(node) = key(&step).map(|key| (step.state, key)) else { continue };
            match counts.get(&node) {
                Some(Some(count)) => sum += count,
                Some(None) => return Ok(None),
                None if self.is_goal(step.state) => sum += 1_u32,
                None => {
                    counts.insert(node, None);
                    path.push((node, untried.len(), std::mem::take(&mut sum)));
                    let exits = self.puzzle.portal_exits(step.state.slot);
                    self.moves(step.state, step.price, exits, |step| untried.push(step));
                }
            }
            self.budget.spend(2);
            self.budget.check()?;
            if (counts.len() + untried.len()) as u64 + bits / 512 > Arrivals::MOST {
                return Err(too_large("the counts of its states would not fit in memory"));
            }
        }
    }
}

fn reduce(count: BigUint, modulus: Option<u64>) -> BigUint {
    match modulus {
        Some(modulus @ 1..) => count % modulus,
        _ => count,
    }
}
