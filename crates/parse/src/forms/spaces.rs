//! Mazes whose floor is blank: spaces among characters, or empty cells in a table.
//!
//! Indentation, trailing spaces and blank lines cannot be told from floor until the last row has
//! been seen, so all are read as cells and trimmed afterwards.

use super::trim::trim;
use crate::{
    cells::{Cells, Lines},
    ends::Found,
    error::Result,
    source::Source,
    symbols::Kind,
    token::{Token, at_fence, is_line_end, is_space},
};

/// Reads characters, or with a delimiter the cells of a table.
pub(super) fn read(
    source: &mut Source,
    mut cells: Cells,
    delimiter: Option<char>,
) -> Result<Found> {
    let may_be_spaced = delimiter.is_none() && cells.options.format.is_none();
    cells.lines = Lines::Ragged;
    let mut indent = None;
    let mut first_uneven = None;
    while !cells.is_full() && source.byte(0).is_some() && !at_fence(source) {
        match delimiter {
            Some(delimiter) => read_fields(source, &mut cells, delimiter)?,
            None => read_characters(source, &mut cells, &mut indent)?,
        }
        let (length, width) = (cells.sheet.column(), cells.sheet.last_width());
        if first_uneven.is_none()
            && length > 0
            && width.is_some_and(|width| width != length && width > 0)
        {
            first_uneven = Some(source.error("this row is not as long as the one above"));
        }
        cells.end_row(source)?;
        source.take_line_end();
    }
    // The first rows may have been all wall. If the floor was never a space, no row may be short.
    let floor = cells.table.first_seen(Kind::Open);
    match first_uneven {
        Some(error) if floor.is_some() && !cells.table.has_seen(" ") => Err(error),
        _ => trim(cells, may_be_spaced),
    }
}

/// Reads up to a line end. `indent` is the number of tabs in front of every row.
fn read_characters(
    source: &mut Source,
    cells: &mut Cells,
    indent: &mut Option<usize>,
) -> Result<()> {
    let tabs = source.span(0, |c| c == '\t');
    source.advance(tabs);
    while let Some((c, length)) = source.char(0).filter(|&(c, _)| !is_line_end(c)) {
        if c == '\t' || *indent.get_or_insert(tabs) != tabs {
            let blanks = source.span(0, is_space);
            if source.byte(blanks).is_some_and(|byte| !is_line_end(byte.into())) {
                return Err(source.error("a tab could be any number of cells").help("use spaces"));
            }
            source.advance(blanks);
        } else {
            cells.take(source, &Token::bare(length))?;
        }
    }
    Ok(())
}

/// Reads up to a line end.
fn read_fields(source: &mut Source, cells: &mut Cells, delimiter: char) -> Result<()> {
    let mut field_is_empty = true;
    while let Some((c, length)) = source.char(0).filter(|&(c, _)| !is_line_end(c)) {
        if c == delimiter {
            if std::mem::replace(&mut field_is_empty, true) {
                cells.take_blank(source)?;
            }
            source.advance(length);
        } else if is_space(c) {
            source.advance(length);
        } else if field_is_empty {
            let token = Token::word(source, |c| c == delimiter);
            if token.text.is_empty() {
                source.advance(token.length);
            } else {
                cells.take(source, &token)?;
                field_is_empty = false;
            }
        } else {
            return Err(source.error("a cell holds two symbols"));
        }
    }
    if field_is_empty && cells.sheet.column() > 0 { cells.take_blank(source) } else { Ok(()) }
}
