//! Random choices that are the same on every platform and in every version.
//!
//! Only the generator's raw stream is fixed by its definition. The range and shuffle helpers of
//! libraries may change between versions, and would change every seeded maze with them.

use rand_pcg::{Pcg64Mcg, rand_core::Rng};

pub(crate) struct Random(Pcg64Mcg);

impl Random {
    pub(crate) fn new(seed: u64) -> Self {
        // The state must be odd. The odd multiplier spreads neighbouring seeds far apart.
        let state = u128::from(seed) << 1 | 1;
        Self(Pcg64Mcg::new(state.wrapping_mul(0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c835)))
    }

    /// A number in `0..limit`. The bias is under 2^-32.
    pub(crate) fn below(&mut self, limit: u32) -> u32 {
        ((u128::from(self.0.next_u64()) * u128::from(limit)) >> 64) as u32
    }

    /// An index into a non-empty list.
    pub(crate) fn index<T>(&mut self, items: &[T]) -> usize {
        self.below(items.len() as u32) as usize
    }

    /// True `percent` times in a hundred.
    pub(crate) fn chance(&mut self, percent: u8) -> bool {
        self.below(100) < u32::from(percent)
    }

    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.index(&items[..=last]));
        }
    }
}
