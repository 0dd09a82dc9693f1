//! The `.map` files of the Moving AI benchmarks.

use super::rows::{self, Style};
use crate::{
    Cell, Header, Options, Symbols,
    cells::{Cells, Vectors},
    ends::Found,
    error::Result,
    size::Size,
    source::Source,
    symbols::Table,
    token::{Token, number, skip_blank_lines, skip_blanks},
};

/// Whether a line is the first of a map.
pub(crate) fn starts(line: &str) -> bool {
    line.to_ascii_lowercase().split_whitespace().eq(["type", "octile"])
}

pub(crate) fn read(source: &mut Source, options: &Options, vectors: Vectors) -> Result<Found> {
    let size = read_header(source)?;
    skip_blank_lines(source, |_| false);
    let mut table =
        Table::new(&Options { symbols: symbols(&options.symbols), ..Options::default() });
    // Read as if the size were a guess, so that each row is checked against it.
    let cells = Cells::new(&mut table, Some(Size { detected: true, ..size }), vectors);
    let style = Style { cell: Cell::Character, delimiter: None, separated: false };
    let found = rows::read(source, cells, style)?;
    let (width, height) = (found.maze.width(), found.maze.height());
    size.confirm(width, height).map_err(|error| error.mend("correct the height and the width"))?;
    Ok(found)
}

fn read_header(source: &mut Source) -> Result<Size> {
    let (mut width, mut height) = (None, None);
    loop {
        match (next_word(source).as_str(), width, height) {
            ("type", ..) => drop(next_word(source)),
            ("width", None, _) => width = number(&next_word(source)),
            ("height", _, None) => height = number(&next_word(source)),
            ("map", Some(width), Some(height)) => {
                return Size::new(width, height, Header::RowsCols)
                    .map_err(|e| e.at(source.place(0)));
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

/// Ground and swamp are passable; trees, water and what is out of bounds are not. The symbols that
/// the caller names come first, and so win.
fn symbols(named: &Symbols) -> Symbols {
    let with = |own: &[String], terrain: &str, other: &[String]| {
        let terrain = terrain.chars().map(String::from).filter(|symbol| !other.contains(symbol));
        own.iter().cloned().chain(terrain).collect()
    };
    Symbols {
        wall: with(&named.wall, "@OTW", &named.open),
        open: with(&named.open, ".GS", &named.wall),
        ..named.clone()
    }
}
