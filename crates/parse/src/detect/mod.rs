//! Detection: what comes before a grid, and which form the grid is in.

pub(crate) mod header;
mod sample;
pub(crate) mod title;

use self::sample::{MOST_LINES, words};
use crate::{
    Cell, Form, Options,
    forms::{array, map, rows::Style, walls},
    size::Size,
    source::Source,
    symbols::{Kind, Table},
    token::is_space,
};

/// How to read a grid.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Plan {
    Rows(Style),
    Spaces {
        delimiter: Option<char>,
    },
    /// The array starts so many bytes into the line.
    Array {
        start: usize,
    },
    Walls,
    Map,
}

/// The form of the grid at the cursor, and how to read it.
pub(crate) fn form(
    source: &mut Source,
    table: &Table,
    options: &Options,
    size: Option<Size>,
) -> (Form, Plan) {
    let sure_size = size.filter(|size| !size.detected);
    let count = sure_size.map_or(MOST_LINES, |size| MOST_LINES.min(size.height as usize));
    let first = sample::line(source);
    let is = |form: Form, looks_so: bool| options.form.map_or(looks_so, |given| given == form);
    if is(Form::Map, map::starts(&first)) {
        return (Form::Map, Plan::Map);
    }
    let start = array::start(&first, table);
    if is(Form::Array, start.is_some()) {
        // The sample may have replaced stray bytes by longer ones, so count brackets instead.
        let earlier = first[..start.unwrap_or(0)].matches(['[', '{', '(']).count();
        let mut brackets =
            source.buffered().iter().enumerate().filter(|(_, byte)| b"[{(".contains(byte));
        let start = start.and_then(|_| brackets.nth(earlier)).map_or(0, |(at, _)| at);
        return (Form::Array, Plan::Array { start });
    }
    let lines = sample::lines(source, count);
    if is(Form::Walls, walls::starts(&lines, table)) {
        return (Form::Walls, Plan::Walls);
    }
    rows(
        &Evidence { first: first.trim_matches(is_space), lines: &lines, table },
        options,
        sure_size.is_some(),
    )
}

/// Tells digits, characters and separated cells apart.
fn rows(evidence: &Evidence, options: &Options, is_stream: bool) -> (Form, Plan) {
    let Evidence { first, table, .. } = *evidence;
    let is_raw = matches!(options.form, Some(Form::Digits | Form::Characters));
    let delimiter = evidence.delimiter();
    let floor_is_blank = table.guess(" ") == Some(Kind::Open)
        && match (delimiter, options.form) {
            (Some(delimiter), _) => !evidence.shows_floor() && evidence.has_empty_cell(delimiter),
            (None, Some(Form::Digits | Form::Separated)) => false,
            (None, _) if table.names(" ") => true,
            (None, _) if evidence.has_digits() || table.names_a_word() => false,
            (None, _) => {
                !evidence.shows_floor() || evidence.has_spaces() && (is_raw || !evidence.is_table())
            }
        };
    if floor_is_blank {
        let form = if delimiter.is_some() { Form::Separated } else { Form::Characters };
        return (form, Plan::Spaces { delimiter });
    }
    let apart = options.form.map_or(words(first).nth(1).is_some(), |form| form == Form::Separated);
    let is_word = |word: &str| word.chars().count() > 1 && table.knows(word);
    let has_words = table.names_a_word()
        || evidence.lines.iter().take(2).all(|line| words(line).next().is_some_and(is_word));
    // A stream may be rows of characters with spaces between the rows.
    let tokens = !is_raw && (has_words || apart && !is_stream);
    let cell = options.cell.unwrap_or(if tokens { Cell::Token } else { Cell::Character });
    let separated = cell == Cell::Token || options.cell.is_some() || is_stream || is_raw;
    let form = match options.form {
        Some(form) => form,
        None if apart || has_words => Form::Separated,
        None if evidence.has_digits() => Form::Digits,
        None => Form::Characters,
    };
    (form, Plan::Rows(Style { cell, delimiter, separated }))
}

/// The first lines of a grid.
#[derive(Clone, Copy)]
struct Evidence<'a> {
    first: &'a str,
    lines: &'a [String],
    table: &'a Table,
}

impl Evidence<'_> {
    /// A comma comes last, since it may also be a decimal point.
    fn delimiter(&self) -> Option<char> {
        let has = |c: char| self.first.contains(c) && !self.table.knows_char(c);
        let has_tabs = has('\t') && !self.first.contains(",\t");
        [(';', has(';')), ('\t', has_tabs), (',', has(','))]
            .into_iter()
            .find_map(|(c, has)| has.then_some(c))
    }

    fn words(&self) -> impl Iterator<Item = &str> {
        self.lines.iter().flat_map(|line| words(line))
    }

    /// Whether there is floor other than spaces.
    fn shows_floor(&self) -> bool {
        let is_floor = |text: &str| self.table.guess(text) == Some(Kind::Open);
        self.words().any(|word| match self.table.knows(word) {
            true => is_floor(word),
            false => word.chars().any(|c| is_floor(c.encode_utf8(&mut [0; 4]))),
        })
    }

    fn has_digits(&self) -> bool {
        let is_boolean = |word: &str| word.len() > 3 && self.table.knows(word);
        self.lines.iter().any(|line| line.contains('0') || line.contains('1'))
            || words(self.first).any(is_boolean)
    }

    fn has_spaces(&self) -> bool {
        self.lines.iter().any(|line| words(line).nth(1).is_some())
    }

    /// Whether every character stands alone, and no row leaves a cell blank.
    fn is_table(&self) -> bool {
        let is_clipped = self.first.len() > sample::CLIP / 2;
        let has_blank = |line: &String| {
            line.trim_matches(is_space).contains("   ") && !self.first.contains("   ")
        };
        self.words().all(|word| word.chars().count() == 1)
            && (is_clipped
                || !self
                    .lines
                    .iter()
                    .any(|line| has_blank(line) && words(line).count() < words(self.first).count()))
    }

    fn has_empty_cell(&self, delimiter: char) -> bool {
        self.lines.iter().any(|line| {
            let inside = line.trim_matches(|c| c == delimiter || c == '"' || is_space(c));
            inside.split(delimiter).any(|field| words(field).next().is_none())
        })
    }
}
