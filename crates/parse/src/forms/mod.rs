//! One module for each way to write a grid as text.

pub(crate) mod array;
pub(crate) mod map;
pub(crate) mod rows;
mod spaces;
mod trim;
pub(crate) mod walls;

use crate::{cells::Cells, ends::Found, error::Result, source::Source};

/// Which module reads a grid, and what detection has to tell it.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Plan {
    Rows(rows::Style),
    /// Blank floor, between delimiters if there are any.
    Spaces(Option<char>),
    /// The array starts so many bytes into the line.
    Array(usize),
    Walls,
    Map,
}

/// Reads from the grid's first line, and leaves the cursor after the grid.
pub(crate) fn read(source: &mut Source, cells: Cells, plan: Plan) -> Result<Found> {
    match plan {
        Plan::Rows(style) => rows::read(source, cells, style),
        Plan::Spaces(delimiter) => spaces::read(source, cells, delimiter),
        Plan::Array(start) => array::read(source, cells, start),
        Plan::Walls => walls::read(source, cells.table),
        Plan::Map => map::read(source, cells),
    }
}
