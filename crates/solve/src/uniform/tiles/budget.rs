//! When a tile engine gives up.

use super::Layout;
use crate::uniform::problem::Declined;

/// An engine gives up when it has visited the tiles that it has touched more often, on average,
/// than the next engine needs to search them. The allowance doubles as the whole grid is touched,
/// since starting afresh loses all that has been done.
pub(super) struct WorkBudget {
    is_touched: Vec<bool>,
    touched: usize,
    visits: usize,
    visits_a_tile: Option<u32>,
}

impl WorkBudget {
    /// WorkBudget for so many visits a tile, or without end.
    pub(super) fn new(layout: &Layout, visits_a_tile: Option<u32>) -> Self {
        Self { is_touched: vec![false; layout.tiles()], touched: 0, visits: 0, visits_a_tile }
    }

    #[inline(always)]
    pub(super) fn visit(&mut self, tile: usize, times: usize) {
        self.touched += usize::from(!std::mem::replace(&mut self.is_touched[tile], true));
        self.visits += times;
    }

    /// Ends a round whose own upkeep cost as much as so many visits.
    #[inline(always)]
    pub(super) fn end_round(&mut self, upkeep: usize) -> Result<(), Declined> {
        self.visits += upkeep;
        let (touched, all) = (self.touched as f64, self.is_touched.len() as f64);
        // A rough patch at the outset should not decide the whole search, nor cost much of it.
        let tiles = touched * (1.0 + touched / all) + all / 256.0 + 1.0;
        match self.visits_a_tile {
            Some(allowed) if self.visits as f64 > tiles * f64::from(allowed) => Err(Declined),
            _ => Ok(()),
        }
    }
}
