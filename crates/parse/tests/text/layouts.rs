//! Fields and framing.

use mazeway_parse::{Axes, Base, Cell, Ends, Framing, Header, Options, cases};

use crate::{draw, drawn, naming};

fn fields(names: &str) -> Options {
    let fields = names.split(' ').map(|name| name.parse().unwrap()).collect();
    Options { fields, ends: Ends::Corners, ..Options::default() }
}

#[test]
fn fields_come_in_any_order() {
    let cases = [
        ("rows cols grid", "2 3\n010\n000"),
        ("cols rows grid", "3 2 0 1 0 0\n0\n0"),
        ("rows cols skip grid", "2 3 99 010 000"),
        ("rows cols grid", "Sample input\nrows = 2\ncols = 3\n0,1,0\n0,0,0"),
        ("rows cols grid start goal", "2 3\n.#.\n...\n1 1 2 3"),
        ("rows cols start goal grid", "2 3\n1 1\n2 3\n.#.\n..."),
        ("rows cols count start goal walls", "2 3 1\n1 1 2 3\n1 2"),
        ("rows cols grid count walls", "2 3\n000\n000\n1\n(1, 2)"),
        ("grid start", "Input: maze = [[\".\",\"#\",\".\"],[\".\",\".\",\".\"]], entrance = [1,1]"),
        ("goal grid", "exit = [2,3], maze = [[0,1,0],[0,0,0]]"),
    ];
    for (names, text) in cases {
        assert_eq!(drawn(text, &fields(names)), "S#./..G", "{names}");
    }
}

#[test]
fn coordinates_have_an_order_and_a_base() {
    let options =
        Options { axes: Axes::ColRow, base: Base::Zero, ..fields("size start goal grid") };
    assert_eq!(drawn("2\n1 0\n0 1\n00\n00", &options), ".S/G.");
}

#[test]
fn a_cell_is_a_character_or_a_token() {
    let tomatoes = Options {
        wall: vec!["-1".into()],
        open: vec!["0".into()],
        start_mark: vec!["1".into()],
        ends: Ends::Given,
        ..fields("size grid")
    };
    assert_eq!(drawn("2\n1 -1\n0 1", &tomatoes), "S#/.S");
    assert!(
        drawn("2\n1 -1\n0 1", &Options { many_marks: Some(false), ..tomatoes })
            .contains("second start")
    );
    let tokens = Options { cell: Some(Cell::Token), ..fields("size grid") };
    assert!(drawn("2\n01\n00", &tokens).contains("unknown symbols \"01\""));
    let square = Options { cell: Some(Cell::Character), square_line: true, ..fields("grid") };
    assert_eq!(drawn("01 00", &square), "S#/.G");
    assert_eq!(drawn("010", &square), "S#G");
}

#[test]
fn a_size_keeps_blank_edges() {
    let options = Options {
        wall: vec!["#".into()],
        open: vec![" ".into()],
        ..fields("rows cols grid start")
    };
    assert_eq!(drawn("2 4\n #\n #\n2 1", &options), ".#../S#.G");
}

#[test]
fn a_header_option_replaces_the_sizes() {
    let options = Options { header: Some(Header::WidthHeight), ..fields("rows cols grid") };
    assert_eq!(drawn("3 2\n010\n000", &options), "S#./..G");
    let error = drawn("3 2\n010\n000", &fields("rows cols grid"));
    assert!(error.contains("header=\"width-height\""), "{error}");
}

#[test]
fn cases_are_framed() {
    let read = |framing, text: &str| {
        let options = Options { cases: framing, ..fields("rows cols grid") };
        let shown = |case: Result<_, mazeway_parse::Error>| match case {
            Ok(mazeway_parse::Parsed { maze, .. }) => draw(&maze),
            Err(error) => error.message,
        };
        cases(text.as_bytes(), &options).map(shown).collect::<Vec<_>>()
    };
    let (two, both) = ("1 2\n00\n\n2 1\n0\n0\n", ["SG", "S/G"]);
    assert_eq!(read(Framing::Counted, &format!("2\n{two}")), both);
    assert_eq!(read(Framing::UntilZero, &format!("{two}0 0\n")), both);
    assert_eq!(read(Framing::UntilZero, two), both);
    assert_eq!(read(Framing::UntilEnd, two), both);
    assert_eq!(
        read(Framing::Counted, &format!("3\n{two}"))[2],
        "the input ends where the number of rows should be"
    );
    assert_eq!(
        read(Framing::Counted, &format!("1\n{two}")),
        ["SG", "there is more after the end of the maze"]
    );
}

#[test]
fn fields_must_describe_a_maze() {
    for names in [
        "rows grid",
        "size size grid",
        "grid size",
        "start goal",
        "grid grid",
        "levels grid",
        "levels start size grid",
        "size $k $k grid",
        "size count floors grid",
        "count walls",
    ] {
        assert!(fields(names).check().is_err(), "{names}");
    }
    assert!(Options { cases: Framing::UntilZero, ..fields("grid") }.check().is_err());
    assert!(naming(["1", "True", "", ""]).check().is_err());
}

#[test]
fn a_case_is_read_before_the_next_arrives() {
    struct Blocked;
    impl std::io::Read for Blocked {
        fn read(&mut self, _: &mut [u8]) -> std::io::Result<usize> {
            panic!("a read would block");
        }
    }
    let wide = format!("2 150\n{0}\n{0}\n", "0".repeat(150));
    for case in [
        "2 1\n0\n0\n",
        "2 2\r\n0 1\r\n0 0\r\n",
        "2 2 0 1 0 0\n",
        "Case one\n1 2\n\"0\",\"0\"\n",
        "3 2\n █\n  \n█ \n",
        "2 2\n[[0, 1],\n [0, 0]]\n",
        &wide,
    ] {
        let options = Options { cases: Framing::UntilEnd, ..fields("rows cols grid") };
        let text = case.repeat(2);
        let pipe = std::io::Read::chain(text.as_bytes(), Blocked);
        assert_eq!(cases(pipe, &options).take(2).flatten().count(), 2, "{case:?}");
    }
}
