//! The steps of a search, a line each.

use std::io::{self, Write};

use mazeway_grid::{Cost, Direction, Event};

use crate::{Printable, printer::Printer};

/// How a step of a search is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EventFormat {
    /// `visit 3,4 depth 7`
    Text,
    /// `{"event":"visit","cell":[3,4],"depth":7}`
    Json,
}

/// What a search knows at a step, besides the cell. What is empty is not written.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct EventState {
    /// The cost of the path so far.
    pub cost: Option<Cost>,
    /// The priority of the cell in the queue, in a search that has a heuristic.
    pub priority: Option<Cost>,
    /// The symbols of the keys that are held.
    pub keys: Vec<String>,
    /// The name of each counter, and what is left of it.
    pub counters: Vec<(String, u64)>,
    /// The direction that the walker faces.
    pub heading: Option<Direction>,
    /// The region that is being filled, from 1.
    pub region: Option<u32>,
}

/// Writes a visit or a backtrack as one line. A queueing event writes nothing.
#[inline]
pub fn write_event(
    event: Event,
    state: Option<&EventState>,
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
        EventFormat::Text => ["", name, " ", x, ",", y, " depth ", depth],
        EventFormat::Json => {
            [r#"{"event":""#, name, r#"","cell":["#, x, ",", y, r#"],"depth":"#, depth]
        }
    };
    pieces.iter().try_for_each(|piece| out.write_all(piece.as_bytes()))?;
    match format {
        EventFormat::Text => state.map_or(Ok(()), |state| state.write_text(out))?,
        EventFormat::Json => {
            state.map_or(Ok(()), |state| state.write_json(out))?;
            out.write_all(b"}")?
        }
    }
    out.write_all(b"\n")
}

impl EventState {
    fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        self.cost.iter().try_for_each(|cost| write!(out, " cost {cost}"))?;
        self.priority.iter().try_for_each(|priority| write!(out, " priority {priority}"))?;
        if !self.keys.is_empty() {
            write!(out, " keys {}", Printable(self.keys.join(",")))?;
        }
        for (name, left) in &self.counters {
            write!(out, " {} {left}", Printable(name))?;
        }
        self.heading.iter().try_for_each(|heading| write!(out, " heading {heading}"))?;
        self.region.iter().try_for_each(|region| write!(out, " region {region}"))
    }

    fn write_json(&self, out: &mut impl Write) -> io::Result<()> {
        use serde_json::{Value, json};
        let counters = self.counters.iter().map(|(name, left)| (name.clone(), json!(left)));
        let fields = [
            ("cost", self.cost.map(|cost| json!(cost))),
            ("priority", self.priority.map(|priority| json!(priority))),
            ("keys", (!self.keys.is_empty()).then(|| json!(self.keys))),
            ("counters", (!self.counters.is_empty()).then(|| Value::Object(counters.collect()))),
            ("heading", self.heading.map(|heading| json!(heading.name()))),
            ("region", self.region.map(|region| json!(region))),
        ];
        let mut present = fields.into_iter().filter_map(|(name, value)| Some((name, value?)));
        present.try_for_each(|(name, value)| write!(out, r#","{name}":{value}"#))
    }
}
