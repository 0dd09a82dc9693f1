//! The files of other tools, through the public interface.

mod npy;
mod ros;
mod tiled;
mod xlsx;

use mazeway_grid::Point;
use mazeway_parse::{Ends, Error, Options, Parsed, read};

/// Options that need no ends.
fn options() -> Options {
    Options { ends: Ends::Given, ..Options::default() }
}

/// The grid as `.#/..`, or the error.
fn drawn(result: Result<Parsed, Error>) -> String {
    let draw = |Parsed { maze, .. }| {
        let symbol = |x, y| if maze.is_open(Point::new(x, y)) { '.' } else { '#' };
        let row = |y| (0..maze.width()).map(|x| symbol(x, y)).collect::<String>();
        (0..maze.height()).map(row).collect::<Vec<_>>().join("/")
    };
    result.map_or_else(|error| error.to_string(), draw)
}

#[track_caller]
fn assert_refused(file: impl AsRef<[u8]>, options: &Options, mention: &str) {
    let error = read(file.as_ref(), options).map(|it| it.reading).unwrap_err().to_string();
    assert!(error.contains(mention), "{error}");
}

#[test]
fn a_file_of_a_known_kind_is_named() {
    let files: [(&[u8], _); 7] = [
        (b"%PDF-1.7\n", "a PDF"),
        (b"\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1", ".xls"),
        (b"\x1F\x8B\x08\0", "gunzip"),
        (b"MATLAB 5.0 MAT-file, Platform", "writematrix"),
        (b"\x80\x04\x95\x10\0", "pickle"),
        (br#"{"__header__": {"fileType": "LDtk Project JSON"}}"#, "LDtk"),
        (b"<?xml version=\"1.0\"?>\n<tileset name=\"a\"/>", "tileset"),
    ];
    for (file, mention) in files {
        assert_refused(file, &options(), mention);
    }
}
