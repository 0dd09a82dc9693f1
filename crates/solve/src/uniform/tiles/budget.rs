//! The limit on the work of a tile engine.

use super::layout::Layout;
use crate::uniform::problem::Declined;

/// An engine declines once its average number of visits per touched tile costs more than the next
/// engine would. The limit grows to double as the whole grid is touched, because switching engines
/// discards the work done so far.
pub(super) struct WorkBudget {
    is_touched: Vec<bool>,
    touched: usize,
    visits: u64,
    visits_per_tile: Option<u32>,
}

impl WorkBudget {
    /// `None` means no limit.
    pub(super) fn new(layout: &Layout, visits_per_tile: Option<u32>) -> Self {
        Self { is_touched: vec![false; layout.tiles()], touched: 0, visits: 0, visits_per_tile }
    }

    #[inline(always)]
    pub(super) fn visit(&mut self, tile: usize, times: usize) {
        self.touched += usize::from(!std::mem::replace(&mut self.is_touched[tile], true));
        self.visits += times as u64;
    }

    /// Charges a round's `overhead`, measured in visits, and declines if the budget is used up.
    #[inline(always)]
    pub(super) fn end_round(&mut self, overhead: usize) -> Result<(), Declined> {
        self.visits += overhead as u64;
        let (touched, all) = (self.touched as f64, self.is_touched.len() as f64);
        // The last two terms keep a small maze-like area near the source from ending the search.
        let tiles = touched * (1.0 + touched / all) + all / 256.0 + 1.0;
        match self.visits_per_tile {
            Some(allowed) if self.visits as f64 > tiles * f64::from(allowed) => Err(Declined),
            _ => Ok(()),
        }
    }
}
