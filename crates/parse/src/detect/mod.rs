//! Detection: what comes before a grid, and which form the grid is in.

pub(crate) mod header;
mod rows;
pub(crate) mod title;

use crate::{
    Format, Options,
    forms::{self, Plan},
    sample::{self, MOST_LINES},
    size::Size,
    source::Source,
    symbols::Table,
};

/// The form of the grid at the cursor, and how to read it.
pub(crate) fn form(
    source: &mut Source,
    table: &Table,
    options: &Options,
    size: Option<Size>,
) -> (Format, Plan) {
    // The lines after a grid of a sure size may be other fields or other cases.
    let size = size.filter(|size| !size.detected);
    let lines = sample::lines(source, size.map_or(MOST_LINES, |size| size.height as usize));
    forms::distinct(&lines, table, options.format)
        .unwrap_or_else(|| rows::form(&lines, table, options, size.is_some()))
}
