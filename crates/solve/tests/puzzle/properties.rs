//! Random combinations of rules, against the naive search.

use std::{collections::HashMap, ops::ControlFlow};

use mazeway_grid::{Cost, Moves, Path, Point, Search};
use mazeway_solve::Attempt;
use mazeway_testkit::Dice;

use crate::{
    Case,
    naive::{Naive, TOLERANCE, Walk},
    random,
};

/// Runs a test on seeded cases, and shows the case that fails it.
fn for_cases(count: usize, make: fn(&mut Dice) -> Case, mut test: impl FnMut(&Case, &mut Dice)) {
    struct Witness<'a>(usize, &'a Case);

    impl Drop for Witness<'_> {
        fn drop(&mut self) {
            if std::thread::panicking() {
                eprintln!("seed {}: {:?}", self.0, self.1);
            }
        }
    }

    for seed in 0..count {
        let dice = &mut Dice::new(seed);
        let case = make(dice);
        let _witness = Witness(seed, &case);
        test(&case, dice);
    }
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
        walks.retain(|walk| walk.cells == cells[..length]);
    }
    cheapest(walks.iter().filter(|walk| naive.is_done(walk))).cloned()
}

/// Says whether there is a path. It skips a case in which the naive search needs too many walks.
fn compare_searches(case: &Case, most_walks: usize, dice: &mut Dice) -> bool {
    let (puzzle, naive, maze) = (case.puzzle(), Naive::new(case), &case.maze);
    let (starts, goals) = (&maze.starts, &maze.goals);
    let Some(walks) = naive.explore(most_walks) else { return false };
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
    best.is_some()
}

#[test]
fn searches_and_checks_agree_with_the_naive_search() {
    let mut solved = 0;
    for_cases(4000, random::case, |case, dice| {
        solved += u32::from(compare_searches(case, 500, dice))
    });
    assert!(solved > 1000, "only {solved} cases have a path");
}

#[test]
fn the_search_between_keys_agrees_with_the_naive_search() {
    let mut solved = 0;
    for_cases(200, random::many_keys, |case, dice| {
        solved += u32::from(compare_searches(case, 2500, dice))
    });
    assert!(solved > 40, "only {solved} cases have a path");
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

#[test]
fn counts_and_lists_agree_with_the_naive_search() {
    let mut several = 0;
    for_cases(1500, random::case, |case, _| {
        let (puzzle, starts, goals) = (case.puzzle(), &case.maze.starts, &case.maze.goals);
        let mut simple = case.clone();
        simple.rules.simple = true;
        if let Some(walks) = all_walks(&Naive::new(&simple), f64::INFINITY) {
            let mut listed: Vec<Vec<_>> = Vec::new();
            let _ = puzzle.all_paths(starts, goals, |path| {
                listed.push(path.cells().collect());
                ControlFlow::<()>::Continue(())
            });
            assert_eq!(puzzle.count_paths(starts, goals, None).unwrap(), walks.len().into());
            assert_eq!(
                puzzle.count_paths(starts, goals, Some(3)).unwrap(),
                (walks.len() % 3).into()
            );
            several += u32::from(walks.len() > 1);
            assert_eq!(listed, Vec::from_iter(walks.into_iter().map(|walk| walk.cells)));
        }
        if let Some(walks) = case.cost().and_then(|cost| all_walks(&Naive::new(case), cost)) {
            let best = cheapest(&walks).unwrap();
            let count = walks.iter().filter(|walk| !best.beats(walk)).count();
            assert_eq!(puzzle.count_shortest(starts, goals, None).unwrap(), count.into());
        }
    });
    assert!(several > 100, "only {several} cases have several paths");
}

#[test]
fn regions_and_diameters_agree_with_distances() {
    let mut symmetric = 0;
    for_cases(1000, random::case, |case, _| {
        let puzzle = case.puzzle();
        let (regions, mut farthest) = (puzzle.regions().unwrap(), None);
        let cells = Vec::from_iter(
            (0..case.maze.height())
                .flat_map(|y| (0..case.maze.width()).map(move |x| Point::new(x, y))),
        );
        for &from in &cells {
            let distances = puzzle.distances(&[from]).unwrap();
            farthest =
                farthest.into_iter().chain(distances.farthest().map(Cost::value)).reduce(f64::max);
            assert_eq!(regions.get(from) == Some(&u32::MAX), !case.maze.is_open(from));
            for &to in cells.iter().filter(|_| puzzle.is_symmetric() && case.maze.is_open(from)) {
                assert_eq!(distances.get(to).is_some(), regions.get(from) == regions.get(to));
            }
        }
        assert_eq!(puzzle.diameter().unwrap().map(Cost::value), farthest);
        symmetric += u32::from(puzzle.is_symmetric());
    });
    assert!(symmetric > 100, "only {symmetric} cases are symmetric");
}
