//! The record of a search that may enter a cell many times, with other keys, counters or headings.

use mazeway_grid::{Event, Search};

use super::Status;

/// Every change to every tile.
pub(super) struct History {
    search: Search,
    tiles: Vec<Tile>,
    /// The tiles of the states on the stack, in depth-first search.
    stack: Vec<usize>,
    changes: usize,
}

#[derive(Clone, Default)]
struct Tile {
    /// Each status, with the step from which it holds.
    changes: Vec<(u32, Status)>,
    on_stack: u32,
}

/// At 12 bytes each, these take about 100 MB.
const MAX_CHANGES: usize = 1 << 23;

impl History {
    pub(super) fn new(search: Search, tiles: usize) -> Self {
        Self { search, tiles: vec![Tile::default(); tiles], stack: Vec::new(), changes: 0 }
    }

    /// Whether it has stopped recording.
    pub(super) fn is_full(&self) -> bool {
        self.changes >= MAX_CHANGES
    }

    pub(super) fn observe(&mut self, event: Event<usize>, value: f32, step: u64) {
        if self.is_full() {
            return;
        }
        match event {
            Event::Queue { node, .. } => self.set(node, Status::Queued, step),
            Event::Visit { node, .. } if self.search != Search::Dfs => {
                self.set(node, Status::Visited(value), step)
            }
            Event::Visit { node, .. } => {
                self.set_top(Status::Queued, step);
                self.stack.push(node);
                self.tiles[node].on_stack += 1;
                self.set_top(Status::Head, step);
            }
            Event::Backtrack { node, .. } => {
                self.tiles[node].on_stack = self.tiles[node].on_stack.saturating_sub(1);
                let is_left = self.tiles[node].on_stack == 0;
                self.set_top(if is_left { Status::Visited(value) } else { Status::Queued }, step);
                self.stack.pop();
                self.set_top(Status::Head, step);
            }
        }
    }

    pub(super) fn status(&self, tile: usize, step: u64) -> Status {
        let changes = &self.tiles[tile].changes;
        let past = &changes[..changes.partition_point(|&(from, _)| u64::from(from) <= step)];
        past.last().map_or(Status::Unseen, |&(_, status)| status)
    }

    fn set_top(&mut self, status: Status, step: u64) {
        if let Some(&top) = self.stack.last() {
            self.set(top, status, step);
        }
    }

    fn set(&mut self, tile: usize, status: Status, step: u64) {
        let changes = &mut self.tiles[tile].changes;
        if changes.last().is_none_or(|&(_, last)| last != status) {
            changes.push((u32::try_from(step).unwrap_or(u32::MAX), status));
            self.changes += 1;
        }
    }
}
