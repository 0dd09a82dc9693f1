//! Detection: what comes before a grid, and which format the grid is in.

pub(crate) mod digit_groups;
pub(crate) mod header;
pub(crate) mod labels;
mod rows;
pub(crate) mod title;

use crate::{
    Format, Options,
    cells::{Size, SymbolTable},
    error::Result,
    formats::{self, Syntax, rows::Style},
    text::{Source, sample, token::is_fence},
};

/// The format of the grid at the cursor, and how to read it. The `table` learns how its costs are
/// spelt.
pub(crate) fn format(
    source: &mut Source,
    table: &mut SymbolTable,
    options: &Options,
    size: Option<Size>,
) -> Result<(Format, Syntax)> {
    // What follows a grid of a declared size may be another case, which may not have arrived yet.
    let size = size.filter(|size| !size.detected);
    let mut lines = match size {
        Some(size) => sample::grid(source, size.height as usize, size.cells()),
        None => sample::lines(source, sample::MAX_LINES),
    };
    lines.truncate(lines.iter().take_while(|line| !is_fence(line.trim_start().as_bytes())).count());
    let (format, syntax) = formats::by_signature(&lines, table, options.format)
        .unwrap_or_else(|| rows::format(&lines, table, options, size));
    if let Syntax::Rows(Style { delimiter, .. }) | Syntax::BlankFloor(delimiter) = syntax
        && table.costs
    {
        table.has_decimal_commas =
            digit_groups::has_decimal_commas(&lines, delimiter == Some(','))?;
    }
    Ok((format, syntax))
}
