//! Array literals, as JSON, Python, numpy, C, Java and their like write them.
//!
//! A row is a bracket that holds values, or a string. Names, constructors and comments are
//! skipped, and the three kinds of bracket are treated alike.

use mazeway_grid::{Help, Setting};

use crate::{
    Cell,
    cells::{GridBuilder, Number, SymbolTable},
    ends::MarkedMaze,
    error::{Error, Result},
    text::{
        Source, sample,
        token::{
            Token, is_closer, is_delimiter, is_line_end, is_opener, is_punctuation, is_quote,
            is_space, number, skip_blanks, skip_name,
        },
    },
};

const MAX_DEPTH: usize = 8;

pub(super) fn starts(lines: &[String], table: &SymbolTable) -> bool {
    lines.first().is_some_and(|line| start(line, table).is_some())
}

pub(super) fn read(source: &mut Source, cells: GridBuilder) -> Result<MarkedMaze> {
    let line = sample::line(source);
    let declaration = &line[..start(&line, cells.table).unwrap_or(0)];
    skip_declaration(source, declaration);
    let mut array = Array { cells, depth: 0, rows: None };
    while array.step(source)? {}
    let Some(rows) = array.rows else {
        let error =
            source.error("there is no array of cells here").help("write it as [[0, 1], [0, 0]]");
        return Err(error.help(Help::choose(Setting::Format).when("if it is no array")));
    };
    if !array.cells.has_next_case() {
        skip_tail(source);
    }
    let [height, width] = subscripts(declaration)[..] else { return array.cells.into_rectangle() };
    // C lets the values of all rows share one pair of brackets.
    let count = array.cells.buffer.bits.len() as u64;
    let marked = match width.filter(|&width| count.is_multiple_of(width)) {
        Some(width) if rows.depth == 1 && !rows.are_strings => {
            array.cells.into_shape(width, count / width.max(1))?
        }
        _ => array.cells.into_rectangle()?,
    };
    // C fills a larger array of numbers with zeros, which are floor. A string may have room to spare.
    let found = (marked.maze.height(), marked.maze.width());
    let fits = |declared: Option<u64>, side: u32| {
        declared.is_none_or(|declared| {
            declared == side.into() || rows.are_strings && declared > side.into()
        })
    };
    if fits(height, found.0) && fits(width, found.1) {
        return Ok(marked);
    }
    let message = format!(
        "the array holds [{}][{}] cells, which is not the size declared for it",
        found.0, found.1
    );
    Err(Error::new(message).help("write out every cell, or correct the declaration"))
}

/// The sides in `int maze[4][5] =`, or `None` for one that is not a number.
fn subscripts(declaration: &str) -> Vec<Option<u64>> {
    declaration
        .split('[')
        .skip(1)
        .filter_map(|rest| Some(number(rest.split_once(']')?.0)))
        .collect()
}

/// Brackets are counted and not bytes, because a sample has longer characters in place of bytes
/// that are not UTF-8.
fn skip_declaration(source: &mut Source, declaration: &str) {
    if !declaration.is_empty() {
        let bytes = (0..).zip(source.buffered());
        let mut brackets = bytes.filter(|&(_, &byte)| is_opener(byte.into()));
        let at = brackets.nth(declaration.matches(is_opener).count()).map_or(0, |(at, _)| at);
        source.advance(at);
    }
}

/// Where in a line an array starts.
fn start(line: &str, table: &SymbolTable) -> Option<usize> {
    let is_comment = ["//", "/*", "# "].iter().any(|sign| line.trim_start().starts_with(sign));
    let mut brackets = line.match_indices(is_opener).filter(|(_, bracket)| !table.names(bracket));
    brackets
        .find(|&(at, _)| !is_comment && opens_array(&line[..at], &line[at..], table))
        .map(|(at, _)| at)
}

/// Whether the bracket that `rest` starts with is an array's. Those of a title, a colour code or
/// `int maze[4][4]` are not.
fn opens_array(before: &str, rest: &str, table: &SymbolTable) -> bool {
    let before = before.trim_matches(is_space);
    let inside = rest.trim_start_matches(|c| is_opener(c) || is_space(c));
    let is_nested = rest[..rest.len() - inside.len()].matches(is_opener).count() > 1;
    let (word, after) = inside.split_at(inside.find(ends_word).unwrap_or(inside.len()));
    let is_subscript = !is_nested && !before.is_empty() && after.starts_with(is_closer);
    let holds_value = (table.knows(word) || word.parse::<f64>().is_ok()) && !is_subscript;
    let goes_on =
        inside.is_empty() || inside.starts_with(|c| is_quote(c) || matches!(c, '/' | '#'));
    let is_expected = before.is_empty() || before.ends_with(['=', ':']);
    let holds_calls = is_expected && !word.is_empty() && after.starts_with('(');
    // A call's own bracket is skipped, so that its other arguments come after the array.
    let is_call = rest.starts_with('(') && !is_expected && (is_nested || !before.contains('='));
    !is_call
        && !before.ends_with('\x1B')
        && (holds_value || holds_calls || goes_on || is_nested && before.is_empty())
}

struct Array<'a> {
    cells: GridBuilder<'a>,
    /// The number of open brackets.
    depth: usize,
    /// The shape of the first row, which all rows must share.
    rows: Option<Rows>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Rows {
    depth: usize,
    are_strings: bool,
}

impl Array<'_> {
    /// Reads one token, and says whether the grid may go on.
    fn step(&mut self, source: &mut Source) -> Result<bool> {
        let Some((c, length)) = source.char(0) else {
            return if self.depth == 0 {
                Ok(false)
            } else {
                Err(source.error("a bracket is never closed"))
            };
        };
        let in_row = self.cells.buffer.column() > 0;
        if is_line_end(c) || c == ';' {
            // With no brackets of their own, rows end at these, as in MATLAB.
            if in_row && self.depth == 1 {
                self.cells.end_row(source)?;
            }
            if !source.take_line_end() {
                source.advance(1);
            }
        } else if is_space(c) || c == ',' {
            source.advance(length);
        } else if skip_comment(source) {
            self.cells.forget_gap();
        } else if is_opener(c) {
            if in_row || self.depth == MAX_DEPTH {
                let message =
                    if in_row { "a bracket among cells" } else { "brackets nest more than 8 deep" };
                return Err(source.error(message));
            }
            self.depth += 1;
            source.advance(1);
        } else if is_closer(c) {
            return self.close(source);
        } else {
            let token = Token::word(source, ends_word);
            if !skip_constructor(source, &token) {
                if self.depth == 0 {
                    return Ok(false);
                }
                self.value(source, &token)?;
            }
        }
        Ok(true)
    }

    fn close(&mut self, source: &mut Source) -> Result<bool> {
        let Some(rows) = self.rows.filter(|_| self.depth > 0) else { return Ok(false) };
        let closes_row = self.depth == rows.depth && !rows.are_strings && rows.depth > 1;
        if closes_row || self.cells.buffer.column() > 0 {
            self.cells.end_row(source)?;
        }
        self.depth -= 1;
        source.advance(1);
        if self.depth > 0 && self.cells.is_between_levels() {
            return Ok(true);
        }
        // Rows of values may stand alone, a line each, with no bracket round them all.
        Ok(self.depth + 1 >= rows.depth
            && (self.depth > 0 || !rows.are_strings && !self.cells.has_next_case()))
    }

    fn value(&mut self, source: &mut Source, token: &Token) -> Result<()> {
        if skip_name(source, token) {
            self.cells.forget_gap();
            return Ok(());
        }
        let is_cell = || {
            let text = token.text(source);
            let table = &self.cells.table;
            let is_number = || table.is_open_ended() && Number::parse(text.as_bytes()).is_some();
            text.chars().count() < 2
                || !text.contains(is_space) && table.knows(&text)
                || self.depth > 1 && is_number()
        };
        let are_strings = is_quote(source.buffered()[0].into())
            && self.rows.map_or_else(|| !is_cell(), |rows| rows.are_strings);
        let rows = Rows { depth: self.depth, are_strings };
        if *self.rows.get_or_insert(rows) != rows {
            return Err(source
                .error("this is not in a row like the first")
                .help(Help::choose(Setting::Profile).when("if the file holds more than a grid")));
        }
        self.cells.cell = if are_strings { Cell::Character } else { Cell::Token };
        if !rows.are_strings {
            return self.cells.take(source, token);
        }
        source.advance(1);
        loop {
            match source.char(0) {
                Some((c, _)) if is_quote(c) => break,
                Some((c, length)) if !is_line_end(c) => {
                    self.cells.take(source, &Token::bare(length))?
                }
                _ => return Err(source.error("a string is never closed")),
            }
        }
        self.cells.end_row(source)?;
        source.advance(1);
        Ok(())
    }
}

fn ends_word(c: char) -> bool {
    is_punctuation(c) || is_space(c) || c == '/'
}

/// Moves past `new`, or a name in front of a bracket such as `vec!`, `listOf` or `int[]`.
fn skip_constructor(source: &mut Source, token: &Token) -> bool {
    if !source.buffered()[0].is_ascii_alphabetic() {
        return false;
    }
    let subscripts = source.span(token.length, |c| matches!(c, '[' | ']' | ' ' | '0'..='9'));
    let length = match (source.byte(token.length), source.byte(subscripts)) {
        (Some(b'['), Some(b'{')) => subscripts,
        (Some(next), _) if is_opener(next.into()) || token.text(source) == "new" => token.length,
        _ => return false,
    };
    source.advance(length);
    true
}

/// Moves past a comment, if one is next. A `#` before a comma or a bracket is a cell.
fn skip_comment(source: &mut Source) -> bool {
    match *source.ahead(2) {
        [b'#', b',' | b']' | b'}', ..] => return false,
        [b'#', ..] | [b'/', b'/', ..] => source.skip_text(),
        [b'/', b'*', ..] => {
            source.advance(2);
            while source.byte(0).is_some() {
                let ends = |source: &mut Source, at| match source.ahead(at + 2)[at..] {
                    [] | [b'*', b'/', ..] => true,
                    [byte, ..] => is_line_end(byte.into()),
                };
                let length = (0..usize::MAX).find(|&at| ends(source, at)).unwrap_or(0);
                source.skip_prose(length);
                if !source.take_line_end() {
                    let length = source.buffered().len().min(2);
                    source.advance(length);
                    break;
                }
            }
        }
        _ => return false,
    }
    true
}

/// Moves past the rest of the statement: closing brackets, comments and numpy's `dtype=`.
fn skip_tail(source: &mut Source) {
    loop {
        skip_blanks(source, |c| is_closer(c) || is_delimiter(c));
        if source.ahead(5).starts_with(b"dtype") {
            let length = source.span(0, |c| c != '#' && !is_line_end(c));
            source.advance(length);
        } else if !skip_comment(source) {
            return;
        }
    }
}
