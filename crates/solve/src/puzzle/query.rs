//! Finds a path, by the quickest method that the rules allow.

use mazeway_grid::{Cost, Path, Point, Search};

use super::{
    Puzzle, Result,
    search::{Query, StateSpace},
    step::Step,
};

impl Puzzle {
    /// A path from a start to a goal, which carries its cost.
    ///
    /// `Cheapest` gives a cheapest path, `Bfs` one of the fewest moves, and `Dfs` the first that the
    /// recursive search finds. Where every move costs 1, the first two give the path that a first-in
    /// first-out search finds.
    pub fn path(&self, starts: &[Point], goals: &[Point], search: Search) -> Result<Option<Path>> {
        let Some(steps) = Query::new(self, starts, goals).solve(search)? else { return Ok(None) };
        self.scale.exact_cost(steps[steps.len() - 1].price)?;
        Ok(Some(self.path_of(&steps)))
    }

    /// The cost of a cheapest path. It can be quicker than finding the path.
    pub fn cost(&self, starts: &[Point], goals: &[Point]) -> Result<Option<Cost>> {
        let steps = Query::new(self, starts, goals).solve(Search::Cheapest)?;
        steps.map(|steps| self.scale.exact_cost(steps[steps.len() - 1].price)).transpose()
    }
}

impl Query<'_> {
    /// A counter above this is seldom used up, but would multiply the states.
    const LARGE_COUNTER: u64 = 32;

    /// The start of a path and its moves.
    ///
    /// The best path under fewer rules is the best under all of them, if it keeps them. So the rules
    /// that make a search slow are left out at first.
    pub(super) fn solve(&self, search: Search) -> Result<Option<Vec<Step>>> {
        let (puzzle, limits) = (self.puzzle, &self.puzzle.limits);
        let is_exhaustive = limits.exact_moves.is_some() || search == Search::Dfs;
        if limits.cover || limits.simple && is_exhaustive {
            return self.best_simple_path(search, |_| {});
        }
        let is_large = puzzle.counters.iter().any(|counter| counter.max > Self::LARGE_COUNTER);
        if is_large && puzzle.fields.spent != 0 && search != Search::Dfs {
            let space = StateSpace::new(self, search).without_counters();
            let Some(solution) = space.solve(|_| {})? else { return Ok(None) };
            if let Some(steps) = self.confirm(&space.steps(&solution.states)) {
                return Ok(Some(steps));
            }
        }
        let space = StateSpace::new(self, search);
        let Some(solution) = space.solve(|_| {})? else { return Ok(None) };
        let steps = space.steps(&solution.states);
        if !limits.simple {
            return Ok(Some(steps));
        }
        self.confirm(&steps)
            .map_or_else(|| self.best_simple_path(search, |_| {}), |steps| Ok(Some(steps)))
    }
}
