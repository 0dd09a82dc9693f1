//! When a tile engine gives up.

use super::Layout;
use crate::engine::job::Unsuited;

/// The rule by which a tile engine gives up: when it has visited the tiles that it has touched
/// more often, on average, than the next engine needs to search them.
pub(super) struct Patience {
    touched: Vec<bool>,
    visits_a_tile: i64,
    balance: i64,
}

impl Patience {
    /// Patience for so many visits a tile, or without end.
    pub(super) fn new(layout: &Layout, visits_a_tile: Option<u32>) -> Self {
        // A rough patch at the outset should not decide the whole search, nor cost much of it.
        let grace = visits_a_tile
            .map_or(i64::MAX / 2, |visits| i64::from(visits) * (layout.tiles() as i64 / 256 + 1));
        let visits_a_tile = visits_a_tile.unwrap_or(0).into();
        Self { touched: vec![false; layout.tiles()], visits_a_tile, balance: grace }
    }

    #[inline(always)]
    pub(super) fn visit(&mut self, tile: usize, times: usize) {
        let new = !std::mem::replace(&mut self.touched[tile], true);
        self.balance += i64::from(new) * self.visits_a_tile - times as i64;
    }

    /// Ends a round whose own upkeep cost as much as so many visits.
    #[inline(always)]
    pub(super) fn end_round(&mut self, upkeep: usize) -> Result<(), Unsuited> {
        self.balance -= upkeep as i64;
        if self.balance < 0 { Err(Unsuited) } else { Ok(()) }
    }
}
