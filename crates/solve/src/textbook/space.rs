//! What the searches need to know: the moves of a state space, and which states have been reached.

use std::{
    collections::{HashMap, hash_map::Entry},
    hash::{BuildHasher, Hash},
    ops::Add,
};

/// A graph whose nodes are states, such as a cell together with the keys that are held.
pub trait Space {
    /// A node.
    type State;
    /// The cost of a move or of a path.
    type Cost: Weight;

    /// Where a path may begin, in order of preference.
    fn starts(&self) -> impl Iterator<Item = Self::State>;

    /// What a path costs before its first move.
    fn start_cost(&self, _start: &Self::State) -> Self::Cost {
        Self::Cost::default()
    }

    /// Hands `visit` the target and the cost of each move from a state, in the order to try them.
    fn successors(
        &self,
        state: &Self::State,
        cost_so_far: Self::Cost,
        visit: impl FnMut(Self::State, Self::Cost),
    );

    /// Whether a path may end here.
    fn is_goal(&self, state: &Self::State) -> bool;

    /// A lower bound on the cost from a state to a goal, which guides A*.
    fn heuristic(&self, _state: &Self::State) -> Self::Cost {
        Self::Cost::default()
    }
}

/// A cost that is never negative. Its default is zero.
pub trait Weight: Copy + Default + PartialOrd + Add<Output = Self> {
    /// More than any path costs.
    const INFINITE: Self;

    /// A whole number that orders costs as they order themselves.
    fn rank(self) -> u64;

    /// What orders costs of equal rank, for a type of more than 64 bits.
    fn fine_rank(self) -> impl Ord + Copy {}
}

/// The least cost at which each state has been reached.
pub trait CostTable<State, Cost> {
    /// Records an arrival, and says whether it is worth following: whether it is the best so far.
    fn improve(&mut self, state: &State, cost: Cost) -> bool;

    /// The same for depth-first search, which enters each state once, whatever it costs. A table
    /// for rules with deadlines can let a cheaper arrival enter again.
    fn enter(&mut self, state: &State, _cost: Cost) -> bool
    where
        Cost: Default,
    {
        self.improve(state, Cost::default())
    }

    /// Whether a recorded arrival has since been beaten.
    fn is_beaten(&self, _state: &State, _cost: Cost) -> bool {
        false
    }

    /// Whether the table has reached a limit, so that the search must give up.
    fn is_full(&self) -> bool {
        false
    }
}

/// A table with a slot for every state, whose index a function gives.
#[derive(Clone, Debug)]
pub struct DenseTable<Cost, Index> {
    /// The cost of each state, or [`Weight::INFINITE`] if it has not been reached.
    pub costs: Vec<Cost>,
    index: Index,
}

/// A table that ignores costs, made from a function that marks a state and says whether it was new.
/// It suits any search in which the first arrival at a state is the best.
#[derive(Clone, Debug)]
pub struct Marker<Mark>(pub Mark);

impl Weight for u32 {
    const INFINITE: Self = Self::MAX;

    fn rank(self) -> u64 {
        self.into()
    }
}

impl Weight for u64 {
    const INFINITE: Self = Self::MAX;

    fn rank(self) -> u64 {
        self
    }
}

impl Weight for u128 {
    const INFINITE: Self = Self::MAX;

    fn rank(self) -> u64 {
        (self >> 64) as u64
    }

    fn fine_rank(self) -> impl Ord + Copy {
        self as u64
    }
}

impl Weight for f64 {
    const INFINITE: Self = Self::INFINITY;

    fn rank(self) -> u64 {
        self.to_bits()
    }
}

impl<Cost: Weight, Index> DenseTable<Cost, Index> {
    /// A table of `count` states that have not been reached.
    pub fn new<State>(count: usize, index: Index) -> Self
    where
        Index: Fn(&State) -> usize,
    {
        Self { costs: vec![Cost::INFINITE; count], index }
    }
}

impl<State, Cost: Weight, Index: Fn(&State) -> usize> CostTable<State, Cost>
    for DenseTable<Cost, Index>
{
    #[inline]
    fn improve(&mut self, state: &State, cost: Cost) -> bool {
        let best = &mut self.costs[(self.index)(state)];
        (cost < *best).then(|| *best = cost).is_some()
    }

    #[inline]
    fn is_beaten(&self, state: &State, cost: Cost) -> bool {
        self.costs[(self.index)(state)] < cost
    }
}

impl<State: Clone + Eq + Hash, Cost: Weight, S: BuildHasher> CostTable<State, Cost>
    for HashMap<State, Cost, S>
{
    fn improve(&mut self, state: &State, cost: Cost) -> bool {
        match self.entry(state.clone()) {
            Entry::Occupied(best) if *best.get() <= cost => return false,
            entry => entry.insert_entry(cost),
        };
        true
    }

    fn is_beaten(&self, state: &State, cost: Cost) -> bool {
        self[state] < cost
    }
}

impl<State, Cost, Mark: FnMut(&State) -> bool> CostTable<State, Cost> for Marker<Mark> {
    #[inline]
    fn improve(&mut self, state: &State, _: Cost) -> bool {
        self.0(state)
    }
}
