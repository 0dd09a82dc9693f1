//! The record of a search that enters each cell once.
//!
//! The events are not kept, since a large maze has tens of millions. Each tile of the screen
//! keeps only the steps at which the search entered it and left it.

use mazeway_grid::{Event, Search};

use super::Status;

pub(super) struct Intervals {
    search: Search,
    /// The side of a tile, in grid positions.
    scale: u32,
    tiles: Vec<Interval>,
}

/// When a tile was in the queue or on the stack.
#[derive(Clone, Copy)]
struct Interval {
    entered: u64,
    left: u64,
    /// The value of its first cell.
    value: f32,
    /// In depth-first search, how many of its cells are on the stack. In the others, the depth of its
    /// first cell.
    count: u32,
}

const NEVER: u64 = u64::MAX;

impl Intervals {
    pub(super) fn new(search: Search, scale: u32, tiles: usize) -> Self {
        let unseen = Interval { entered: NEVER, left: NEVER, value: 0.0, count: 0 };
        Self { search, scale, tiles: vec![unseen; tiles] }
    }

    /// Records an event in a tile, and says whether it is the first there.
    #[inline]
    pub(super) fn observe(&mut self, event: Event<usize>, value: f32, step: u64) -> bool {
        let (interval, depth) = (&mut self.tiles[*event.node()], event.depth() as u32);
        let is_first = interval.entered == NEVER;
        if is_first {
            let count = if self.search == Search::Dfs { 0 } else { depth };
            *interval = Interval { entered: step, left: NEVER, value, count };
        }
        match (event, self.search) {
            (Event::Visit { .. }, Search::Dfs) => {
                (interval.count, interval.left) = (interval.count + 1, NEVER)
            }
            (Event::Backtrack { .. }, Search::Dfs) => {
                interval.count -= 1;
                interval.left = if interval.count == 0 { step } else { NEVER };
            }
            // A tile of many cells is on the frontier until the wavefront has crossed it.
            (Event::Visit { .. }, Search::Bfs)
                if depth.wrapping_sub(interval.count) < self.scale =>
            {
                interval.left = step
            }
            (Event::Visit { .. }, Search::Bfs) => {}
            (Event::Visit { .. }, _) => interval.left = interval.left.min(step),
            _ => {}
        }
        is_first
    }

    /// The status of each tile at a step. A tile stays on the frontier for `trail` more steps.
    pub(super) fn at(&self, step: u64, trail: u64) -> impl Fn(usize) -> Status {
        let is_queued = move |interval: &Interval| {
            interval.entered <= step && step.saturating_sub(trail) < interval.left
        };
        let stack = self.tiles.iter().filter(|it| self.search == Search::Dfs && is_queued(it));
        let top = stack.map(|interval| interval.entered).max();
        move |tile| match &self.tiles[tile] {
            interval if step < interval.entered => Status::Unseen,
            interval if Some(interval.entered) == top => Status::Head,
            interval if is_queued(interval) => Status::Queued,
            interval => Status::Visited(interval.value),
        }
    }
}
