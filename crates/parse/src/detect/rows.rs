//! Tells apart the forms that are plain rows: digits, characters and separated cells.

use crate::{
    Cell, Format, Options,
    forms::{Plan, rows::Style},
    sample::{CLIP, words},
    symbols::{Kind, Table},
    token::is_space,
};

/// The form of the grid that starts with these lines. Line breaks mean nothing in a stream.
pub(super) fn form(
    lines: &[String],
    table: &Table,
    options: &Options,
    is_stream: bool,
) -> (Format, Plan) {
    let first = lines.first().map_or("", |line| line.trim_matches(is_space));
    let rows = Rows { first, lines, table };
    let delimiter = rows.delimiter();
    if rows.floor_is_blank(delimiter, options.format) {
        let form = if delimiter.is_some() { Format::Separated } else { Format::Characters };
        return (form, Plan::Spaces(delimiter));
    }
    let has_long_symbols = rows.has_long_symbols();
    let form = options.format.unwrap_or(if has_long_symbols || words(first).nth(1).is_some() {
        Format::Separated
    } else if rows.has_digits() {
        Format::Digits
    } else {
        Format::Characters
    });
    // A stream may be rows of characters with spaces between the rows.
    let has_tokens = form == Format::Separated && (has_long_symbols || !is_stream);
    let cell = options.cell.unwrap_or(if has_tokens { Cell::Token } else { Cell::Character });
    let is_given = options.cell.is_some() || options.format.is_some() || is_stream;
    (form, Plan::Rows(Style { cell, delimiter, separated: has_tokens || is_given }))
}

struct Rows<'a> {
    first: &'a str,
    lines: &'a [String],
    table: &'a Table,
}

impl Rows<'_> {
    /// A comma comes last, since it may also be a decimal point.
    fn delimiter(&self) -> Option<char> {
        let separates = |&c: &char| self.first.contains(c) && !self.table.knows_char(c);
        let tab = Some('\t').filter(|_| !self.first.contains(",\t"));
        [Some(';'), tab, Some(',')].into_iter().flatten().find(separates)
    }

    /// Whether spaces, or the empty cells of a table, are floor.
    fn floor_is_blank(&self, delimiter: Option<char>, form: Option<Format>) -> bool {
        if self.table.guess(" ") != Some(Kind::Open) {
            return false;
        }
        match (delimiter, form) {
            (Some(delimiter), _) => {
                !self.shows_floor() && (!self.has_digits() || self.has_empty_cell(delimiter))
            }
            (None, Some(Format::Digits | Format::Separated)) => false,
            (None, _) if self.table.names(" ") => true,
            (None, _) if self.has_long_symbols() => false,
            // Digits that touch are not separated by the spaces among them.
            (None, _) if self.has_digits() => {
                !self.shows_floor() && self.has_spaces() && self.words().any(|word| word.len() > 1)
            }
            (None, _) if !self.shows_floor() => true,
            (None, _) => self.has_spaces() && (form.is_some() || !self.spaces_separate()),
        }
    }

    /// Whether there is floor that is not blank.
    fn shows_floor(&self) -> bool {
        let is_floor = |text: &str| self.table.guess(text) == Some(Kind::Open);
        let has_floor = |word: &str| word.split_inclusive(|_| true).any(is_floor);
        self.words()
            .any(|word| if self.table.knows(word) { is_floor(word) } else { has_floor(word) })
    }

    /// Whether the spaces among the cells stand for nothing: the rows are of one length without
    /// them, or every character stands alone and no row has a hole where one is left out.
    fn spaces_separate(&self) -> bool {
        let ink = |line: &str| line.chars().filter(|&c| !is_space(c)).count();
        let width = ink(self.first);
        let has_hole = |line: &String| line.trim().contains("   ") && ink(line) < width;
        let is_whole = self.first.len() < CLIP / 2;
        is_whole && self.lines.len() > 1 && self.lines.iter().all(|line| ink(line) == width)
            || self.words().all(|word| word.chars().count() == 1)
                && !self.lines.iter().any(has_hole)
    }

    /// Whether cells are spelt like `-1`, `1.0` or `True`.
    fn has_long_symbols(&self) -> bool {
        let is_long = |word: &str| word.chars().count() > 1 && self.table.knows(word);
        let starts_long = |line: &String| words(line).next().is_some_and(is_long);
        self.table.names_a_word() || self.lines.iter().take(2).all(starts_long)
    }

    fn has_digits(&self) -> bool {
        self.lines.iter().any(|line| line.contains('0') || line.contains('1'))
    }

    fn has_spaces(&self) -> bool {
        self.lines.iter().any(|line| words(line).nth(1).is_some())
    }

    fn has_empty_cell(&self, delimiter: char) -> bool {
        self.lines.iter().any(|line| {
            let inside = line.trim_matches(|c| c == delimiter || c == '"' || is_space(c));
            inside.split(delimiter).any(|field| words(field).next().is_none())
        })
    }

    fn words(&self) -> impl Iterator<Item = &str> {
        self.lines.iter().flat_map(|line| words(line))
    }
}
