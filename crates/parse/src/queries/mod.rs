//! Lists of queries: Moving AI scenarios, lines of `x1 y1 x2 y2`, or a table under a heading.
//!
//! Answers are matched to queries by their order, so a line that may be a query is never skipped.

mod fields;
mod layout;
mod text;

use mazeway_grid::{InputError, Location, Point};

use self::{layout::Layout, text::Text};
use crate::{Input, text::Source};

/// A request for a route.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Query {
    /// Its line in the file, from 1.
    pub line: u64,
    /// The start. A coordinate that is negative or too great is `u32::MAX`, outside every map.
    pub from: Point,
    /// The goal, likewise.
    pub to: Point,
    /// The cost that a scenario gives.
    pub length: Option<Length>,
}

/// A published cost, which is only as exact as it was printed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Length {
    /// The number as printed.
    pub value: f64,
    /// How far the true cost may be from it.
    tolerance: f64,
}

/// Yields each query as its line arrives, in bounded memory.
///
/// A bad line yields an error, and reading goes on. Only an unclear heading, or a failure of the
/// input itself, is the last item.
pub struct Queries<'a> {
    source: Source<'a>,
    layout: Layout,
    state: State,
}

enum State {
    /// Only titles have come so far. If nothing else does, the first was no title: this is its error.
    Titles(Option<InputError>),
    /// A heading has come, and no row since.
    Heading,
    Rows,
    Done,
}

/// An error, and its offset in bytes from the start of the line.
type LineError = (usize, InputError);

const MAX_LINE_BYTES: usize = 1 << 20;

/// Reads every query, or fails at the first bad line. See [`Queries::new`].
pub fn queries<'a>(
    input: impl Into<Input<'a>>,
    size: (u32, u32),
) -> Result<Vec<Query>, InputError> {
    Queries::new(input, size).collect()
}

impl Query {
    /// Whether the cost of a cheapest path, or the lack of one, is what the scenario gives. Some
    /// scenarios give 0 where there is no path.
    pub fn agrees_with(&self, cost: Option<f64>) -> bool {
        self.length.is_none_or(|Length { value, tolerance }| match cost {
            None => value < 0.0 || value == 0.0 && self.from != self.to,
            Some(cost) => (cost - value).abs() <= tolerance,
        })
    }
}

impl<'a> Queries<'a> {
    /// `size` is the map's width and height, which a scenario must agree with.
    pub fn new(input: impl Into<Input<'a>>, size: (u32, u32)) -> Self {
        let source = Source::new(input.into());
        Self { source, layout: Layout::plain(size), state: State::Titles(None) }
    }
}

impl Iterator for Queries<'_> {
    type Item = Result<Query, InputError>;

    fn next(&mut self) -> Option<Self::Item> {
        let Self { source, layout, state } = self;
        while !matches!(state, State::Done) {
            // The last line's end is taken only now, since a CR waits to see whether an LF follows.
            while source.take_line_end() {}
            let number = source.line_number();
            let (item, length) = match source.line() {
                Some(bytes) => (state.read(bytes, number, layout), bytes.len()),
                None => match std::mem::replace(state, State::Done) {
                    State::Titles(title) => (title.map(Err), 0),
                    _ => (None, 0),
                },
            };
            if let Err(error) = source.or_read_error(Ok(())) {
                *state = State::Done;
                return Some(Err(error));
            }
            source.advance(length);
            if item.is_some() {
                source.note_progress();
                return item;
            }
        }
        None
    }
}

impl State {
    /// The query on a line, or its error. A line that may be skipped has neither.
    fn read(
        &mut self,
        bytes: &[u8],
        number: u64,
        layout: &mut Layout,
    ) -> Option<Result<Query, InputError>> {
        if bytes.len() > MAX_LINE_BYTES {
            return Some(Err(InputError::new(format!("line {number} is longer than 1 MiB"))));
        }
        // A name may be in any encoding, so what is not UTF-8 is an error only in a number.
        let line =
            str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Into::into);
        let locate = |(offset, error): LineError| {
            let (before, after) = line.split_at(offset);
            let column = before.chars().count() as u64 + 1;
            error.at(Location::new(number, column, before.as_bytes(), after.as_bytes()))
        };
        let error = match layout.query(&line) {
            Ok(query) => {
                *self = Self::Rows;
                return Some(Ok(Query { line: number, ..query }));
            }
            Err(error) => error,
        };
        match (text::classify(&line, layout), &mut *self) {
            (Text::Ignored, _) | (Text::Underline, Self::Titles(_) | Self::Heading) => {}
            (Text::Title, Self::Titles(first)) => _ = first.get_or_insert_with(|| locate(error)),
            (Text::Version, Self::Titles(_)) => *self = Self::Rows,
            (Text::Heading(columns), _) => (layout.columns, *self) = (Some(columns), Self::Heading),
            (Text::UnclearHeading, Self::Titles(_)) => {
                *self = Self::Done;
                let error = InputError::new("the heading does not say which column is which");
                let help = "name the columns x1, y1, x2 and y2, or put \"# \" before a title";
                return Some(Err(locate((0, error.help(help)))));
            }
            _ => {
                *self = Self::Rows;
                return Some(Err(locate(error)));
            }
        }
        None
    }
}
