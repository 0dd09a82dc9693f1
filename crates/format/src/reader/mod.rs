//! Parses an answer with the template that would have written it.
//!
//! Spacing and line ends do not matter, as on most judges, so long as words and numbers stay
//! whole and apart. Full-width punctuation and digits are read as the ASCII ones.

mod tokens;

use std::fmt;

use mazeway_grid::{Direction, Moves, Point};
use serde::Serialize;

use self::tokens::{Spacing, spacing, to_half_width};
use crate::{
    printable::Printable,
    template::{Context, Expression, Placeholder, Style, Template},
};

/// A cursor in a text that holds answers. It is cheap to copy, to try one template after another.
#[derive(Clone, Copy, Debug)]
pub struct Reader<'a> {
    text: &'a str,
    at: usize,
}

/// The values in an answer, not yet checked. Cells and moves are in the order written.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct ParsedAnswer {
    /// Each number and its expression, in ASCII digits.
    pub numbers: Vec<(Expression, String)>,
    /// The cells of `{path}`, from 0. One before the first row or column wraps, as a step does.
    pub cells: Option<Vec<Point>>,
    /// The moves of `{moves}`.
    pub moves: Option<Vec<Direction>>,
    /// In their place, each move's change of column and row, if any is written as `+1,-2`.
    pub offsets: Option<Vec<(i32, i32)>>,
}

/// Text that does not match the template.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct ReadError {
    /// The line, from 1.
    pub line: usize,
    /// The column, from 1, in characters.
    pub column: usize,
    /// What should have come there, such as `a number` or `"YES"`.
    pub expected: String,
    /// The start of what came instead, unescaped. It is empty at the end of the text.
    pub found: String,
}

impl<'a> Reader<'a> {
    /// The beginning of a text.
    pub fn new(text: &'a str) -> Self {
        Self { text, at: 0 }
    }

    /// Reads one answer. After an error the cursor has not moved.
    ///
    /// Where another answer may follow, give the `last_cells` that a path can end on. A path then
    /// ends there, or at spacing wider than its separator, rather than run on into the next answer.
    pub fn read(
        &mut self,
        template: &Template,
        context: Context,
        last_cells: Option<&[Point]>,
    ) -> Result<ParsedAnswer, ReadError> {
        let (mut reader, mut answer, style) = (*self, ParsedAnswer::default(), template.style());
        reader.expect(&template.texts[0])?;
        for (&expression, text) in template.expressions.iter().zip(&template.texts[1..]) {
            match expression.first {
                Placeholder::Path => answer.cells = Some(reader.cells(style, last_cells)?),
                Placeholder::Moves
                    if let Some(offsets) = reader.attempt(|it| it.offsets(style)) =>
                {
                    answer.offsets = Some(offsets);
                }
                Placeholder::Moves => {
                    let strict = last_cells.is_some();
                    answer.moves = Some(reader.moves(style, context.moves, strict, text)?);
                }
                _ => answer.numbers.push((expression, reader.number()?)),
            }
            reader.expect(text)?;
        }
        if reader.is_inside_word() {
            return Err(reader.error("the end of the answer"));
        }
        *self = reader;
        Ok(answer)
    }

    /// Consumes `literal`, if it comes next.
    pub fn eat(&mut self, literal: &str) -> bool {
        self.attempt(|reader| reader.literal(literal)).is_some()
    }

    /// Consumes any spacing and then `symbol`, which may be part of a word, as in a row of a grid.
    pub fn eat_symbol(&mut self, symbol: &str) -> bool {
        let after = self.rest().trim_start().strip_prefix(symbol.trim());
        after.inspect(|after| self.at = self.text.len() - after.len()).is_some()
    }

    /// Consumes a text of many values, or says which value differs first.
    pub fn expect_values(&mut self, text: &str) -> Result<(), ReadError> {
        let mut reader = *self;
        for value in text.split_whitespace().flat_map(|word| word.split_inclusive(',')) {
            let whole =
                |reader: &mut Self| reader.literal(value).filter(|()| !reader.is_inside_word());
            if reader.attempt(whole).is_none() {
                return Err(reader.error(&format!("\"{value}\"")));
            }
        }
        *self = reader;
        Ok(())
    }

    /// Whether nothing but spacing is left.
    pub fn is_done(&self) -> bool {
        self.rest().trim_start().is_empty()
    }

    /// Whether nothing but spacing is left on this line.
    pub fn is_line_done(&self) -> bool {
        self.is_done() || spacing(self.gap()) == Spacing::Line
    }

    /// The error of finding what comes next in place of what was `expected`.
    pub fn error(&self, expected: &str) -> ReadError {
        let at = if self.is_done() { self.at } else { self.at + self.gap().len() };
        let (before, after) = self.text.split_at(at);
        let mut line = after.lines().next().unwrap_or_default().trim_end().chars();
        ReadError {
            line: before.matches('\n').count() + 1,
            column: before.chars().rev().take_while(|&character| character != '\n').count() + 1,
            expected: expected.into(),
            found: line.by_ref().take(24).collect::<String>() + line.next().map_or("", |_| "…"),
        }
    }

    fn expect(&mut self, literal: &str) -> Result<(), ReadError> {
        match literal.trim() {
            _ if self.eat(literal) => Ok(()),
            "" => Err(self.error("a space")),
            words => Err(self.error(&format!("\"{words}\""))),
        }
    }

    fn cells(&mut self, style: &Style, last: Option<&[Point]>) -> Result<Vec<Point>, ReadError> {
        let first = self.attempt(|reader| reader.cell(style));
        let example = || format!("a cell such as \"{}\"", style.format_cell(Point::new(1, 2)));
        let mut cell = first.ok_or_else(|| self.error(&example()))?;
        let mut cells = vec![cell];
        while !last.is_some_and(|last| last.contains(&cell)) {
            let next = self.attempt(|reader| {
                reader.separator(&style.cell_separator, last.is_some())?;
                reader.cell(style)
            });
            let Some(next) = next else { break };
            cell = next;
            cells.push(cell);
        }
        Ok(cells)
    }

    fn cell(&mut self, style: &Style) -> Option<Point> {
        self.literal(&style.cell.before)?;
        let first = self.coordinate()?;
        // Otherwise a lone number after the path would pair up with the one on the next line.
        self.separator(&style.cell.between, true)?;
        let second = self.coordinate()?;
        self.literal(&style.cell.after)?;
        let [x, y] = style.cell.in_order([first, second]).map(|n| n.wrapping_sub(style.base));
        Some(Point::new(x, y))
    }

    fn coordinate(&mut self) -> Option<u32> {
        self.at += self.gap().len();
        let sign = if self.character('-').is_some() { -1 } else { 1 };
        let mut value = self.digit()?;
        while let Some(digit) = self.digit() {
            value = value.checked_mul(10)?.checked_add(digit)?;
        }
        Some((sign * i32::try_from(value).ok()?).cast_unsigned())
    }

    fn moves(
        &mut self,
        style: &Style,
        rule: Moves,
        strict: bool,
        following: &str,
    ) -> Result<Vec<Direction>, ReadError> {
        let directions = &Direction::ALL[..if rule == Moves::Four { 4 } else { 8 }];
        let mut names: Vec<_> =
            directions.iter().map(|&d| (&*style.letters[d as usize], d)).collect();
        names.sort_by_key(|(name, _)| std::cmp::Reverse(name.len()));
        let has_words_after = !following.trim().is_empty();
        let one = |reader: &mut Self| {
            // The text after the moves may begin with the letter of a move, as "Length" does.
            if has_words_after && !reader.is_inside_word() && { *reader }.eat(following) {
                return None;
            }
            reader.at += reader.gap().len();
            let (name, direction) =
                names.iter().find(|(name, _)| reader.rest().starts_with(name))?;
            reader.at += name.len();
            Some(*direction)
        };
        let mut moves = Vec::from_iter(self.attempt(one));
        let separator = style.move_separator(rule);
        while let Some(next) = self.attempt(|reader| {
            reader.separator(separator, strict)?;
            one(reader)
        }) {
            moves.push(next);
        }
        if !moves.is_empty() && self.is_inside_word() {
            let names = style.letters[..directions.len()].join(", ");
            let wanted = if separator.is_empty() { "a move" } else { "a separator between moves" };
            return Err(self.error(&format!("{wanted} ({names})")));
        }
        Ok(moves)
    }

    /// The moves on one line, if at least one is written as a change of column and row.
    fn offsets(&mut self, style: &Style) -> Option<Vec<(i32, i32)>> {
        let signed = |reader: &mut Self| {
            let has_sign =
                reader.literal("+").is_some() || reader.rest().trim_start().starts_with('-');
            has_sign.then(|| reader.coordinate()).flatten().map(u32::cast_signed)
        };
        let offset = |reader: &mut Self| {
            Some((signed(reader)?, reader.literal(",").and_then(|()| signed(reader))?))
        };
        let line = self.rest().trim_start().lines().next()?;
        (line.contains(",+") || line.contains(",-")).then_some(())?;
        let mut offsets = Vec::new();
        while offsets.is_empty() || !self.is_line_done() {
            self.eat(style.move_separator.as_deref().unwrap_or_default());
            // Diagonals come last, and their names may begin with those of straight moves.
            let mut named = Direction::ALL.into_iter().rev();
            let by_name =
                |reader: &mut Self| named.find(|&way| reader.eat(&style.letters[way as usize]));
            match self.attempt(offset).or_else(|| self.attempt(by_name).map(Direction::delta)) {
                Some(next) => offsets.push(next),
                None => break,
            }
        }
        Some(offsets).filter(|offsets| !offsets.is_empty())
    }

    fn number(&mut self) -> Result<String, ReadError> {
        let start = self.at + self.gap().len();
        let found = self.attempt(|reader| {
            reader.at = start;
            reader.character('-');
            reader.digits()?;
            reader.attempt(|reader| reader.character('.').and_then(|()| reader.digits()));
            Some(reader.text[start..reader.at].chars().map(to_half_width).collect())
        });
        found.ok_or_else(|| self.error("a number"))
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { line, column, expected, found } = self;
        let found = if found.is_empty() { "nothing more".into() } else { format!("\"{found}\"") };
        let (expected, found) = (Printable(expected), Printable(found));
        write!(f, "line {line}, column {column}: expected {expected}, found {found}")
    }
}

impl std::error::Error for ReadError {}
