//! Random combinations of rules, against the naive search.

use mazeway_grid::{Cost, Point};
use mazeway_testkit::{
    Dice,
    puzzle::{Case, check_counts, check_searches, random},
};

/// Runs a test on seeded cases, and shows the case that fails it.
fn for_cases(count: usize, make: fn(&mut Dice) -> Case, mut test: impl FnMut(&Case, &mut Dice)) {
    for seed in 0..count {
        let dice = &mut Dice::new(seed);
        let case = make(dice);
        let _witness = case.witness();
        test(&case, dice);
    }
}

#[test]
fn searches_and_checks_agree_with_the_naive_search() {
    let mut solved = 0;
    for_cases(4000, random::case, |case, dice| {
        solved += u32::from(check_searches(case, 500, dice) == Some(true))
    });
    assert!(solved > 1000, "only {solved} cases have a path");
}

#[test]
fn the_search_between_keys_agrees_with_the_naive_search() {
    let mut solved = 0;
    for_cases(200, random::many_keys, |case, dice| {
        solved += u32::from(check_searches(case, 2500, dice) == Some(true))
    });
    assert!(solved > 40, "only {solved} cases have a path");
}

#[test]
fn counts_and_lists_agree_with_the_naive_search() {
    let mut several = 0;
    for_cases(1500, random::case, |case, _| {
        several += u32::from(check_counts(case) > Some(1));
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
