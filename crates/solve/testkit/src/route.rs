//! Checks of the router against the textbook Dijkstra.

use mazeway_grid::{Maze, Moves, Path, Point, Rules};
use mazeway_solve::{
    route::{Limits, Router, cheapest_path},
    weighted_testing::Origin,
};

use crate::{
    Dice,
    weighted::{agree, reference_distances},
};

/// Checks this many queries under random rules, with any kind of index. With `has_edits`, cells are
/// opened and walled up between them. Tells `count` the question and the index of each answer.
///
/// # Panics
/// If an answer is wrong.
pub fn check_routes(
    mut maze: Maze,
    queries: u64,
    has_edits: bool,
    dice: &mut Dice,
    mut count: impl FnMut(&'static str, &'static str),
) {
    let rules = &Rules { moves: dice.pick(&Moves::ALL), ..dice.rules() };
    let (mut router, openness) = (Router::new(&maze, rules), dice.pick(&[1, 5, 9]));
    let (mut searchers, mut from_start) = (vec![router.searcher()], None);
    let question = match (maze.costs.is_some(), has_edits) {
        (false, false) => "route",
        (false, true) => "route with edits",
        (true, false) => "route with costs",
        (true, true) => "route with costs and edits",
    };
    for query in 0..queries {
        for _ in 0..if has_edits { dice.pick(&[0, 0, 1, 1, 12]) } else { 0 } {
            let (cell, open) = (dice.cell(&maze), dice.below(10) < openness);
            maze.grid.set_open(maze.frame.to_grid(cell), open);
            router.set_open(cell, open, &mut searchers);
            from_start = None;
        }
        if if has_edits { dice.below(100) == 0 } else { query == queries / 4 } {
            router.prepare_within(dice.limits(&maze));
            searchers = vec![router.searcher()];
        }
        if from_start.is_none() || dice.below(16) == 0 {
            maze.starts = vec![dice.open_cell(&maze)];
            from_start = Some(reference_distances(&maze, rules, Origin::Starts));
        }
        maze.goals = vec![dice.open_cell(&maze)];
        let (start, goal, case) = (maze.starts[0], maze.goals[0], (&maze, rules));
        let expected = from_start.as_ref().and_then(|distances| distances.get(goal));
        let check = |path: Option<Path>| {
            let cost = path.as_ref().map(|path| maze.cost_of(path, rules.moves));
            assert!(agree(cost, expected), "{cost:?}, not {expected:?}, in {case:?}");
            let Some(path) = path else { return };
            let end = path.moves().try_fold(start, |at, direction| maze.step(at, direction, rules));
            assert_eq!((path.start(), end), (start, Some(goal)), "{case:?}");
        };
        let cost = searchers[0].exact_cost(start, goal);
        assert!(agree(cost, expected), "{cost:?}, not {expected:?}, in {case:?}");
        let route = searchers[0].route(start, goal);
        assert_eq!(route.as_ref().map(|route| route.exact_cost()), cost, "{case:?}");
        check(route.map(|route| route.to_path()));
        count(question, router.preparation().name());
        if maze.costs.is_none() && dice.below(8) == 0 {
            check(cheapest_path(&maze, rules));
            count("single jump point search", "");
        }
    }
}

impl Dice {
    fn cell(&mut self, maze: &Maze) -> Point {
        Point::new(self.below(maze.width()), self.below(maze.height()))
    }

    /// A cell that is usually open.
    fn open_cell(&mut self, maze: &Maze) -> Point {
        let tries = [(); 4].map(|()| self.cell(maze));
        tries.into_iter().find(|&cell| maze.is_open(cell)).unwrap_or(tries[0])
    }

    /// Limits that lead to each kind of index, or that are reached while it is being built.
    fn limits(&mut self, maze: &Maze) -> Limits {
        let full = Limits::default();
        let work = self.below(1000 * maze.grid.open_count() as u32 + 1).into();
        let (landmarks, hierarchy) =
            (Limits { edges: 0, ..full }, Limits { label_entries: 0, ..full });
        self.pick(&[Limits { work, ..full }, landmarks, hierarchy, full])
    }
}
