//! Numbers above a grid that nobody announced.

use crate::{
    Header,
    error::Result,
    sample::{self, is_gap, words},
    size::Size,
    source::Source,
    symbols::Table,
    token::number,
};

/// Moves past a header, if the grid has one, and returns the size that it gives.
pub(crate) fn take(source: &mut Source, table: &Table) -> Result<Option<Size>> {
    let first = sample::line(source);
    let side = |word: &str| number(word).filter(|_| !word.starts_with('0'));
    let sides: Vec<u64> = words(&first).take(2).map_while(side).collect();
    let (height, width, header) = match sides[..] {
        [side] => (side, side, Header::Size),
        [height, width] => (height, width, Header::RowsCols),
        _ => return Ok(None),
    };
    let others = (words(&first).count() - sides.len()) as u64;
    let is_header = match sample::lines(source, 2).get(1) {
        Some(next) => others == 0 && !is_row_like(&first, next, table),
        // The whole maze is on one line. One side, or a side of 1, would fit too often by chance.
        None => {
            sides.len() == 2 && width.min(height) > 1 && width.checked_mul(height) == Some(others)
        }
    };
    if !is_header {
        return Ok(None);
    }
    let mend = "if these numbers are not the size, give --header none";
    let size = source.locate(Size::new(width, height, header).map_err(|error| error.mend(mend)))?;
    for _ in sides {
        let start = source.span(0, is_gap);
        let end = source.span(start, |c| !is_gap(c) && !c.is_control());
        let next = source.span(end, is_gap);
        source.advance(next);
    }
    Ok(Some(Size { detected: true, ..size }))
}

/// Whether one or two numbers read as a row of cells that is like the next row.
fn is_row_like(numbers: &str, next: &str, table: &Table) -> bool {
    let is_drawn = next.trim_start().starts_with(['#', '█', '*', '%', '+', '[']);
    let is_cell = |word: &str| table.knows(word);
    let as_tokens =
        words(numbers).all(is_cell) && words(next).all(|word| is_cell(word) || word.len() == 1);
    let as_digits = words(numbers).zip(words(next)).all(|(digits, below)| {
        digits.len() == below.chars().count() && digits.chars().all(|c| table.knows_char(c))
    });
    !is_drawn && words(numbers).count() == words(next).count() && (as_tokens || as_digits)
}
