//! What must not be read as a maze.

use std::io::{self, Read};

use mazeway_parse::{Cell, Field, Format, Framing, Header, Options, Others, cases, read};
use rand_pcg::{Pcg64, rand_core::Rng};

use crate::{naming, parse};

const LONG_DECIMAL: &str =
    "0 0.000000000000000000000000000000000000000000000000000000000000000\n0 0 0";

/// A text, the line and column of its error, and part of the message.
const ERRORS: &[(&str, (u64, u64), &str)] = &[
    ("000\n00\n000", (2, 3), "has 2 cells"),
    ("000\n0000", (2, 4), "longer"),
    ("██.\n█?.", (2, 2), "unknown symbol \"?\""),
    ("#S.X#", (1, 4), "goal_mark=\"X\""),
    ("000\n000\n\n000", (4, 1), "profile="),
    ("000\n000\n1 1 0", (3, 3), "profile="),
    ("# ###\n#   #\n### #\n3 4", (4, 1), "profile="),
    ("# ###\n#   #\n### #\n1 1", (4, 1), "profile="),
    ("+--+\n|  |\n+--+\nSolved", (4, 1), "profile="),
    ("+--+\n|  |\n+--+\n1 1", (4, 1), "profile="),
    ("2 2\n00\n00\n1 1", (4, 1), "profile="),
    ("3 3\n0000\n0000", (2, 5), "the header says 3 by 3"),
    ("3 3\n000\n000\n", (4, 1), "2 rows"),
    ("2 3 0 0 0 0 0 0", (1, 16), "header="),
    ("4000000000 4000000000\n0 0 0", (1, 1), "too large"),
    ("0,,0\n0,0,0", (1, 4), "empty"),
    (",0,0\n0,0,", (2, 1), "column"),
    ("#####\n#S\tG#\n#####", (2, 3), "tab"),
    ("#####\n#S. G#\n#####", (2, 5), "apart"),
    (LONG_DECIMAL, (1, 3), "unknown symbol"),
    ("0xy\n000\n000", (1, 2), "unknown symbol"),
    ("#abc#\n#S G#\n#####", (1, 2), "unknown symbol"),
    ("###qw\n#S        G#\n############", (1, 4), "unknown symbol"),
    ("1 1 1 1yo\n1 3 0 0 0 0 0 4 1", (1, 7), "unknown symbol"),
    ("##### top\n# S #\n# G #\n#####", (1, 7), "unknown symbol"),
    ("0 oops 0\n0 0 0", (1, 3), "unknown symbol"),
    ("S,about 1,G\n0,0,0", (1, 3), "unknown symbol"),
    ("oops 0 about 1 0\n0 0 0 0", (1, 1), "unknown symbol"),
    ("row: 0100\n0000", (1, 1), "unknown symbol"),
    ("010 first row\n000\n000", (1, 1), "unknown symbol"),
    ("[[0,1],[0]]", (1, 10), "has 1 cell"),
    ("[[0,1],[0,0]", (1, 13), "never closed"),
    ("[[[0]],[[0]]]", (1, 8), "more after"),
    ("[[0, ..., 0]]", (1, 6), "left out"),
    ("{\"start\": [0,0], \"grid\": [[0]]}", (1, 28), "profile="),
    ("[[[[[[[[[[0]]]]]]]]]]", (1, 9), "8 deep"),
    ("+--+--+\n|  |  |\n+--+-+", (3, 6), "out of line"),
    ("+--+\n|  |\n+- +", (3, 2), "half drawn"),
    ("+--+--+\n|     |\n+--+", (3, 5), "last post"),
    ("+--+\n|  |\n", (3, 1), "bottom"),
    ("+--+\n|  |\n+--+\n\n+--+\n|  |\n+--+", (5, 1), "more after"),
    ("type octile\nheight 2\nwidth 3\nmap\n..\n..\n..", (7, 3), "3 rows of 2"),
];

#[test]
fn an_error_has_its_location_and_its_cause() {
    for &(text, at, mention) in ERRORS {
        let error = parse(text, &Options::default()).expect_err(text);
        let location = error.location.as_ref().map(|location| (location.line, location.column));
        assert!(location == Some(at) && error.to_string().contains(mention), "{text:?}: {error}");
    }
}

#[test]
fn an_error_far_into_a_file_shows_the_text_round_it() {
    let row = "█.".repeat(50_000);
    let error =
        parse(&format!("{row}\n{}\x1B{row}", &row[..180_000]), &Options::default()).unwrap_err();
    let near = "█.".repeat(16);
    let location = error.location.unwrap();
    assert_eq!((location.line, location.column, location.caret), (2, 90_001, 33));
    assert_eq!(location.excerpt, format!("…{near}\u{FFFD}{}…", &near[..near.len() - 1]));
}

#[test]
fn an_endless_input_is_refused() {
    let cases = [
        ("", b'0', "too large"),
        ("", b'[', "8 deep"),
        ("", b'x', "unknown symbol"),
        ("", 0, "binary"),
        ("+--+\n|", b' ', "nothing to read"),
        ("[[0, //", b'x', "nothing to read"),
    ];
    for (head, byte, mention) in cases {
        let error = read(head.as_bytes().chain(io::repeat(byte)), &Options::default()).unwrap_err();
        assert!(error.message.contains(mention), "{head:?} then {byte}: {error}");
    }
}

#[test]
fn a_failed_read_is_not_the_end_of_the_maze() {
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("the disk is gone"))
        }
    }
    let error = read(b"00\n00\n".chain(Broken), &Options::default()).unwrap_err();
    assert_eq!(error.message, "the disk is gone");
}

#[test]
fn no_bytes_cause_a_panic() {
    const PIECES: &[&[u8]] = &[
        b"0",
        b"1",
        b"3",
        b"4",
        b"12",
        b" ",
        b"\t",
        b"\n",
        b"\r",
        b",",
        b";",
        b"\"",
        b"'",
        b"[",
        b"]",
        b"(",
        b"#",
        b".",
        b"S",
        b"P",
        b"+",
        b"-",
        b"|",
        b"=",
        b"/*",
        b"//",
        b"```",
        b"Title",
        b"\xE2\x96\x88",
        b"\xC2\xA0",
        b"\xFF",
        b"\xE2",
    ];
    let with_fields = |fields: &[Field], framing| Options {
        fields: fields.into(),
        cases: framing,
        ..Options::default()
    };
    let mut options = vec![
        Options::default(),
        naming(["0", "", "", ""]),
        naming(["", " ", "[", "-1"]),
        Options { header: Some(Header::RowsCols), ..Options::default() },
        Options { cell: Some(Cell::Character), square_line: true, ..Options::default() },
        with_fields(&[Field::Grid], Framing::UntilEnd),
        with_fields(&[Field::Size, Field::Grid, Field::Start], Framing::UntilZero),
        with_fields(&[Field::Grid, Field::Count, Field::Walls], Framing::Counted),
        with_fields(&[Field::Levels, Field::Size, Field::Grid, Field::Pairs], Framing::UntilEnd),
        with_fields(&[Field::Grid, Field::Floors, Field::Starts], Framing::One),
        Options { costs: true, ..Options::default() },
        Options { costs: true, keep_symbols: true, ..naming(["0", " ", "", ""]) },
        Options { others: Some(Others::Open), keep_symbols: true, ..naming(["#", "", "S", "S"]) },
    ];
    options
        .extend(Format::ALL.map(|format| Options { format: Some(format), ..Options::default() }));
    let mut random = Pcg64::new(3, 3);
    let mut below = |end: usize| random.next_u32() as usize % end;
    let mut mazes = 0;
    for _ in 0..20_000 {
        let mut bytes = ERRORS[below(ERRORS.len())].0.as_bytes().repeat([0, 1, 1, 20][below(4)]);
        for _ in 0..1 + below(6) {
            let at = below(bytes.len() + 1);
            let end = bytes.len().min(at + below(4));
            bytes.splice(at..end, PIECES[below(PIECES.len())].iter().copied());
        }
        for options in [&options[0], &options[below(options.len())]] {
            mazes += cases(&bytes[..], options).flatten().count();
        }
    }
    assert!(mazes > 300, "only {mazes} inputs got far enough to be mazes");
}
