//! The random choices that inputs need, beyond those that mazes do.

pub(super) struct Random(mazeway_generate::Random);

impl Random {
    /// One of a seed's many streams.
    pub(super) fn new(seed: u64, stream: u64) -> Self {
        Self(mazeway_generate::Random::stream(seed, stream))
    }

    pub(super) fn seed(&mut self) -> u64 {
        self.0.up_to(u64::MAX)
    }

    /// A number from `min` to `max`, both included. It is `min` if there is none.
    pub(super) fn between(&mut self, min: i64, max: i64) -> i64 {
        min.wrapping_add_unsigned(self.0.up_to(max.max(min).abs_diff(min)))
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
        self.0.chance(percent)
    }

    /// An item of a list that is not empty.
    pub(super) fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.0.index(items)]
    }

    /// Removes any item from a list.
    pub(super) fn take<T>(&mut self, items: &mut Vec<T>) -> Option<T> {
        (!items.is_empty()).then(|| items.swap_remove(self.0.index(items)))
    }
}
