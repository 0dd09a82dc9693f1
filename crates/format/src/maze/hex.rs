//! Hexadecimal wall masks.

use std::io::{self, Write};

use mazeway_grid::{Maze, Point};

use super::walls::walls_round;
use crate::printer::Printer;

/// Writes a maze with thin walls, and its ends if it has one of each.
pub(super) fn write(out: &mut dyn Write, maze: &Maze) -> io::Result<()> {
    let mut printer = Printer::new(out);
    for y in 0..maze.height() {
        let mask = |x| walls_round(&maze.grid, maze.frame.to_grid(Point::new(x, y)));
        let digits = (0..maze.width()).map(|x| b"0123456789ABCDEF"[mask(x)]);
        printer.write_all(&digits.chain([b'\n']).collect::<Vec<_>>())?;
    }
    if let ([start], [goal]) = (&maze.starts[..], &maze.goals[..]) {
        writeln!(printer, "\n{start}\n{goal}")?;
    }
    printer.flush()
}
