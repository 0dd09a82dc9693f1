//! Compares the engine's answers to one puzzle with those of the naive search.

use std::{collections::HashMap, ops::ControlFlow};

use mazeway_grid::{Cost, Moves, Path, Point, Search};
use mazeway_solve::Attempt;

use super::{
    Case,
    naive::{Naive, TOLERANCE, Walk, best_by_state},
};
use crate::Dice;

/// Checks every search, the judging of paths and the distances. Says whether there is a path, or
/// nothing if the naive search needs too many walks.
///
/// # Panics
/// If an answer is wrong.
pub fn check_searches(case: &Case, most_walks: usize, dice: &mut Dice) -> Option<bool> {
    let (puzzle, naive, maze) = (case.puzzle(), Naive::new(case), &case.maze);
    let (starts, goals) = (&maze.starts, &maze.goals);
    let walks = naive.explore(most_walks)?;
    let finished: Vec<_> = walks.iter().filter(|walk| naive.is_done(walk)).collect();
    let best = cheapest(finished.iter().copied());
    assert_cost(puzzle.cost(starts, goals).unwrap(), best);
    let cost = |path: &Path| path.cost(Moves::Four);
    for search in Search::ALL.into_iter().filter(|search| !search.has_heuristic()) {
        let path = puzzle.path(starts, goals, search).unwrap();
        let traced = puzzle.trace(starts, goals, search, |_| {}).unwrap();
        assert_eq!(
            (path.is_some(), traced.is_some()),
            (best.is_some(), best.is_some()),
            "{search}"
        );
        let (Some(path), Some(traced)) = (path, traced) else { continue };
        let mut cells: Vec<_> = path.cells().collect();
        if matches!(search, Search::Cheapest | Search::Dijkstra) {
            assert_cost(Some(cost(&path)), best);
            assert_cost(Some(cost(&traced)), best);
            // Only keys and large counters are left out at first, which may break ties differently.
            if !case.rules.simple
                && !case.rules.cover
                && case.rules.counters.is_empty()
                && case.rules.cells.iter().all(|it| !it.key)
            {
                assert_eq!(path, traced);
            }
            if case.rules.fewest_turns && case.rules.heading.is_none() {
                assert_eq!(Some(path.turns()), best.map(|walk| walk.turns));
            }
        } else if search == Search::Bfs {
            assert_eq!((cells.len(), path.steps()), (finished[0].cells.len(), traced.steps()));
            let is_unit = walks.iter().all(|walk| walk.cost == (walk.cells.len() - 1) as f64);
            if is_unit && !case.rules.fewest_turns && case.rules.named_symbols().len() < 15 {
                assert_eq!(cells, finished[0].cells);
            }
        }
        let states = puzzle.states_along(&path);
        assert_eq!(states.iter().map(|state| state.cell).collect::<Vec<_>>(), cells);
        if path.moves().count() + 1 == cells.len() {
            let checked =
                puzzle.check(starts, goals, Attempt::Moves(&Vec::from_iter(path.moves())));
            assert!(cost(&checked.unwrap()).value() <= cost(&path).value() + TOLERANCE);
        }
        // The path passes the check. Then it is damaged, more and more.
        for damage in (0..4).take_while(|_| path.steps() < 12) {
            let (wanted, checked) =
                (follow(&naive, &cells), puzzle.check(starts, goals, Attempt::Cells(&cells)));
            assert!(damage > 0 || checked.is_ok(), "{checked:?}");
            assert_cost(checked.ok().as_ref().map(cost), wanted.as_ref());
            let at = dice.below(cells.len() as u32) as usize;
            let other = Point::new(dice.below(maze.width() + 1), dice.below(maze.height()));
            match dice.below(3) {
                0 if cells.len() > 1 => drop(cells.remove(at)),
                1 => cells.insert(at, other),
                _ => cells[at] = other,
            }
        }
    }
    let (distances, mut by_cell) = (puzzle.distances(starts).unwrap(), HashMap::<_, Vec<_>>::new());
    walks
        .iter()
        .for_each(|walk| by_cell.entry(walk.cells[walk.cells.len() - 1]).or_default().push(walk));
    for cell in (0..maze.height()).flat_map(|y| (0..maze.width()).map(move |x| Point::new(x, y))) {
        assert_cost(distances.get(cell), cheapest(by_cell.remove(&cell).unwrap_or_default()));
    }
    Some(best.is_some())
}

/// Checks the counts and the list of paths. Returns the number of simple paths, unless there are too
/// many to list.
///
/// # Panics
/// If an answer is wrong.
pub fn check_counts(case: &Case) -> Option<usize> {
    let (puzzle, starts, goals) = (case.puzzle(), &case.maze.starts, &case.maze.goals);
    let mut simple = case.clone();
    simple.rules.simple = true;
    let walks = all_walks(&Naive::new(&simple), f64::INFINITY);
    let paths = walks.as_ref().map(Vec::len);
    if let Some(walks) = walks {
        let mut listed: Vec<Vec<_>> = Vec::new();
        let _ = puzzle.all_paths(starts, goals, |path| {
            listed.push(path.cells().collect());
            ControlFlow::<()>::Continue(())
        });
        assert_eq!(puzzle.count_paths(starts, goals, None).unwrap(), walks.len().into());
        assert_eq!(puzzle.count_paths(starts, goals, Some(3)).unwrap(), (walks.len() % 3).into());
        assert_eq!(listed, Vec::from_iter(walks.into_iter().map(|walk| walk.cells)));
    }
    if let Some(walks) = case.cost().and_then(|cost| all_walks(&Naive::new(case), cost)) {
        let best = cheapest(&walks).unwrap();
        let count = walks.iter().filter(|walk| !best.beats(walk)).count();
        assert_eq!(puzzle.count_shortest(starts, goals, None).unwrap(), count.into());
    }
    paths
}

fn cheapest<'a>(walks: impl IntoIterator<Item = &'a Walk>) -> Option<&'a Walk> {
    walks.into_iter().reduce(|best, walk| if walk.beats(best) { walk } else { best })
}

#[track_caller]
fn assert_cost(given: Option<Cost>, wanted: Option<&Walk>) {
    let (given, wanted) = (given.map(Cost::value), wanted.map(|walk| walk.cost));
    let are_close =
        given.zip(wanted).is_some_and(|(given, wanted)| (given - wanted).abs() < TOLERANCE);
    assert!(are_close || given == wanted, "{given:?} is not {wanted:?}");
}

/// The cheapest finished walk through exactly these cells.
fn follow(naive: &Naive<'_>, cells: &[Point]) -> Option<Walk> {
    let mut walks = naive.starts();
    for length in 1..=cells.len() {
        if length > 1 {
            walks = walks.iter().flat_map(|walk| naive.next(walk)).collect();
        }
        // Many moves may join two cells, so the walks would multiply at each step.
        walks = best_by_state(walks.into_iter().filter(|walk| walk.cells == cells[..length]));
    }
    cheapest(walks.iter().filter(|walk| naive.is_done(walk))).cloned()
}

/// Every walk that ends as soon as it may, in the order of the recursive search, unless there are many.
fn all_walks(naive: &Naive<'_>, max_cost: f64) -> Option<Vec<Walk>> {
    let (mut stack, mut finished) = (Vec::from_iter(naive.starts().into_iter().rev()), Vec::new());
    for _ in 0..500 {
        let Some(walk) = stack.pop() else { return Some(finished) };
        if walk.cost > max_cost + TOLERANCE {
        } else if naive.is_done(&walk) {
            finished.push(walk);
        } else {
            stack.extend(naive.next(&walk).into_iter().rev());
        }
    }
    None
}
