//! The answers to queries, a line each.

use std::io::{self, Write};

use mazeway_grid::{Cost, Point};

use crate::{
    json,
    number::{put_number, write_cost},
    printer::Printer,
};

mazeway_grid::named_enum! {
    /// What is printed of a route.
    pub enum RouteFormat {
        /// One number.
        Cost = "cost",
        /// The ends and the cells where it turns, as `x,y` separated by spaces.
        Waypoints = "waypoints",
        /// Every cell, likewise.
        Path = "path",
        /// An object with the query, the cost and every cell.
        Json = "json",
    }
}

/// The answer to one query.
#[derive(Clone, Copy, Debug)]
pub struct RouteAnswer<'a> {
    /// The start and the goal.
    pub ends: (Point, Point),
    /// The cost of a cheapest path, if there is one.
    pub cost: Option<Cost>,
    /// The waypoints or the cells of that path, whichever the format lists.
    pub cells: &'a [Point],
    /// What is wrong with the query, if anything.
    pub error: Option<&'a str>,
}

impl RouteFormat {
    /// Writes one line. With no path, every format but JSON is `-1`.
    #[inline]
    pub fn write(self, answer: RouteAnswer, out: &mut Printer<impl Write>) -> io::Result<()> {
        match (self, answer.cost) {
            (Self::Json, _) => write_object(answer, out)?,
            (_, None) => out.write_all(b"-1")?,
            (Self::Cost, Some(cost)) => write_cost(cost, out)?,
            (Self::Waypoints | Self::Path, Some(_)) => write_cells(answer.cells, b" ", out)?,
        }
        out.write_all(b"\n")
    }

    /// Writes the line for a query that could not be read.
    pub fn write_error(self, error: &str, out: &mut Printer<impl Write>) -> io::Result<()> {
        let answer =
            RouteAnswer { ends: Default::default(), cost: None, cells: &[], error: Some(error) };
        self.write(answer, out)
    }
}

fn write_object(answer: RouteAnswer, out: &mut Printer<impl Write>) -> io::Result<()> {
    if let Some(error) = answer.error {
        write!(out, r#"{{"error":{},"start":null,"goal":null,"#, json::quoted(error))?;
    } else {
        write!(out, r#"{{"start":[{}],"goal":[{}],"#, answer.ends.0, answer.ends.1)?;
    }
    write!(out, r#""found":{},"#, answer.cost.is_some())?;
    let steps = answer.cells.len().saturating_sub(1) as u64;
    let cells = |out: &mut _| write_cells(answer.cells, b"],[", out);
    json::finish_object(answer.cost.map(|cost| (steps, cost, cells)), out)
}

fn write_cells<const N: usize>(
    cells: &[Point],
    separator: &[u8; N],
    out: &mut Printer<impl Write>,
) -> io::Result<()> {
    const LONGEST_CELL: usize = "4294967295,4294967295".len();
    for batch in cells.chunks(256) {
        out.fill(batch.len() * (LONGEST_CELL + N), |spare| {
            batch.iter().fold(0, |at, cell| {
                let comma = put_number(cell.x, spare, at);
                spare[comma] = b',';
                let end = put_number(cell.y, spare, comma + 1);
                spare[end..end + N].copy_from_slice(separator);
                end + N
            })
        })?;
    }
    out.unwrite(N * cells.len().min(1));
    Ok(())
}
