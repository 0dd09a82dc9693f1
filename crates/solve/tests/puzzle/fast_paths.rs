//! The short cuts that only larger mazes reach, against the textbook search.

use mazeway_grid::{Point, Search};
use mazeway_testkit::Dice;

use crate::Case;

const RULES: [&str; 11] = [
    "moves = [{to = 'knight'}]",
    "moves = [{to = 'straight,levels'}]",
    "moves = [{to = 'R,D,levels'}]",
    "moves = [{offsets = [[3, 1], [-1, 2], [0, -1], [-2, -2], [0, 0, 1]]}]",
    "moves = [{to = 'knight'}]\nmax_cost = 12\ncount_start = true",
    "moves = [{to = 'straight', cost = 0}, {within = 2}]",
    "moves = [{to = 'R', cost = 0}, {to = 'knight'}]\ncells = [{symbols = 'o-q', portal = 'optional'}]",
    "cells = [{symbols = 'o-q', portal = 'optional'}, {symbols = 'F', hazard = true}]",
    "cells = [{symbols = 'F', hazard = true}]",
    "moves = [{to = 'knight'}]\ncells = [{symbols = 'F', hazard = true}]",
    "turn_cost = 7\nmax_straight = 20\nexact_moves = 21",
];

#[test]
fn the_path_is_that_of_the_textbook_search() {
    let mut solved = 0;
    for seed in 0..60 * RULES.len() {
        let (dice, rules) = (&mut Dice::new(seed), RULES[seed % RULES.len()]);
        let (width, levels, walls) =
            (46 + dice.below(20), dice.pick(&[1, 1, 2]), dice.pick(&[0, 50, 300]));
        let symbol = |_| match dice.below(1000) {
            0..3 if rules.contains("portal") => dice.pick(&['o', 'p', 'q']),
            3 if rules.contains("hazard") => 'F',
            roll if roll >= 1000 - walls => '#',
            _ => '.',
        };
        let cells: Vec<_> = (0..width * 46 * levels).map(symbol).collect();
        let rows: Vec<_> = cells.chunks(width as usize).map(String::from_iter).collect();
        let puzzle = Case { levels, ..Case::new(&rows.join("/"), rules) }.puzzle();
        let [start, goal] = [(); 2]
            .map(|()| [Point::new(dice.below(24), dice.below(20) + 46 * dice.below(levels))]);
        let path = puzzle.path(&start, &goal, Search::Cheapest).unwrap();
        assert_eq!(
            path,
            puzzle.trace(&start, &goal, Search::Cheapest, |_| {}).unwrap(),
            "seed {seed}"
        );
        solved += u32::from(path.is_some());
    }
    assert!(solved > 250, "only {solved} cases have a path");
}
