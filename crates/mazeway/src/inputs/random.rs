//! Random choices that are the same on every platform.

use rand_pcg::{Pcg64Mcg, rand_core::Rng};

pub(super) struct Random(Pcg64Mcg);

impl Random {
    /// One of a seed's many streams.
    pub(super) fn new(seed: u64, stream: u64) -> Self {
        // The state must be odd. The odd multiplier spreads neighbouring seeds far apart.
        let state = (u128::from(stream) << 64 | u128::from(seed)) << 1 | 1;
        Self(Pcg64Mcg::new(state.wrapping_mul(0xda94_2042_e4dd_58b5_2360_ed05_1fc6_5da5)))
    }

    pub(super) fn seed(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number from `min` to `max`, both included. It is `min` if there is none.
    pub(super) fn between(&mut self, min: i64, max: i64) -> i64 {
        let count = u128::from(max.max(min).abs_diff(min)) + 1;
        min.wrapping_add_unsigned(((u128::from(self.seed()) * count) >> 64) as u64)
    }

    /// The same, but numbers near `min` are the likeliest: each doubling is as likely as the last.
    pub(super) fn near(&mut self, min: i64, max: i64) -> i64 {
        let bits = 64 - max.max(min).abs_diff(min).leading_zeros();
        let reach = 1 << self.between(0, bits.min(62).into());
        self.between(min, max.min(min.saturating_add(reach)))
    }

    /// A number under `limit`, or 0.
    pub(super) fn below(&mut self, limit: usize) -> usize {
        self.between(0, limit as i64 - 1) as usize
    }

    pub(super) fn chance(&mut self, percent: u8) -> bool {
        self.below(100) < percent.into()
    }

    /// An item of a list that is not empty.
    pub(super) fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    /// Removes any item from a list.
    pub(super) fn take<T>(&mut self, items: &mut Vec<T>) -> Option<T> {
        (!items.is_empty()).then(|| items.swap_remove(self.below(items.len())))
    }
}
