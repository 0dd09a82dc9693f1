//! A value for each cell, as rows of text.

use std::io::{self, Write};

use mazeway_grid::{Cost, Distances, Maze, Point};

use crate::{
    number::{put_number, write_cost},
    printer::Printer,
};

/// How a table is written. The default puts a space between columns and a line break between rows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TableStyle {
    /// What stands between two columns.
    pub column_separator: String,
    /// What stands between two rows.
    pub row_separator: String,
    /// The distance of a cell that is out of reach.
    pub unreached: String,
    /// The distance of a wall.
    pub wall: String,
}

impl TableStyle {
    /// Writes the distance of each cell of a maze, with nothing after the last row.
    pub fn write_distances(
        &self,
        distances: &Distances,
        maze: &Maze,
        out: &mut Printer<impl Write>,
    ) -> io::Result<()> {
        self.write(distances.size(), out, |cell, out| match distances.get(cell) {
            Some(Cost::Whole(small @ ..100_000_000)) => {
                out.fill(8, |spare| put_number(small as u32, spare, 0))
            }
            Some(cost) => write_cost(cost, out),
            None if maze.is_open(cell) => out.write_all(self.unreached.as_bytes()),
            None => out.write_all(self.wall.as_bytes()),
        })
    }

    /// Writes a table of this width and height, whose cells `write_cell` writes.
    #[inline]
    pub fn write<W: Write>(
        &self,
        (width, height): (u32, u32),
        out: &mut Printer<W>,
        mut write_cell: impl FnMut(Point, &mut Printer<W>) -> io::Result<()>,
    ) -> io::Result<()> {
        for y in 0..height {
            out.write_all(if y == 0 { b"" } else { self.row_separator.as_bytes() })?;
            write_cell(Point::new(0, y), out)?;
            for x in 1..width {
                match *self.column_separator.as_bytes() {
                    // A copy of known length is one store.
                    [byte] => out.write_all(&[byte])?,
                    ref separator => out.write_all(separator)?,
                }
                write_cell(Point::new(x, y), out)?;
            }
        }
        Ok(())
    }
}

impl Default for TableStyle {
    fn default() -> Self {
        let [column_separator, row_separator, unreached, wall] =
            [" ", "\n", "-1", "-1"].map(String::from);
        Self { column_separator, row_separator, unreached, wall }
    }
}
