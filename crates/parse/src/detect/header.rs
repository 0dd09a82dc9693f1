//! Detects the numbers above a grid that give its size.

use mazeway_grid::{Help, Setting};

use crate::{
    Header,
    cells::{Size, SymbolTable},
    error::Result,
    text::{
        Source,
        sample::{self, MAX_LINE_BYTES, MAX_LINES, is_separator, words},
        token::{number, skip_blanks},
    },
};

/// Skips a header, if the grid has one, and returns the size that it gives.
pub(crate) fn read(source: &mut Source, table: &SymbolTable) -> Result<Option<Size>> {
    if words(&sample::line(source)).next().and_then(side).is_none() {
        return Ok(None);
    }
    let Some(sides) = sides(&sample::lines(source, 8), table) else {
        return if table.is_open_ended() {
            check_first_row(source).map(|()| None)
        } else {
            Ok(None)
        };
    };
    let header = if sides.len() == 1 { Header::Size } else { Header::RowsCols };
    let help = Help::set(Setting::Header, Header::None).when("if these numbers are not the size");
    let size = Size::new(sides[sides.len() - 1], sides[0], header);
    let size = source.locate(size.map_err(|error| error.help(help)))?;
    for _ in sides {
        skip_blanks(source, is_separator);
        let end = source.span(0, |c| !is_separator(c) && !c.is_control());
        let next = source.span(end, is_separator);
        source.advance(next);
    }
    Ok(Some(Size { detected: true, ..size }))
}

/// Where any number may be a cell, refuses a first row that also gives the size of the rest.
fn check_first_row(source: &mut Source) -> Result<()> {
    let lines = sample::lines(source, MAX_LINES);
    let (first, below) = (words(&lines[0]), lines.len() as u64 - 1);
    let [a, b] = first.clone().take(2).map_while(side).collect::<Vec<_>>()[..] else {
        return Ok(());
    };
    let is_height = |rows| rows == below || rows > below && lines.len() == MAX_LINES;
    let fits = match first.count() as u64 - 2 {
        0 => a == 2 && is_height(b) || b == 2 && is_height(a),
        cells => below == 0 && a.min(b) > 1 && a.checked_mul(b) == Some(cells),
    };
    if !fits {
        return Ok(());
    }
    let order = if b == 2 || below == 0 { Header::RowsCols } else { Header::WidthHeight };
    Err(source
        .error("these two numbers could be the size, or cells")
        .help(Help::set(Setting::Header, Header::None).when("if they are cells"))
        .help(Help::set(Setting::Header, order).when("if they are the size")))
}

/// The one or two numbers of the header that these lines start with.
pub(super) fn sides(lines: &[String], table: &SymbolTable) -> Option<Vec<u64>> {
    let (first, below) = lines.split_first()?;
    let mut sides: Vec<u64> = words(first).take(2).map_while(side).collect();
    let others = (words(first).count() - sides.len()) as u64;
    let is_header = match (&sides[..], below) {
        // The whole maze is on one line. One side, or a side of 1, would fit too often by chance.
        (&[a, b], []) if !table.is_open_ended() => a.min(b) > 1 && a.checked_mul(b) == Some(others),
        ([], _) | (_, []) => false,
        _ => {
            let second = second_side(lines, table);
            sides.extend(second);
            others == 0 && (second.is_some() || !is_row(first, below, table))
        }
    };
    is_header.then_some(sides)
}

fn side(word: &str) -> Option<u64> {
    number(word).filter(|_| word.starts_with(|c| matches!(c, '1'..='9')))
}

/// The second of two sides that have a line each, above a row as long as one of them.
fn second_side(lines: &[String], table: &SymbolTable) -> Option<u64> {
    let [first, second, row, ..] = lines else { return None };
    let sides = [side(first.trim_matches(is_separator))?, side(second.trim_matches(is_separator))?];
    let fits = has_width(row, &sides) || row.len() > MAX_LINE_BYTES / 2;
    (fits && !is_row(second, &lines[2..], table)).then_some(sides[1])
}

fn has_width(row: &str, sides: &[u64]) -> bool {
    [words(row).count(), row.trim().chars().count()].iter().any(|&n| sides.contains(&(n as u64)))
}

/// Whether one or two numbers also read as a row of cells like the rows below.
fn is_row(numbers: &str, below: &[String], table: &SymbolTable) -> bool {
    let (next, has) = (&below[0], |symbols: &[char]| below.iter().any(|row| row.contains(symbols)));
    let is_cell = |word: &str| table.knows(word);
    let is_digits = |word: &str| word.chars().all(|c| table.knows_char(c));
    if table.is_open_ended() {
        let length = |line: &str| line.trim_matches(is_separator).chars().count();
        return !next.trim_start().starts_with(['[', '{', '+'])
            && words(numbers).count() == words(next).count()
            && (words(next).count() > 1 || length(numbers) == length(next));
    }
    // Numbers are cells only above other digits.
    if !has(&['0', '1', '3', '4']) {
        return false;
    }
    let is_aligned = words(numbers).count() == words(next).count()
        && (words(numbers).all(is_cell)
            && words(next).all(|word| is_cell(word) || word.len() == 1)
            || words(numbers)
                .zip(words(next))
                .all(|(a, b)| is_digits(a) && a.len() == b.chars().count()));
    // Where floor is blank, rows have no fixed number of words: count fields or characters.
    let sides: Vec<u64> = words(numbers).filter_map(side).collect();
    let is_among_blanks = !has(&['0', '.'])
        && match [';', ',', '\t'].into_iter().find(|&c| next.contains(c)) {
            Some(c) => {
                words(numbers).all(is_cell) && numbers.matches(c).count() == next.matches(c).count()
            }
            None => {
                words(numbers).all(is_digits)
                    && (numbers.len() == next.len()
                        || !below.iter().all(|row| words(row).all(is_cell)))
                    && !has_width(next, &sides)
            }
        };
    is_aligned || is_among_blanks
}
