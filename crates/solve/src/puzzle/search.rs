//! A puzzle as a state space for the textbook searches.

use std::cell::RefCell;

use mazeway_grid::{Event, Move, Path, Point, Search, raw::Bits};
use rustc_hash::FxHashMap;

use super::{
    Puzzle, Result,
    fixed_cost::FixedCost,
    state::State,
    step::{Broken, Listener, Step},
    table::{Arrivals, WorkBudget},
};
use crate::textbook::{Solution, Space, search_with_costs};

/// One question about a puzzle: its ends, and the work that it may take.
pub(super) struct Query<'a> {
    pub(super) puzzle: &'a Puzzle,
    pub(super) starts: Vec<Step>,
    /// A bit for each slot.
    pub(super) goals: Bits,
    /// The slot of the goal, if there is just one.
    pub(super) only_goal: Option<u32>,
    pub(super) budget: WorkBudget,
}

/// Rules that a search leaves out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Relaxation {
    /// The keys that are held from the start, a bit for each.
    pub(super) held: u64,
    /// Whether what is spent is forgotten after each move.
    pub(super) lifts_counters: bool,
}

impl Relaxation {
    pub(super) const NONE: Self = Self { held: 0, lifts_counters: false };
}

/// The states of a query.
pub(super) struct StateSpace<'a> {
    pub(super) query: &'a Query<'a>,
    relaxed: Relaxation,
    search: Search,
    /// For each optional portal and memory, the cheapest jump so far and the exit that it left. That
    /// jump reached every other exit, so a later one need only try that one.
    hubs: RefCell<Hubs<'a>>,
}

type Hubs<'a> = FxHashMap<(usize, u64), (FixedCost, &'a [u32])>;

/// Passes on the legal moves, and counts the work of trying them all.
struct Metered<F> {
    visit: F,
    work: u64,
}

impl<F: FnMut(Step)> Listener<'_> for Metered<F> {
    #[inline]
    fn enters(&mut self, _: u32) {
        self.work += 1;
    }

    #[inline(always)]
    fn ends(&mut self, step: Step) {
        (self.visit)(step);
    }

    #[inline]
    fn fails(&mut self, _: Option<u32>, _: Option<mazeway_grid::Direction>, _: Broken<'_>) {
        self.work += 1;
    }
}

impl<'a> Query<'a> {
    pub(super) fn new(puzzle: &'a Puzzle, starts: &[Point], goals: &[Point]) -> Self {
        let slot = |&cell: &Point| puzzle.layout.slot(cell);
        let mut goal_bits = Bits::filled(puzzle.layout.len, false);
        goals.iter().filter_map(slot).for_each(|goal| goal_bits.set(goal as usize, true));
        let mut seen = Bits::filled(puzzle.layout.len, false);
        let starts = starts.iter().filter_map(slot).filter(|&start| {
            let is_new = !seen.get(start as usize);
            seen.set(start as usize, true);
            is_new
        });
        let starts = starts.filter_map(|start| puzzle.start(start)).collect();
        let only_goal = if let [goal] = goals { slot(goal) } else { None };
        Self { puzzle, starts, goals: goal_bits, only_goal, budget: WorkBudget::new(puzzle) }
    }

    #[inline]
    pub(super) fn is_goal(&self, state: State) -> bool {
        self.goals.get(state.slot as usize) && self.puzzle.unfinished(state.memory).is_none()
    }

    /// Hands `visit` each legal move from a state, with jumps only to these exits of its portal.
    #[inline]
    pub(super) fn moves(
        &self,
        from: State,
        cost: FixedCost,
        exits: &[u32],
        visit: impl FnMut(Step),
    ) {
        let mut out = Metered { visit, work: 1 };
        self.puzzle.try_actions(from, cost, &mut out);
        self.puzzle.try_portals(from, cost, exits, &mut out);
        self.budget.spend(out.work);
    }
}

impl<'a> StateSpace<'a> {
    pub(super) fn new(query: &'a Query<'a>, search: Search, relaxed: Relaxation) -> Self {
        Self { query, relaxed, search, hubs: RefCell::default() }
    }

    /// Runs the textbook search.
    pub(super) fn solve(
        &self,
        mut observe: impl FnMut(Event<(State, FixedCost)>),
    ) -> Result<Option<Solution<State, FixedCost>>> {
        let table: &mut Arrivals =
            &mut Arrivals::new(self.query.puzzle, &self.query.budget, self.compares_costs());
        let search = match self.search {
            Search::Cheapest if self.query.puzzle.has_unit_costs() => Search::Bfs,
            search => search,
        };
        let solution = search_with_costs(search, self, table, |event, cost| {
            observe(event.map(|&state| (state, cost)))
        });
        solution.map_or_else(|| self.query.budget.check().map(|()| None), |it| Ok(Some(it)))
    }

    /// The cheapest moves that join the states of a solution, after its start.
    pub(super) fn steps(&self, states: &[State]) -> Vec<Step> {
        let puzzle = self.query.puzzle;
        let mut last = Step::at(states[0], self.start_cost(&states[0]));
        let mut steps = vec![last];
        for &next in &states[1..] {
            let mut best: Option<Step> = None;
            let exit = only(puzzle.portal_exits(last.state.slot), next.slot);
            self.query.moves(last.state, last.cost, exit, |step| {
                let fits = self.relax(step.state) == next;
                if fits && best.is_none_or(|best| step.cost < best.cost) {
                    best = Some(Step { state: next, ..step });
                }
            });
            last = best.expect("a move joins the states of a solution");
            steps.push(last);
        }
        steps
    }

    /// Whether a cheaper way to a state is worth following, even if it is found later.
    fn compares_costs(&self) -> bool {
        matches!(self.search, Search::Cheapest | Search::Dijkstra) || self.query.puzzle.is_timed()
    }

    #[inline]
    fn relax(&self, state: State) -> State {
        let forgotten =
            if self.relaxed.lifts_counters { self.query.puzzle.fields.spent } else { 0 };
        State { memory: state.memory & !forgotten | self.relaxed.held, ..state }
    }

    /// The exits of an optional portal that are worth trying.
    fn new_exits(&self, from: State, cost: FixedCost, exits: &'a [u32]) -> &'a [u32] {
        let cost = if self.compares_costs() { cost } else { 0 };
        let key = (self.query.puzzle.cells.kind(from.slot), from.memory);
        let mut hubs = self.hubs.borrow_mut();
        match hubs.get(&key) {
            Some(&(best, left)) if best <= cost => left,
            _ => {
                hubs.insert(key, (cost, only(exits, from.slot)));
                exits
            }
        }
    }
}

impl Space for StateSpace<'_> {
    type State = State;
    type Cost = FixedCost;

    fn starts(&self) -> impl Iterator<Item = State> {
        self.query.starts.iter().map(|start| self.relax(start.state))
    }

    fn start_cost(&self, start: &State) -> FixedCost {
        self.query.puzzle.start_cost(start.slot)
    }

    #[inline]
    fn successors(&self, &from: &State, cost: FixedCost, mut visit: impl FnMut(State, FixedCost)) {
        let mut exits = self.query.puzzle.portal_exits(from.slot);
        // Depth-first search stacks every legal move, so there memory runs out before time does.
        let is_stacked = self.search == Search::Dfs;
        if !exits.is_empty() && !is_stacked {
            exits = self.new_exits(from, cost, exits);
        }
        self.query.moves(from, cost, exits, |step| {
            self.query.budget.spend(12 * u64::from(is_stacked));
            visit(self.relax(step.state), step.cost - cost);
        });
    }

    #[inline]
    fn is_goal(&self, &state: &State) -> bool {
        self.query.is_goal(state)
    }
}

/// The part of a portal's exits that is this slot, which may be empty.
pub(super) fn only(exits: &[u32], slot: u32) -> &[u32] {
    exits.binary_search(&slot).map_or(&[], |at| &exits[at..=at])
}

impl Step {
    /// The beginning of a path.
    pub(super) fn at(state: State, cost: FixedCost) -> Self {
        Self { state, cost, direction: None, via: None }
    }
}

impl Puzzle {
    /// The path of a start and the moves after it.
    pub(super) fn path_of(&self, steps: &[Step]) -> Path {
        let cell = |slot| self.layout.cell(slot);
        let mut from = cell(steps[0].state.slot);
        let mut path = Path::new(from);
        for step in &steps[1..] {
            let to = cell(step.state.slot);
            path.push_move(from, Move { to, direction: step.direction, via: step.via.map(cell) });
            from = to;
        }
        path.with_cost(self.scale.cost(steps[steps.len() - 1].cost))
    }
}
