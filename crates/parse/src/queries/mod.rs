//! Lists of queries: Moving AI scenarios, lines of `x1 y1 x2 y2`, or a table under a heading. Edits
//! of the map may come among them.

mod fields;
mod heading;
mod layout;
mod reader;
mod text;

use mazeway_grid::{InputError, Point};

pub use self::reader::Requests;
use crate::Input;

/// What a line asks for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Request {
    /// A route.
    Query(Query),
    /// A change to the map, for the queries after it.
    Edit(Edit),
}

/// A line `wall X Y` or `open X Y`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Edit {
    /// Its line in the file, from 1.
    pub line: u64,
    /// The cell to change. A coordinate that is negative or too great is `u32::MAX`.
    pub cell: Point,
    /// Whether the cell is to be open.
    pub open: bool,
}

/// A line that cannot be read, or a failure of the input itself.
#[derive(Clone, Debug)]
pub struct BadLine {
    /// What is wrong, and where.
    pub error: InputError,
    /// Whether it stands in the place of a query, so that its writer expects an answer.
    pub is_query: bool,
}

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

/// An error, and its offset in bytes from the start of the line.
type LineError = (usize, InputError);

/// Reads a list that holds only queries, or fails at the first other line. See [`Requests::new`].
pub fn queries<'a>(
    input: impl Into<Input<'a>>,
    size: (u32, u32),
) -> Result<Vec<Query>, InputError> {
    let query = |request: Result<Request, BadLine>| match request.map_err(|bad| bad.error)? {
        Request::Query(query) => Ok(query),
        Request::Edit(Edit { line, .. }) => {
            Err(InputError::new(format!("line {line} is an edit, not a query")))
        }
    };
    Requests::new(input, size).map(query).collect()
}

impl Request {
    /// The query, if it is one.
    #[inline]
    pub fn query(&self) -> Option<&Query> {
        if let Self::Query(query) = self { Some(query) } else { None }
    }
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
