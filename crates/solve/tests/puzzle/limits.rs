//! Puzzles with vast state spaces are either solved by a short cut or refused.

use crate::Case;

/// An open square from `@` at the top left to `$` at the bottom right, with `symbol` in other cells.
fn square(side: usize, symbol: impl Fn(usize) -> char, rules: &str) -> Case {
    let mut cells: Vec<_> = (0..side * side).map(symbol).collect();
    (cells[0], cells[side * side - 1]) = ('@', '$');
    Case::new(&cells.chunks(side).map(String::from_iter).collect::<Vec<_>>().join("/"), rules)
}

#[test]
fn a_huge_counter_takes_no_room() {
    let case = square(300, |_| '#', "counters.k = {max = '$huge', spent_on = 'walls'}");
    assert_eq!(case.cost(), Some(598.0));
}

#[test]
fn many_keys_need_not_multiply_the_states() {
    // Key n lies on the diagonal, in row 3n + 3.
    let key = |at: usize| {
        at.is_multiple_of(246).then(|| (b'a'..=b'z').nth((at / 246).checked_sub(1)?)).flatten()
    };
    let rules = "all_keys = true\ncells = [{symbols = 'a-z', key = true}]";
    assert_eq!(square(81, |at| key(at).map_or('.', char::from), rules).cost(), Some(160.0));
}

#[test]
fn a_portal_with_many_cells_is_left_once() {
    let case = square(400, |_| 'o', "cells = [{symbols = 'o', portal = 'optional'}]");
    assert_eq!(case.cost(), Some(3.0));
    assert!(case.puzzle().distances(&case.maze.starts).is_ok());
}

#[test]
fn parity_rules_out_an_exact_length_at_once() {
    assert_eq!(square(20, |_| '.', "simple = true\nexact_moves = 101").cost(), None);
    assert_eq!(square(20, |_| '.', "cover = true").cost(), None);
}

#[test]
fn moves_that_never_return_are_counted_in_linear_time() {
    let case = square(101, |_| '.', "moves = [{to = 'R,D'}]");
    let count = case.puzzle().count_paths(&case.maze.starts, &case.maze.goals, None).unwrap();
    assert_eq!(count.to_string(), "90548514656103281165404177077484163874504589675413336841320");
}

#[test]
fn too_many_states_are_refused() {
    let case = square(50, |_| '.', "exact_moves = '$huge'");
    let error = case.puzzle().cost(&case.maze.starts, &case.maze.goals).unwrap_err();
    assert!(error.message.contains("too large"));
    assert!(square(400, |_| '.', "moves = [{within = '$huge'}]").try_puzzle().is_err());
}
