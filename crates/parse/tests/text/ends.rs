//! Ends that are not given.

use mazeway_grid::Point;
use mazeway_parse::{Ends, Options, Origin};

use crate::{drawn, naming, parse};

#[test]
fn markers_come_first_then_gaps_then_corners() {
    let cases = [
        (".G.\nS.S", ".G./S.S"),
        ("#.#\n#S#\n###", "#G#/#S#/###"),
        ("#G#\n#..\n###", "#G#/#.S/###"),
        ("###\n#..\n#.#", "###/#.S/#G#"),
        ("#..#\n...#\n####", "#SS#/G..#/####"),
        ("..#\n#..", "S.#/#.G"),
    ];
    for (text, expected) in cases {
        assert_eq!(drawn(text, &Options::default()), expected);
    }
}

#[test]
fn a_setting_replaces_just_its_own_end() {
    let from = Options { from: vec![Point::new(1, 1)], ..Options::default() };
    assert_eq!(drawn("S..\n..G", &from), ".../.SG");
    assert_eq!(drawn("#.#\n#.#\n#.#", &from), "#.#/#S#/#G#");
    assert_eq!(drawn("#.#\n#.#\n###", &from), "#G#/#S#/###");
    assert_eq!(drawn("#..\n...", &from), "#../.SG");
}

#[test]
fn a_closed_maze_of_contest_size_is_for_a_micromouse() {
    let closed = |side: usize| {
        let (posts, cells) =
            (format!("{}+\n", "+-".repeat(side)), format!("{}|\n", "| ".repeat(side)));
        parse(&format!("{}{posts}", [&*posts, &cells].concat().repeat(side)), &Options::default())
            .unwrap()
    };
    let maze = closed(16).maze;
    assert_eq!(maze.starts, [Point::new(0, 15)]);
    assert_eq!(maze.goals, [(7, 7), (8, 7), (7, 8), (8, 8)].map(|(x, y)| Point::new(x, y)));
    assert_eq!(closed(32).reading.goal, Some(Origin::Micromouse));
    assert_eq!(closed(15).reading.goal, Some(Origin::Corner));
}

#[test]
fn ends_that_would_be_a_guess_are_refused() {
    let inverted = "0000000\n0111110\n0100010\n0111010\n0001010\n0111010\n0000000";
    let cases = [
        ("S..\n...", "to="),
        ("G#.\n##.\n...", "from="),
        ("10\n00", "wall=\"0\""),
        ("00\n01", "to="),
        (inverted, "swapped"),
        ("    ┌─┐\n┌───┘ │\n│ ╶─┐ │\n└───┴─┘", "outside the outer wall"),
    ];
    for (text, mention) in cases {
        let error = parse(text, &Options::default()).unwrap_err().to_string();
        assert!(error.contains(mention), "{text:?}: {error}");
    }
    assert!(parse(inverted, &naming(["1", "", "", ""])).is_ok());
    assert!(parse(&inverted.replacen("0001010", "0000010", 1), &Options::default()).is_ok());
}

#[test]
fn the_caller_may_want_corners_or_no_guess_at_all() {
    let with = |ends| Options { ends, ..Options::default() };
    assert_eq!(drawn("10\n01", &with(Ends::Corners)), "S./.G");
    assert!(drawn("30\n04", &with(Ends::Corners)).contains("unknown symbols \"3\""));
    assert_eq!(drawn("00\n03", &with(Ends::Given)), "../.S");
    assert_eq!(drawn("10\n00", &with(Ends::Optional)), "#./..");
    assert_eq!(drawn("00\n00", &with(Ends::Optional)), "S./.G");
}
