//! Tells apart the formats that are plain rows: digits, characters and separated cells.

use crate::{
    Cell, Format, Options,
    cells::{Kind, Size, SymbolTable},
    formats::{Syntax, rows::Style},
    text::{
        sample::{MAX_LINE_BYTES, words},
        token::is_space,
    },
};

/// The format of the grid that starts with these lines. Line breaks mean nothing in a stream.
pub(super) fn format(
    lines: &[String],
    table: &SymbolTable,
    options: &Options,
    size: Option<Size>,
) -> (Format, Syntax) {
    let is_stream = size.is_some();
    let first = lines.first().map_or("", |line| line.trim_matches(is_space));
    let rows = Rows { first, lines, table };
    let delimiter = rows.delimiter();
    let digits_or_characters = if rows.has_digits() { Format::Digits } else { Format::Characters };
    if rows.floor_is_blank(delimiter, options, is_stream) {
        let format = match delimiter {
            Some(_) => Format::Separated,
            None if rows.has_spaces() => Format::Characters,
            None => digits_or_characters,
        };
        return (options.format.unwrap_or(format), Syntax::BlankFloor(delimiter));
    }
    let has_long_symbols =
        rows.has_long_symbols() || size.is_some_and(|size| rows.are_tokens(size.width));
    let format = options.format.unwrap_or(if has_long_symbols || words(first).nth(1).is_some() {
        Format::Separated
    } else {
        digits_or_characters
    });
    // A stream may be rows of characters with spaces between the rows.
    let has_tokens = format == Format::Separated && (has_long_symbols || !is_stream);
    let cell = options.cell.unwrap_or(if has_tokens { Cell::Token } else { Cell::Character });
    let is_given = options.cell.is_some() || options.format.is_some() || is_stream;
    (format, Syntax::Rows(Style { cell, delimiter, separated: has_tokens || is_given }))
}

fn are_single_characters(line: &str) -> bool {
    words(line).all(|word| word.chars().count() == 1)
}

/// The sampled lines of a grid.
struct Rows<'a> {
    first: &'a str,
    lines: &'a [String],
    table: &'a SymbolTable,
}

impl Rows<'_> {
    /// A comma comes last, since it may also be a decimal point. Tabs may also be indentation.
    fn delimiter(&self) -> Option<char> {
        let first = self.lines.first()?;
        let indent = |line: &String| line.find(|c| c != '\t');
        let has_tab_cells = self.lines.iter().any(|line| {
            line.trim().contains('\t')
                || indent(line) != indent(first) && are_single_characters(line)
        });
        let tab = Some('\t').filter(|_| has_tab_cells && !first.contains(",\t"));
        let separates = |&c: &char| {
            first.contains(c)
                && !self.table.knows_char(c)
                && !(c == ',' && self.has_decimal_commas())
        };
        [Some(';'), tab, Some(',')].into_iter().flatten().find(separates)
    }

    /// Whether costs are written as in `1,5 2,5`: with both commas and spaces between digits.
    fn has_decimal_commas(&self) -> bool {
        let joins = |sign: u8| {
            let mut triples = self.lines.iter().flat_map(|line| line.as_bytes().array_windows());
            triples
                .any(|&[a, b, c]: &[u8; 3]| a.is_ascii_digit() && b == sign && c.is_ascii_digit())
        };
        self.table.costs && joins(b',') && joins(b' ')
    }

    /// Whether the words of a stream in which any word may be a cell are its cells, and not its rows.
    fn are_tokens(&self, width: u32) -> bool {
        let (width, count) = (width as usize, words(self.first).count());
        let are_rows = self.words().all(|word| word.chars().count() == width);
        self.table.is_open_ended() && (count == width || count > 1 && !are_rows)
    }

    /// Whether spaces, or the empty cells of a table, are floor.
    fn floor_is_blank(&self, delimiter: Option<char>, options: &Options, is_stream: bool) -> bool {
        if self.table.guess(" ") != Some(Kind::Open) || options.format == Some(Format::Digits) {
            return false;
        }
        let has_digit = |word: &str| word.contains(|c: char| c.is_ascii_digit());
        let may_be_one_line = is_stream || options.square_line || self.lines.len() == 1;
        match delimiter {
            _ if self.table.names(" ") => true,
            _ if self.table.costs && (delimiter.is_some() || self.words().any(has_digit)) => false,
            Some(_) => !self.shows_floor(|word| !self.table.names_as_extra(word)),
            None if self.has_long_symbols() => false,
            // Digits that touch are not separated by the spaces among them.
            None if self.has_digits() => {
                !self.shows_floor(|_| true)
                    && (self.has_spaces() || !may_be_one_line)
                    && !self.lines.iter().all(|line| are_single_characters(line))
            }
            None if !self.shows_floor(|_| true) => true,
            None => {
                self.has_spaces()
                    && (options.format == Some(Format::Characters) || !self.spaces_separate())
            }
        }
    }

    /// Whether there is floor that is not blank, among the words that count.
    fn shows_floor(&self, counts: impl Fn(&str) -> bool) -> bool {
        let is_floor = |text: &str| self.table.guess(text) == Some(Kind::Open);
        let has_floor = |word: &str| word.split_inclusive(|_| true).any(is_floor);
        let mut words = self.words().filter(|word| counts(word));
        words.any(|word| if self.table.knows(word) { is_floor(word) } else { has_floor(word) })
    }

    /// Whether the spaces among the cells are only separators: the rows are of one length without
    /// them, or in most rows every character stands alone, and none has a blank for a cell.
    fn spaces_separate(&self) -> bool {
        let visible = |line: &str| line.chars().filter(|&c| !is_space(c)).count();
        let width = visible(self.first);
        let has_hole = |line: &String| line.trim().contains("   ") && visible(line) < width;
        let is_whole = self.first.len() < MAX_LINE_BYTES / 2;
        is_whole && self.lines.len() > 1 && self.lines.iter().all(|line| visible(line) == width)
            || 2 * self.lines.iter().filter(|line| are_single_characters(line)).count()
                >= self.lines.len()
                && !self.lines.iter().any(has_hole)
    }

    /// Whether cells are spelt like `-1`, `1.0` or `True`.
    fn has_long_symbols(&self) -> bool {
        let is_long = |word: &str| word.chars().count() > 1 && self.table.knows(word);
        let starts_long = |line: &String| words(line).next().is_some_and(is_long);
        if self.table.costs {
            // A column of costs, unless its words could be rows of digits, dots and markers.
            let is_packed =
                |word: &str| word.len() == self.first.len() && !word.contains(['-', 'i']);
            return self.words().all(|word| is_long(word) || self.table.number(word).is_some())
                && self.words().any(is_long)
                && (self.words().all(is_long) || !self.words().all(is_packed));
        }
        self.table.names_a_word() || self.lines.iter().take(2).all(starts_long)
    }

    fn has_digits(&self) -> bool {
        self.lines.iter().any(|line| line.contains(['0', '1', '3', '4'])) || self.table.costs
    }

    fn has_spaces(&self) -> bool {
        self.lines.iter().any(|line| words(line).nth(1).is_some())
    }

    fn words(&self) -> impl Iterator<Item = &str> {
        self.lines.iter().flat_map(|line| words(line))
    }
}
