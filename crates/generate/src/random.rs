//! Random choices that are the same on every platform and in every version.
//!
//! Only the generator's raw stream is fixed by its definition. The range and shuffle helpers of
//! libraries may change between versions, and would change every seeded maze with them.

use rand_pcg::{Pcg64Mcg, rand_core::Rng};

/// A seeded source of random choices.
#[derive(Clone, Debug)]
pub struct Random(Pcg64Mcg);

impl Random {
    /// The source that a [`Recipe`](crate::Recipe) with this seed uses.
    pub fn new(seed: u64) -> Self {
        Self::spread(seed.into(), 0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c835)
    }

    /// One of a seed's many other streams.
    pub fn stream(seed: u64, stream: u64) -> Self {
        let seed = u128::from(stream) << 64 | u128::from(seed);
        Self::spread(seed, 0xda94_2042_e4dd_58b5_2360_ed05_1fc6_5da5)
    }

    /// The state must be odd. The odd multiplier spreads neighbouring seeds far apart.
    fn spread(seed: u128, multiplier: u128) -> Self {
        Self(Pcg64Mcg::new((seed << 1 | 1).wrapping_mul(multiplier)))
    }

    /// A number from 0 to `max`, both included. The bias is about `max` in 2^64.
    #[inline]
    pub fn up_to(&mut self, max: u64) -> u64 {
        ((u128::from(self.0.next_u64()) * (u128::from(max) + 1)) >> 64) as u64
    }

    /// A number in `0..limit`, or 0.
    #[inline]
    pub(crate) fn below(&mut self, limit: u32) -> u32 {
        self.up_to(limit.saturating_sub(1).into()) as u32
    }

    /// An index into a non-empty list.
    #[inline]
    pub fn index<T>(&mut self, items: &[T]) -> usize {
        self.below(items.len() as u32) as usize
    }

    /// True `percent` times in a hundred.
    #[inline]
    pub fn chance(&mut self, percent: u8) -> bool {
        self.below(100) < u32::from(percent)
    }

    /// Where a Fisher-Yates shuffle, which runs from the last item down, puts each of so many items.
    pub(crate) fn ranks(&mut self, count: u32) -> Vec<u32> {
        // The same swaps in the opposite order give the inverse of the shuffle's permutation.
        let mut ranks = vec![0; count as usize];
        for last in (1..count).rev() {
            ranks[last as usize] = self.below(last + 1);
        }
        for last in 1..count {
            let other = ranks[last as usize] as usize;
            ranks[last as usize] = ranks[other];
            ranks[other] = last;
        }
        ranks
    }
}
