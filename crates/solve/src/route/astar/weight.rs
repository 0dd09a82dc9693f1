//! The two types in which A* adds up costs.

use mazeway_grid::Cost;

/// A cost whose bits, as a `u64`, are in the same order as the costs. Zero bits are no cost at all,
/// and `u64::MAX` is above every cost.
pub(super) trait Weight: Copy {
    const IS_WHOLE: bool;

    /// A weight that is no greater than a lower bound, even if that was rounded up.
    fn at_most(bound: f64) -> Self;
    fn plus(self, other: Self) -> Self;
    /// Whether it is enough less than the weight with these bits to be worth queueing.
    fn improves_on(self, bits: u64) -> bool;
    fn to_bits(self) -> u64;
    fn from_bits(bits: u64) -> Self;
    fn cost(self) -> Cost;
}

impl Weight for u64 {
    const IS_WHOLE: bool = true;

    #[inline(always)]
    fn at_most(bound: f64) -> Self {
        // Nothing is rounded below 2^53.
        let bound = bound as i64 as u64;
        bound - (bound >> 53 << 4)
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self.saturating_add(other)
    }

    #[inline(always)]
    fn improves_on(self, bits: u64) -> bool {
        self < bits
    }

    #[inline(always)]
    fn to_bits(self) -> u64 {
        self
    }

    #[inline(always)]
    fn from_bits(bits: u64) -> Self {
        bits
    }

    fn cost(self) -> Cost {
        Cost::Whole(self)
    }
}

impl Weight for f64 {
    const IS_WHOLE: bool = false;

    #[inline(always)]
    fn at_most(bound: f64) -> Self {
        bound
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self + other
    }

    /// Equal paths add up differently in their last few bits, and must not expand a cell twice.
    #[inline(always)]
    fn improves_on(self, bits: u64) -> bool {
        self.to_bits() + 64 < bits
    }

    #[inline(always)]
    fn to_bits(self) -> u64 {
        self.to_bits()
    }

    #[inline(always)]
    fn from_bits(bits: u64) -> Self {
        Self::from_bits(bits)
    }

    fn cost(self) -> Cost {
        Cost::Real(self)
    }
}
