//! Digits, characters and separated cells: rows in which every cell is written out.

use crate::{
    Cell,
    cells::{Cells, Lines},
    ends::Found,
    error::Result,
    size::Size,
    source::Source,
    token::{Token, at_fence, is_line_end, is_space, skip_blank_lines},
};

/// How the cells of a row are told apart.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Style {
    pub(crate) cell: Cell,
    /// A comma, a semicolon or a tab, of which two in a row enclose an empty cell.
    pub(crate) delimiter: Option<char>,
    /// Whether anything may lie between two cells of a row.
    pub(crate) separated: bool,
}

pub(super) fn read(source: &mut Source, mut cells: Cells, style: Style) -> Result<Found> {
    let stream = cells.size.filter(|size| !size.detected);
    cells.lines = if stream.is_some() { Lines::Stream } else { Lines::Even };
    let on_own_lines = source.at_line_start();
    let (mut indent, mut spacing) = (None, None);
    while !cells.is_full() {
        read_row(source, &mut cells, style, &mut indent)?;
        if cells.sheet.column() > 0 {
            cells.end_row(source)?;
        }
        if cells.is_full() {
            break;
        }
        // Blank lines end the maze, unless as many lie between every two rows.
        let line_ends = skip_blank_lines(source, |c| c == '"' || Some(c) == style.delimiter);
        let uneven = stream.is_none() && *spacing.get_or_insert(line_ends) != line_ends;
        if uneven || source.byte(0).is_none() || at_fence(source) {
            break;
        }
    }
    match stream {
        Some(size) => source.locate(cut(cells, size, on_own_lines)),
        None => cells.into_rectangle(),
    }
}

/// Reads up to a line end. `indent` is the number of empty cells in front of every row.
fn read_row(
    source: &mut Source,
    cells: &mut Cells,
    style: Style,
    indent: &mut Option<usize>,
) -> Result<()> {
    let (mut delimiters, mut apart) = (0, false);
    while let Some((c, length)) = source.char(0).filter(|&(c, _)| !is_line_end(c)) {
        let is_delimiter = Some(c) == style.delimiter;
        let empty_quotes = c == '"' && source.byte(1) == Some(b'"');
        if is_delimiter || is_space(c) || empty_quotes || c == '"' && style.cell == Cell::Character
        {
            (delimiters, apart) = (delimiters + usize::from(is_delimiter), true);
            source.advance(if empty_quotes { 2 } else { length });
            continue;
        }
        if cells.sheet.column() == 0 {
            if cells.lines == Lines::Even && *indent.get_or_insert(delimiters) != delimiters {
                return Err(source.error("this row does not start in the column of the first"));
            }
        } else if delimiters > 1 {
            return Err(source.error("the cell before this one is empty"));
        } else if apart && !style.separated {
            return Err(source.error("the cells of this row are apart, unlike those above").help(
                "if spaces are floor, give --open ' ' too; if the maze ends above this line, \
                 describe the file with --profile",
            ));
        }
        let token = match style.cell {
            Cell::Character => Token::bare(length),
            Cell::Token => Token::word(source, |c| Some(c) == style.delimiter),
        };
        cells.take(source, &token)?;
        if cells.is_full() {
            break;
        }
        (delimiters, apart) = (0, false);
    }
    Ok(())
}

/// Cuts a stream of cells into rows. Lines that are its columns betray a swapped header.
fn cut(cells: Cells, size: Size, on_own_lines: bool) -> Result<Found> {
    let turned = Some((size.height as usize, size.width as usize));
    if !cells.is_full() {
        Err(size.mismatch(&format!("the input ends after {} cells", cells.sheet.bits.len())))
    } else if on_own_lines && size.width != size.height && cells.sheet.rectangle() == turned {
        Err(size.swapped_error())
    } else {
        cells.into_shape(size.width.into(), size.height.into())
    }
}
