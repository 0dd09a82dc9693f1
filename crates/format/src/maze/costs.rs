//! The costs of a maze's cells, as numbers that read back exactly.

use std::{
    fmt,
    io::{self, Write},
    sync::Arc,
};

use mazeway_grid::{Cost, Costs, CostsBuilder, Maze, Point};

use super::rows::{RowStyle, marks};
use crate::printer::Printer;

/// A cost with as many digits as it needs, where [`Cost`] itself shows six decimals.
pub(super) struct Exact(pub(super) Cost);

impl fmt::Display for Exact {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Cost::Whole(cost) => f.write_str(itoa::Buffer::new().format(cost)),
            // Without an exponent it could be longer than any symbol may be.
            Cost::Real(cost) if cost != 0.0 && cost < 1e-30 => write!(f, "{cost:e}"),
            Cost::Real(cost) => write!(f, "{cost}"),
        }
    }
}

/// The costs of the open cells, if the maze has costs.
pub(super) fn of_open_cells(maze: &Maze) -> impl Iterator<Item = Cost> {
    let open = || cells(maze).filter(|&cell| maze.is_open(cell));
    maze.costs.iter().flat_map(move |costs| open().map(|cell| costs.get(cell)))
}

/// The costs of `old` for the same grid in the frame of `new`. A gap between two cells is free, so
/// that every path costs what it did.
pub(super) fn reframe(old: &Maze, new: &Maze) -> Option<Arc<Costs>> {
    let costs = old.costs.as_ref()?;
    if old.frame.pitch() == new.frame.pitch() {
        return Some(Arc::clone(costs));
    }
    let mut moved = CostsBuilder::default();
    for position in cells(new).map(|cell| new.frame.to_grid(cell)) {
        let cell = old.frame.to_cell(position);
        moved.push(match old.frame.to_grid(cell) == position {
            true => costs.get(cell),
            false => Cost::Whole((!old.grid.is_open(position)).into()),
        });
    }
    moved.finish(new.width()).ok().map(Arc::new)
}

/// Writes a plain maze with the punctuation of a style. A wall is `-1`, or `#` where cells touch.
pub(super) fn write_rows(
    out: &mut dyn Write,
    maze: &Maze,
    costs: &Costs,
    style: &RowStyle,
    has_letters: bool,
) -> io::Result<()> {
    let wall = if style.separator.is_empty() { "#" } else { "-1" };
    let mut marks = marks(maze, &RowStyle { start: "S", goal: "G", ..*style });
    if !has_letters || marks.iter().any(|&(cell, _)| costs.get(cell).value() != 1.0) {
        marks.clear();
    }
    let (mut marks, mut printer) = (marks.into_iter().peekable(), Printer::new(out));
    for cell in cells(maze) {
        match marks.next_if(|(at, _)| *at == cell) {
            Some((_, mark)) => printer.write_all(mark.as_bytes())?,
            None if maze.is_open(cell) => write!(printer, "{}", Exact(costs.get(cell)))?,
            None => printer.write_all(wall.as_bytes())?,
        }
        let after = match (cell.x + 1 < maze.width(), cell.y + 1 < maze.height()) {
            (true, _) => style.separator,
            (false, true) => style.between,
            (false, false) => style.after,
        };
        printer.write_all(after.as_bytes())?;
    }
    printer.flush()
}

fn cells(maze: &Maze) -> impl Iterator<Item = Point> {
    (0..maze.height()).flat_map(|y| (0..maze.width()).map(move |x| Point::new(x, y)))
}
