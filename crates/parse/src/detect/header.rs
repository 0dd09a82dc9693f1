//! Numbers above a grid that nobody announced.

use super::sample::{self, words};
use crate::{
    Header,
    error::Result,
    size::Size,
    source::Source,
    symbols::Table,
    token::{is_delimiter, is_space, number},
};

/// Moves past a header, if the grid has one, and returns the size that it gives.
pub(crate) fn take(source: &mut Source, table: &Table) -> Result<Option<Size>> {
    let first = sample::line(source);
    let side = |word: &str| number(word).filter(|&side| side > 0 && !word.starts_with('0'));
    let sides: Vec<u64> = words(&first).map_while(side).take(2).collect();
    let (count, header) = (words(&first).count(), [Header::Size, Header::RowsCols]);
    let (Some(&height), Some(&width)) = (sides.first(), sides.last()) else { return Ok(None) };
    let lines = sample::lines(source, 2);
    let is_header = match lines.get(1) {
        Some(next) => count == sides.len() && !is_row_like(&first, next, table),
        // The whole maze is on one line. A side of 1 would be too easy to find by chance.
        None => {
            sides.len() == 2
                && width.min(height) > 1
                && width.checked_mul(height) == Some(count as u64 - 2)
        }
    };
    if !is_header {
        return Ok(None);
    }
    let size = Size::new(width, height, header[sides.len() - 1]).map_err(|error| {
        error.mend("if these numbers are not the size, give --header none").at(source.place(0))
    })?;
    let is_gap = |c: char| is_space(c) || is_delimiter(c) || c == '"';
    for _ in sides {
        let word = source.span(0, is_gap);
        let end = source.span(word, |c| !is_gap(c) && !c.is_control());
        source.advance(end);
    }
    let gap = source.span(0, is_gap);
    source.advance(gap);
    Ok(Some(Size { detected: true, ..size }))
}

/// Whether one or two numbers read as a row of cells that matches the next row.
fn is_row_like(numbers: &str, next: &str, table: &Table) -> bool {
    let has_drawing = next.contains(['#', '█', '*', '%', '+', '[']) && !next.contains("e+");
    let alike = match (words(numbers).count(), words(next).next()) {
        (1, Some(below))
            if !table.knows(below) || !words(numbers).all(|word| table.knows(word)) =>
        {
            let cells = words(numbers).flat_map(str::chars);
            cells.clone().all(|c| table.knows_char(c)) && cells.count() == below.chars().count()
        }
        _ => words(numbers).all(|word| table.knows(word)),
    };
    alike && !has_drawing && words(numbers).count() == words(next).count()
}
