//! The steps of a search, a line each.

use std::io::{self, Write};

use mazeway_grid::Event;

use crate::printer::Printer;

/// How a step of a search is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EventFormat {
    /// `visit 3,4 depth 7`
    Text,
    /// `{"event":"visit","cell":[3,4],"depth":7}`
    Json,
}

/// Writes a visit or a backtrack as one line. A queueing event writes nothing.
#[inline]
pub fn write_event(
    event: Event,
    format: EventFormat,
    out: &mut Printer<impl Write>,
) -> io::Result<()> {
    let (name, cell, depth) = match event {
        Event::Visit { node, depth } => ("visit", node, depth),
        Event::Backtrack { node, depth } => ("backtrack", node, depth),
        Event::Queue { .. } => return Ok(()),
    };
    let [mut x, mut y, mut digits] = [itoa::Buffer::new(); 3];
    let (x, y, depth) = (x.format(cell.x), y.format(cell.y), digits.format(depth));
    let pieces = match format {
        EventFormat::Text => ["", name, " ", x, ",", y, " depth ", depth, "\n"],
        EventFormat::Json => {
            [r#"{"event":""#, name, r#"","cell":["#, x, ",", y, r#"],"depth":"#, depth, "}\n"]
        }
    };
    pieces.iter().try_for_each(|piece| out.write_all(piece.as_bytes()))
}
