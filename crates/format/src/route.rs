//! The answers to queries, a line each.

use std::io::{self, Write};

use mazeway_grid::{Moves, Point};

use crate::{Printer, escape::JsonString, list::put_number};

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
pub struct Reply<'a> {
    /// The start and the goal.
    pub ends: (Point, Point),
    /// The cost of a cheapest path, if there is one.
    pub cost: Option<f64>,
    /// Those of its cells that the form lists.
    pub cells: &'a [Point],
    /// What is wrong with the query, if anything.
    pub fault: Option<&'a str>,
}

impl RouteFormat {
    /// Writes a reply and a line break. With no path, every form but JSON is `-1`.
    #[inline]
    pub fn write(
        self,
        reply: Reply,
        moves: Moves,
        out: &mut Printer<impl Write>,
    ) -> io::Result<()> {
        match (self, reply.cost) {
            (Self::Json, _) => write_object(reply, moves, out)?,
            (_, None) => out.write_all(b"-1")?,
            (Self::Cost, Some(cost)) => write_cost(cost, moves, out)?,
            (Self::Waypoints | Self::Path, Some(_)) => write_cells(reply.cells, b" ", out)?,
        }
        out.write_all(b"\n")
    }
}

fn write_object(reply: Reply, moves: Moves, out: &mut Printer<impl Write>) -> io::Result<()> {
    if let Some(fault) = reply.fault {
        write!(out, r#"{{"error":{},"start":null,"goal":null,"#, JsonString(fault))?;
    } else {
        write!(out, r#"{{"start":[{}],"goal":[{}],"#, reply.ends.0, reply.ends.1)?;
    }
    let Some(cost) = reply.cost else {
        return write!(out, r#""found":false,"steps":null,"cost":null,"path":null}}"#);
    };
    write!(out, r#""found":true,"steps":{},"cost":"#, reply.cells.len().saturating_sub(1))?;
    write_cost(cost, moves, out)?;
    out.write_all(br#","path":[["#)?;
    write_cells(reply.cells, b"],[", out)?;
    out.write_all(b"]]}")
}

fn write_cost(cost: f64, moves: Moves, out: &mut impl Write) -> io::Result<()> {
    match moves {
        Moves::Octile => write!(out, "{cost:.6}"),
        Moves::Four | Moves::Eight => {
            out.write_all(itoa::Buffer::new().format(cost as u64).as_bytes())
        }
    }
}

fn write_cells<const JOINT: usize>(
    cells: &[Point],
    joint: &[u8; JOINT],
    out: &mut Printer<impl Write>,
) -> io::Result<()> {
    const LONGEST_CELL: usize = "4294967295,4294967295".len();
    for batch in cells.chunks(256) {
        out.fill(batch.len() * (LONGEST_CELL + JOINT), |room| {
            batch.iter().fold(0, |at, cell| {
                let comma = put_number(cell.x, room, at);
                room[comma] = b',';
                let end = put_number(cell.y, room, comma + 1);
                room[end..end + JOINT].copy_from_slice(joint);
                end + JOINT
            })
        })?;
    }
    out.retract(JOINT * cells.len().min(1));
    Ok(())
}
