//! The limit on the work of a tile engine.

use super::layout::Layout;
use crate::uniform::problem::Declined;

/// An engine declines once its average number of visits per touched tile costs more than the next
/// engine would. The limit grows to double as half the grid is touched, because switching engines
/// discards the work done so far.
pub(super) struct WorkBudget {
    /// For each tile, the level of the search at its first visit, or `u32::MAX`.
    first_visits: Vec<u32>,
    touched: usize,
    visits: u64,
    visits_per_tile: Option<u32>,
}

impl WorkBudget {
    /// `None` means no limit.
    pub(super) fn new(layout: &Layout, visits_per_tile: Option<u32>) -> Self {
        Self {
            first_visits: vec![u32::MAX; layout.tiles()],
            touched: 0,
            visits: 0,
            visits_per_tile,
        }
    }

    pub(super) fn tiles(&self) -> usize {
        self.first_visits.len()
    }

    /// The visits to tiles that had been visited before.
    pub(super) fn revisits(&self) -> u64 {
        self.visits - self.touched as u64
    }

    /// For each tile, the level at its first visit, or `unvisited` if it has had none.
    pub(super) fn first_visits(&self, unvisited: u32) -> impl DoubleEndedIterator<Item = u32> {
        self.first_visits.iter().map(move |&level| level.min(unvisited))
    }

    /// Removes the limit.
    pub(super) fn lift(&mut self) {
        self.visits_per_tile = None;
    }

    #[inline(always)]
    pub(super) fn visit(&mut self, tile: usize, level: u32, times: usize) {
        let first = &mut self.first_visits[tile];
        self.touched += usize::from(*first == u32::MAX);
        *first = level.min(*first);
        self.visits += times as u64;
    }

    /// Charges a round's `overhead`, measured in visits, and declines if the budget is used up.
    #[inline(always)]
    pub(super) fn end_round(&mut self, overhead: usize) -> Result<(), Declined> {
        self.visits += overhead as u64;
        let (touched, all) = (self.touched as f64, self.tiles() as f64);
        // The last two terms keep a small maze-like area near the source from ending the search.
        let tiles = touched * (1.0 + (2.0 * touched / all).min(1.0)) + all / 256.0 + 1.0;
        match self.visits_per_tile {
            Some(allowed) if self.visits as f64 > tiles * f64::from(allowed) => Err(Declined),
            _ => Ok(()),
        }
    }
}
