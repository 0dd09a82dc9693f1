//! Numbers above a grid that nobody announced.

use crate::{
    Header,
    error::Result,
    sample::{self, CLIP, is_gap, words},
    size::Size,
    source::Source,
    symbols::Table,
    token::{number, skip_blanks},
};

/// Moves past a header, if the grid has one, and returns the size that it gives.
pub(crate) fn take(source: &mut Source, table: &Table) -> Result<Option<Size>> {
    let first = sample::line(source);
    let mut sides: Vec<u64> = words(&first).take(2).map_while(side).collect();
    if sides.is_empty() {
        return Ok(None);
    }
    let others = (words(&first).count() - sides.len()) as u64;
    let lines = sample::lines(source, 3);
    let lower = second_side(&lines, table);
    sides.extend(lower);
    let (height, width) = (sides[0], sides[sides.len() - 1]);
    let header = if sides.len() == 1 { Header::Size } else { Header::RowsCols };
    let is_header = match lines.get(1) {
        Some(next) => others == 0 && (lower.is_some() || !is_row_like(&first, next, table)),
        // The whole maze is on one line. One side, or a side of 1, would fit too often by chance.
        None => {
            sides.len() == 2 && width.min(height) > 1 && width.checked_mul(height) == Some(others)
        }
    };
    if !is_header {
        return Ok(None);
    }
    let help = "if these numbers are not the size, give --header none";
    let size = source.locate(Size::new(width, height, header).map_err(|error| error.help(help)))?;
    for _ in sides {
        skip_blanks(source, is_gap);
        let end = source.span(0, |c| !is_gap(c) && !c.is_control());
        let next = source.span(end, is_gap);
        source.advance(next);
    }
    Ok(Some(Size { detected: true, ..size }))
}

fn side(word: &str) -> Option<u64> {
    number(word).filter(|_| !word.starts_with('0'))
}

/// The second of two sides that have a line each, above a row as long as one of them.
fn second_side(lines: &[String], table: &Table) -> Option<u64> {
    let [first, second, row] = lines else { return None };
    let (upper, lower) = (side(first.trim_matches(is_gap))?, side(second.trim_matches(is_gap))?);
    let lengths = [words(row).count(), row.trim().chars().count()].map(|length| length as u64);
    let fits = lengths.contains(&upper) || lengths.contains(&lower) || row.len() > CLIP / 2;
    (fits && !is_row_like(second, row, table)).then_some(lower)
}

/// Whether one or two numbers read as a row of cells that is like the next row.
fn is_row_like(numbers: &str, next: &str, table: &Table) -> bool {
    // A 3 and a 4 are markers only among digits.
    let is_drawn = next.trim_start().starts_with(['#', '█', '*', '%', '+', '['])
        || !numbers.contains(['0', '1']) && !next.contains(|c: char| c.is_ascii_digit());
    let is_cell = |word: &str| table.knows(word);
    let as_tokens =
        words(numbers).all(is_cell) && words(next).all(|word| is_cell(word) || word.len() == 1);
    let as_digits = words(numbers).zip(words(next)).all(|(digits, below)| {
        digits.len() == below.chars().count() && digits.chars().all(|c| table.knows_char(c))
    });
    !is_drawn && words(numbers).count() == words(next).count() && (as_tokens || as_digits)
}
