//! One module for each way to write a grid as text.

mod array;
mod map;
pub(crate) mod rows;
mod spaces;
mod trim;
mod walls;

use crate::{Format, cells::Cells, ends::Found, error::Result, source::Source, symbols::Table};

/// The forms that their first lines give away, in the order in which they are tried. Any other text
/// is plain rows.
const DISTINCT: &[(Format, Starts, Read)] = &[
    (Format::Map, map::starts, map::read),
    (Format::Array, array::starts, array::read),
    (Format::Walls, walls::starts, walls::read),
];

/// Whether these lines are the first of a grid in one form.
type Starts = fn(&[String], &Table) -> bool;

/// Reads from the grid's first line, and leaves the cursor after the grid.
type Read = fn(&mut Source, Cells) -> Result<Found>;

/// Which module reads a grid, and what detection has to tell it.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Plan {
    Distinct(Read),
    Rows(rows::Style),
    /// Blank floor, between delimiters if there are any.
    Spaces(Option<char>),
}

/// The form that is `given` or else that these lines start, unless it is one of plain rows.
pub(crate) fn distinct(
    lines: &[String],
    table: &Table,
    given: Option<Format>,
) -> Option<(Format, Plan)> {
    DISTINCT
        .iter()
        .find(|(form, starts, _)| {
            given.map_or_else(|| starts(lines, table), |given| given == *form)
        })
        .map(|&(form, _, read)| (form, Plan::Distinct(read)))
}

pub(crate) fn read(source: &mut Source, cells: Cells, plan: Plan) -> Result<Found> {
    match plan {
        Plan::Distinct(read) => read(source, cells),
        Plan::Rows(style) => rows::read(source, cells, style),
        Plan::Spaces(delimiter) => spaces::read(source, cells, delimiter),
    }
}
