//! Small mazes under random combinations of rules.

use std::sync::Arc;

use mazeway_grid::{Costs, Frame, Grid, Layer, Moves, Point};

use super::Case;
use crate::Dice;

/// Rules for symbols, each with the symbols to scatter for it.
const CELLS: [(&str, &str); 12] = [
    ("abAB", "{symbols = 'a-b', key = true}, {symbols = 'A-C', door = true}"),
    ("k+", "{symbols = 'k', key = true}, {symbols = '+', door = true, opened_by = 'k'}"),
    ("xz", "{symbols = 'x', cost = 3}, {symbols = 'z', cost = 0}"),
    ("", "{symbols = 'P', portal = 'forced'}"),
    ("", "{symbols = 'Q', portal = 'forced', portal_cost = 2, ice = true}"),
    ("oo", "{symbols = 'o', portal = 'optional'}"),
    ("F", "{symbols = 'F', hazard = true}"),
    ("~~~", "{symbols = '~', ice = true}"),
    ("><", "{symbols = '>', enter = 'R,D,DR'}, {symbols = '<', leave = 'L,U'}"),
    ("HH", "{symbols = 'H', stairs = true}"),
    ("t", "{symbols = 't', spends = 'one'}"),
    ("r", "{symbols = 'r', refills = 'one', value = 1}"),
];
const MOVES: [&str; 14] = [
    "{to = 'straight,levels'}",
    "{to = 'straight,levels'}",
    "{to = 'R,D'}",
    "{to = 'diagonal', cost = 2}",
    "{to = 'knight'}",
    "{to = 'knight', spends = 'one'}",
    "{to = 'straight', length = 'slide'}",
    "{to = 'straight,DR', length = 'slide', per_cell = true, max_length = 3}",
    "{to = 'straight,levels', length = 'any', per_cell = true}",
    "{to = 'U,L,DL', length = 'any', max_length = 2}",
    "{to = 'straight', length = 'value'}",
    "{to = 'R,D,levels', length = 'up-to-value', cost = 0}",
    "{offsets = [[2, 0], [-5, 1], [0, -1, 1]]}",
    "{within = 1, cost = 2}",
];
const OTHERS: [&str; 18] = [
    "wrap = true",
    "count_start = true",
    "heading = 'R'",
    "turn_cost = 2",
    "u_turns = false",
    "min_straight = 2",
    "max_straight = 2",
    "fewest_turns = true",
    "max_rise = 1",
    "max_drop = 0",
    "neighbours = 'different'",
    "max_cost = 5",
    "exact_moves = 4",
    "simple = true",
    "cover = true",
    "counters.two = {max = 1, spent_on = 'walls'}",
    "counters.three = {max = 2, spent_on = 'turns'}",
    "counters.four = {max = 33, spent_on = 'walls'}",
];

/// A maze of a few cells, with rules picked at random.
pub fn case(dice: &mut Dice) -> Case {
    // Few rules reach the fast paths, and many try the combinations.
    let rarity = dice.pick(&[5, 10, 30]);
    let cells: Vec<_> = CELLS.into_iter().filter(|_| dice.below(rarity) == 0).collect();
    let moves: Vec<_> = (0..dice.pick(&[0, 0, 1, 2])).map(|_| dice.pick(&MOVES)).collect();
    let others: Vec<_> = OTHERS.into_iter().filter(|_| dice.below(rarity + 4) == 0).collect();
    let listed: Vec<_> = cells.iter().map(|it| it.1).collect();
    let mut text = format!(
        "moves = [{}]\ncells = [{}]\n{}\n",
        moves.join(","),
        listed.join(","),
        others.join("\n")
    );
    if text.contains("'one'") || dice.below(rarity) == 0 {
        let cause = dice.pick(&["", ", spent_on = 'moves'", ", spent_on = 'walls'"]);
        text += &format!("counters.one = {{max = {}{cause}}}\n", dice.below(5));
    }
    if text.contains("key = true") && dice.below(2) == 0 {
        text += "all_keys = true\n";
    }
    let is_exhaustive = text.contains("simple") || text.contains("cover");
    let (mut width, mut height, mut levels) =
        (1 + dice.below(6), 1 + dice.below(5), dice.pick(&[1, 1, 2, 3]));
    if is_exhaustive {
        (width, levels) = (width.min(3), levels.min(2));
        height = height.min(3 / levels);
    }
    let symbols = "....##12".to_owned() + &cells.iter().map(|it| it.0).collect::<String>();
    let count = width * height * levels;
    let mut grid: Vec<_> = (0..count).map(|_| dice.pick(symbols.as_bytes())).collect();
    for portal in
        [b'P', b'Q'].into_iter().filter(|&it| text.contains(&format!("'{}'", char::from(it))))
    {
        let twins = [dice.below(count) as usize, dice.below(count) as usize];
        if twins[0] != twins[1] && twins.iter().all(|&at| grid[at] != b'P') {
            twins.into_iter().for_each(|at| grid[at] = portal);
        }
    }
    let rows: Vec<_> = grid.chunks(width as usize).map(String::from_utf8_lossy).collect();
    let mut case = Case { levels, base: dice.rules(), ..Case::new(&rows.join("/"), &text) };
    let height = height * levels;
    let mut ends = || {
        (0..dice.pick(&[1, 1, 2]))
            .map(|_| Point::new(dice.below(width), dice.below(height)))
            .collect()
    };
    (case.maze.starts, case.maze.goals) = (ends(), ends());
    match dice.below(16) {
        0 => case.base.moves = Moves::Octile,
        1 => {
            let costs = Layer::from_fn(width, height, |_| dice.below(4) as u8);
            case.maze.costs = Some(Arc::new(Costs::Byte(costs)));
        }
        2 => {
            let costs = Layer::from_fn(width, height, |_| f64::from(dice.below(9)) / 4.0);
            case.maze.costs = Some(Arc::new(Costs::Real(costs)));
        }
        3 => {
            let cells = case.maze.grid.clone();
            case.maze.frame = Frame::Walls;
            case.maze.grid =
                Grid::from_fn(2 * width + 1, 2 * height + 1, |at| match at.x % 2 + at.y % 2 {
                    2 => cells.is_open(Point::new(at.x / 2, at.y / 2)),
                    odd => odd == 1 && dice.below(4) > 0,
                });
        }
        _ => {}
    }
    case
}

/// A maze with enough keys and doors for the search between keys.
pub fn many_keys(dice: &mut Dice) -> Case {
    let (width, height) = (4 + dice.below(5), 3 + dice.below(3));
    let floor = dice.pick(&[&b"...#"[..], b"......##x>", b".......##o"]);
    let mut grid: Vec<_> = (0..width * height).map(|_| dice.pick(floor)).collect();
    let doors = dice.pick(&["AB", "ABCDEFG", "AABBCCDDEEFFGGH"]);
    for symbol in doors.bytes().chain(*b"$$abcdefgga@@") {
        grid[dice.below(width * height) as usize] = symbol;
    }
    let rows: Vec<_> = grid.chunks(width as usize).map(String::from_utf8_lossy).collect();
    let rules = format!(
        "cells = [{{symbols = 'a-g', key = true}}, {{symbols = 'A-H', door = true}}, {}, {}, {}]\n\
         all_keys = {}\n{}",
        CELLS[2].1,
        CELLS[5].1,
        CELLS[8].1,
        dice.below(4) > 0,
        dice.pick(&["", "", "wrap = true", "count_start = true", "max_cost = 20"])
    );
    Case::new(&rows.join("/"), &rules)
}
