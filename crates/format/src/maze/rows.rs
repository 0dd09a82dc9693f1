//! Rows of a grid to text, eight cells at a time.

use std::io::{self, Write};

use mazeway_grid::{Maze, Point};

use crate::printer::Printer;

/// The symbols and punctuation of a grid's rows.
#[derive(Clone, Copy, Debug)]
pub struct RowStyle<'a> {
    /// A wall.
    pub wall: &'a str,
    /// An open cell.
    pub open: &'a str,
    /// A start.
    pub start: &'a str,
    /// A goal, unless the cell is also a start.
    pub goal: &'a str,
    /// The text between two cells of a row.
    pub separator: &'a str,
    /// The text between two rows.
    pub between: &'a str,
    /// The text after the last row.
    pub after: &'a str,
}

impl RowStyle<'_> {
    /// Raw digits, a row a line.
    pub const DIGITS: Self = Self {
        wall: "1",
        open: "0",
        start: "3",
        goal: "4",
        separator: "",
        between: "\n",
        after: "\n",
    };
}

/// Writes every position of a maze's grid in a style. `out` needs no buffer.
pub fn write_rows(out: &mut dyn Write, maze: &Maze, style: &RowStyle) -> io::Result<()> {
    write_positions(out, maze, style, |_, open| if open { style.open } else { style.wall })
}

/// Like [`write_rows`], but `symbol` is the text of an unmarked position, given whether it is open.
/// It must depend only on whether each coordinate is odd or even.
pub(super) fn write_positions<'a>(
    out: &mut dyn Write,
    maze: &Maze,
    style: &RowStyle<'a>,
    symbol: impl Fn(Point, bool) -> &'a str,
) -> io::Result<()> {
    let grid = &maze.grid;
    let tables =
        [0, 1].map(|y| Table::new(|x, open| [symbol(Point::new(x, y), open), style.separator]));
    let mut marks = marks(maze, style).into_iter().peekable();
    let mut printer = Printer::new(out);
    for y in 0..grid.height() {
        let table = &tables[y as usize % 2];
        for x in (0..grid.width()).step_by(64) {
            let (first, count) = (Point::new(x, y), (grid.width() - x).min(64));
            let word = grid.row_word(first);
            let marked = marks.peek().is_some_and(|(at, _)| at.y == y && at.x < x + count);
            // The table's text ends in a separator, so it is not used for a row's last position.
            let eights = if marked { 0 } else { count.min(grid.width() - x - 1) / 8 };
            table.write(&word.to_le_bytes()[..eights as usize], &mut printer)?;
            for offset in 8 * eights..count {
                let position = Point::new(x + offset, y);
                let mark = marks.next_if(|(at, _)| *at == position).map(|(_, mark)| mark);
                let text = mark.unwrap_or_else(|| symbol(position, word >> offset & 1 == 1));
                printer.write_all(text.as_bytes())?;
                if position.x + 1 < grid.width() {
                    printer.write_all(style.separator.as_bytes())?;
                }
            }
        }
        let end = if y + 1 < grid.height() { style.between } else { style.after };
        printer.write_all(end.as_bytes())?;
    }
    printer.flush()
}

/// The positions of the ends in reading order, each once, with their symbols.
pub(super) fn marks<'a>(maze: &Maze, style: &RowStyle<'a>) -> Vec<(Point, &'a str)> {
    let starts = maze.starts.iter().map(|&cell| (cell, style.start));
    let goals = maze.goals.iter().map(|&cell| (cell, style.goal));
    let ends = starts.chain(goals).filter(|&(cell, _)| maze.is_open(cell));
    let mut marks: Vec<_> = ends.map(|(cell, mark)| (maze.frame.to_grid(cell), mark)).collect();
    marks.sort_by_key(|(position, _)| (position.y, position.x));
    marks.dedup_by_key(|(position, _)| *position);
    marks
}

/// The text of eight positions, for each byte of their bits.
struct Table(Vec<Vec<u8>>);

impl Table {
    fn new<'a>(text: impl Fn(u32, bool) -> [&'a str; 2]) -> Self {
        let entry = |byte: u8| {
            (0..8).flat_map(|x| text(x, byte >> x & 1 == 1)).flat_map(str::bytes).collect()
        };
        Self((0..=u8::MAX).map(entry).collect())
    }

    fn write(&self, bytes: &[u8], printer: &mut Printer<&mut dyn Write>) -> io::Result<()> {
        bytes.iter().try_for_each(|&byte| printer.write_all(&self.0[usize::from(byte)]))
    }
}
