//! The layouts of judges' puzzles: levels, named numbers, lists and boards with no grid.

use mazeway_parse::{Axes, Base, Ends, Framing, Options, Others, Parsed, cases};

use crate::draw;

/// Options from words: fields, and settings such as `wall=#`.
fn options(words: &str) -> Options {
    let mut options = Options { ends: Ends::Given, keep_symbols: true, ..Options::default() };
    for word in words.split(' ') {
        let (key, value) = word.split_once('=').unwrap_or(("field", word));
        let symbols = || value.split(',').map(String::from).collect();
        match key {
            "field" => options.fields.push(value.parse().unwrap()),
            "cases" => options.cases = value.parse::<Framing>().unwrap(),
            "wall" => options.wall = symbols(),
            "open" => options.open = symbols(),
            "start" => options.start_mark = symbols(),
            "goal" => options.goal_mark = symbols(),
            "also" => options.also_open = symbols(),
            "others" => options.others = Some(value.parse::<Others>().unwrap()),
            "axes" => options.axes = value.parse::<Axes>().unwrap(),
            "base" => options.base = value.parse::<Base>().unwrap(),
            "ends" => options.ends = value.parse().unwrap(),
            "rows" => options.rows = value.parse().ok(),
            "cols" => options.cols = value.parse().ok(),
            "many" => options.many_marks = value.parse().ok(),
            "open_start" => options.open_start = true,
            "zero" => {
                (options.costs, _) = (true, options.cost.insert("0".into(), value.parse().unwrap()))
            }
            _ => panic!("{word}"),
        }
    }
    options
}

/// Each case's maze, its costs or its symbols if they say more, and its other fields.
fn read(words: &str, text: &str) -> String {
    let options = options(words);
    let describe = |Parsed { maze, symbols, fields, .. }: Parsed| {
        let mut parts = vec![draw(&maze)];
        if options.costs || options.others.is_some() || !options.also_open.is_empty() {
            let symbols = symbols.unwrap();
            let cells: Vec<_> = maze.grid.points().map(|it| symbols.get(it).unwrap()).collect();
            parts.push(format!("[{}]", cells.join(" ")));
        }
        parts.extend(fields.levels.map(|levels| format!("levels={levels}")));
        parts.extend(fields.numbers.iter().map(|(name, value)| format!("{name}={value}")));
        parts.extend(fields.queries.iter().map(|cell| format!("?{cell}")));
        parts.extend(fields.pairs.iter().map(|(start, goal)| format!("{start}>{goal}")));
        parts.join(" ")
    };
    let cases =
        cases(text.as_bytes(), &options).map(|case| case.map_or_else(|it| it.message, describe));
    cases.collect::<Vec<_>>().join("; ")
}

#[track_caller]
fn check(cases: &[(&str, &str, &str)]) {
    let wrong: Vec<_> = (cases.iter())
        .map(|&(words, text, expected)| (words, read(words, text), expected))
        .filter(|(_, found, expected)| found != expected)
        .collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
#[rustfmt::skip]
fn levels_are_stacked_downwards() {
    check(&[
        ("levels rows cols grid cases=until-zero", "2 1 2\nS.\n\n#E\n\n2 1 2\nS#\n\n#E\n\n0 0 0\n", "S./#G levels=2; S#/#G levels=2"),
        ("levels rows cols $t grid cases=counted ends=corners open_start=", "1\n2 1 2 9\n1 1\n0 0", "S#/.G levels=2 t=9"),
        ("levels size grid start goal", "2 2\n..\n..\n\n..\n.#\n1 2 1\n2 1 2", "../S./.G/.# levels=2"),
        ("levels rows cols grid", "2 1 2\n[[[0,1]],[[0,0]]]", ".#/.. levels=2"),
        ("levels size count queries", "2 2 1\n1 3 1", "a query is outside the 2×4 maze"),
    ]);
}

#[test]
#[rustfmt::skip]
fn numbers_have_names() {
    check(&[
        ("rows cols $t grid cases=until-zero wall=X goal=D", "1 3 5\nSXD\n0 0 0", "S#G t=5"),
        ("rows cols $k grid", "1 3 2\n010", ".#. k=2"),
        ("$k cols rows grid", "1\n2 1\n0 1", ".# k=1"),
        ("rows cols $t grid cases=until-end wall=* start=@ goal=^ also=a,A", "1 4 7\n@Aa^\n\n1 2 3\n@^", "S..G [@ A a ^] t=7; SG [@ ^] t=3"),
        ("rows cols grid $k start goal cases=counted axes=col-row", "1\n1 3\n.*.\n1 1 1 3 1", "S#G k=1"),
        ("grid $k", "grid = [[0,1],[0,0]], k = -3", ".#/.. k=-3"),
        ("$k grid", "Input: k = -3, grid = [[0,1]]", ".# k=-3"),
        ("grid $k", "[[0]] 1.5", "$k needs a whole number, not \"1.5\""),
    ]);
}

#[test]
#[rustfmt::skip]
fn a_board_needs_no_grid() {
    check(&[
        ("size start goal cases=counted base=0", "1\n2\n0 0\n1 1", "S./.G"),
        ("rows cols start", "1 3 1 2", ".S."),
        ("start goal rows=2 cols=2 cases=until-end", "1 1 2 2\n1 2 2 1", "S./.G; .S/G."),
        ("grid rows=1 cols=2 cases=until-end", "01\n10\n", ".#; #."),
        ("cols rows count floors cases=counted axes=col-row base=0", "2\n3 1 1\n2 0\n1 1 0", "##.; #"),
    ]);
    assert!(read("size start", "20000 1 1").contains("too large"));
    assert!(read("size count queries", "2 999999999999 1 1").contains("too large"));
    assert!(read("levels size grid", "99999999999 99999999999\n0").contains("large"));
}

#[test]
#[rustfmt::skip]
fn lists_have_a_count_or_brackets() {
    check(&[
        ("size count grid queries others=open", "2 2\n01\n10\n1 1\n2 1", "../.. [0 1 1 0] ?0,0 ?0,1"),
        ("rows cols count count starts queries", "1 3 2 1\n1 1\n1 3\n1 2", "S.S ?1,0"),
        ("count size count walls count pairs", "9 2 1 1 2 1 1 1 2 2", ".#/.. 0,0>1,1"),
        ("size count starts goals", "2 1 1 1 2 2", "S./.G"),
        ("rows cols walls goals base=0", "m = 1, n = 3, walls = [[0,1]], exits = [[0,0], [0,2]]", "G#G"),
        ("grid walls pairs $k base=0", "g = [[0,0]], w = [], p = [[0,0,0,1],[[0,1],[0,0]]], k = 2", ".. k=2 0,0>1,0 1,0>0,0"),
        ("size count walls", "n = 1, k = 0, walls = []", "."),
        ("queries grid", "q = [[1,3]], g = [[0,0]]", "a query is outside the 2×1 maze"),
        ("size walls", "2 [[1,1,1],[2,2,2]]", "this item of the list has the wrong number of coordinates"),
        ("size walls", "2 1 1", "`walls` needs a `count` before it, or brackets"),
    ]);
}

#[test]
#[rustfmt::skip]
fn symbols_may_be_anything() {
    check(&[
        ("rows cols grid cases=counted start=J also=F", "1\n1 3\nJF#", "S.# [J F #]"),
        ("rows cols grid start=A also=M", "1 3\nMAM", ".S. [M A M]"),
        ("rows cols grid cases=until-end start=r goal=a also=x", "1 4\nrxar", "S.GS [r x a r]"),
        ("cols rows grid start=C goal=C many=false", "3 1\nC.C", "S.G"),
        ("cols rows grid start=C goal=C many=false", "3 1\nCCC", "a second goal marker"),
        ("rows cols grid start=@ goal== also=W", "1 4\n@WW=", "S..G [@ W W =]"),
        ("rows cols start goal grid", "1 3\n1 1\n1 3\n.#.", "S#G"),
        ("rows cols grid cases=counted wall=0 open=1 start=2 goal=3 also=4", "1\n1 5\n2 1 0 4 3", "S.#.G [2 1 0 4 3]"),
        ("size grid wall=0", "2\n0 1\n1 1", "#./.."),
        ("size grid", "2\n.*\n..", ".#/.."),
        ("rows cols grid others=open", "2\n2\n11 14\n11 14", "../.. [11 14 11 14]"),
        ("rows cols grid others=open", "2\n1\n7\n13", "./. [7 13]"),
        ("rows cols grid others=open", "2 2\n20\n13", "../.. [2 0 1 3]"),
        ("grid others=open start=S goal=E", "Sabq\nabcE", "S.../...G [S a b q a b c E]"),
        ("grid start=S goal=E", "####\n#SE#\n####", "####/#SG#/####"),
        ("grid wall=-1 open=0 start=1 goal=2", "grid = [[1,0],[-1,2]]", "S./#G"),
        ("grid start=@ also=a,A", "grid = [\"@a\",\"#A\"]", "S./#. [@ a # A]"),
        ("grid start goal base=0", "maze = [[0,1,0]], start = [0,0], destination = [0,2]", "S#G"),
        ("grid start=0 open=1", "mat = [[0,1,0]]", "S.S"),
    ]);
}

#[test]
#[rustfmt::skip]
fn costs_are_packed_or_spaced() {
    check(&[
        ("cols rows grid zero=0", "2 2\n01\n10", "../.. [0 1 1 0]"),
        ("cols rows grid zero=0", "1 2\n0\n1", "./. [0 1]"),
        ("rows cols grid zero=0", "2 3 123 456", ".../... [1 2 3 4 5 6]"),
        ("size grid cases=until-zero zero=0", "2\n10 20\n30 40\n0", "../.. [10 20 30 40]"),
        ("grid zero=0", "grid = [[0,200],[13,1]]", "../.. [0 200 13 1]"),
        ("grid zero=0", "14\n28", "../.. [1 4 2 8]"),
    ]);
}
