//! Query files, as people and programs write them.

use mazeway_grid::Point;
use mazeway_parse::{Query, queries};

fn read(text: &[u8]) -> Vec<Query> {
    queries(text, (8, 6)).unwrap()
}

#[test]
fn every_spelling_gives_the_same_ends() {
    let utf16: Vec<_> = "\u{FEFF}1 2 3 4\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let spellings: [&[u8]; 10] = [
        b"1 2 3 4",
        b"\n# from, to\n  1\t2  3 4  # the door\n\n",
        b"1,2 3,4\r",
        b"x1,y1,x2,y2\r\n\"1\",\"2\",\"3\",\"4\"\r\n",
        b"1.0;2.0;3.000e+00;4\n",
        "1\u{A0}2 3 4".as_bytes(),
        &utf16,
        b"version 1\n0\tm.map\t8\t6\t1\t2\t3\t4\t2.83\n",
        b"version 1.0\n0 my maps/caf\xE9, old.map 8 6 1 2 3 4 2.83\n",
        b"0\t#1.map\t8\t6\t1\t2\t3\t4\t2.83",
    ];
    for text in spellings {
        let ends: Vec<_> = read(text).iter().map(|query| (query.from, query.to)).collect();
        assert_eq!(ends, [(Point::new(1, 2), Point::new(3, 4))], "{}", text.escape_ascii());
    }
}

#[test]
fn a_coordinate_that_no_map_has_is_kept_as_outside() {
    let query = read(b"\n-1 0 0 99999999999")[0];
    assert_eq!((query.line, query.from.x, query.to.y), (2, u32::MAX, u32::MAX));
}

#[test]
fn a_bad_line_is_placed() {
    for (text, message) in [
        ("0 0 1 1\n0 0 1\n", "line 2, column 6: the line has 3 fields, not 4"),
        ("0 0 1 1 5", "line 1, column 9: the line has 5 fields, not 4"),
        ("0 0 1.5 1", "line 1, column 5: this is not a whole number"),
        ("0 0 1 1\nversion 1", "line 2, column 10: the line has 2 fields, not 4"),
        ("0 m 8 6 0 0 1 1 NaN", "line 1, column 17: this is not a length"),
        ("0 m 6 8 0 0 1 1 1", "line 1, column 5: the query is for a 6×8 map, but this map is 8×6"),
    ] {
        let error = queries(text.as_bytes(), (8, 6)).unwrap_err().to_string();
        assert_eq!(error.lines().next(), Some(message));
    }
}

#[test]
fn a_length_is_as_exact_as_it_was_printed() {
    for (printed, cost, agrees) in [
        ("2.82843", Some(8f64.sqrt()), true),
        ("2.82", Some(8f64.sqrt()), true),
        ("2.81", Some(8f64.sqrt()), false),
        ("2.01", Some(2.0), false),
        ("3", Some(2.0), false),
        ("1000.00900000", Some(1000.0), true),
        ("1000.01100000", Some(1000.0), false),
        ("1.23e3", Some(1234.0), true),
        ("0", None, true),
        ("-1", None, true),
        ("-1", Some(1.0), false),
        ("5", None, false),
    ] {
        let query = read(format!("0 m 8 6 0 0 1 1 {printed}").as_bytes())[0];
        assert_eq!(query.agrees_with(cost), agrees, "{printed} and {cost:?}");
    }
}
