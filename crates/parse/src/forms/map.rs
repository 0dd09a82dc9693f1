//! The `.map` files of the Moving AI benchmarks.

use super::rows::{self, Style};
use crate::{
    Cell, Header,
    cells::Cells,
    ends::Found,
    error::Result,
    size::Size,
    source::Source,
    symbols::{Kind, Table},
    token::{Token, number, skip_blank_lines, skip_blanks},
};

pub(super) fn starts(lines: &[String], _: &Table) -> bool {
    let first = lines.first().map(|line| line.to_ascii_lowercase());
    first.is_some_and(|line| line.split_whitespace().eq(["type", "octile"]))
}

pub(super) fn read(source: &mut Source, mut cells: Cells) -> Result<Found> {
    let size = read_header(source)?;
    skip_blank_lines(source, |_| false);
    // Ground and swamp are passable; what is out of bounds, trees and water are not.
    cells.table.add(".GS", Kind::Open);
    cells.table.add("@OTW", Kind::Wall);
    // A size that is only detected makes each line a row, where a sure one would make a stream.
    cells.size = Some(Size { detected: true, ..size });
    let style = Style { cell: Cell::Character, delimiter: None, separated: false };
    let found = rows::read(source, cells, style).and_then(|found| {
        source.locate(size.confirm(found.maze.width(), found.maze.height())).map(|_| found)
    });
    found.map_err(|error| {
        error.help("a map has `height` rows of `width` cells, each one of .GS@OTW")
    })
}

fn read_header(source: &mut Source) -> Result<Size> {
    let (mut width, mut height) = (None, None);
    loop {
        match (next_word(source).as_str(), width, height) {
            ("type", ..) => drop(next_word(source)),
            ("width", None, _) => width = number(&next_word(source)),
            ("height", _, None) => height = number(&next_word(source)),
            ("map", Some(width), Some(height)) => {
                return source.locate(Size::new(width, height, Header::RowsCols));
            }
            _ => {
                return Err(source
                    .error("a map starts with `type octile`, `height H`, `width W` and `map`"));
            }
        }
    }
}

fn next_word(source: &mut Source) -> String {
    skip_blanks(source, |_| false);
    let token = Token::word(source, |_| false);
    let word = token.text(source).to_ascii_lowercase();
    source.advance(token.length);
    word
}
