//! What a walker must remember, packed into one word.
//!
//! From the lowest bit: `keys | heading | straight run | moves made | counters spent`. A field that
//! the rules do not need has no bits. A heading that affects only the cost lies just below the counters.

use mazeway_grid::Direction;

use super::{Result, too_large};

/// A node of the search. It is packed because searches store millions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[repr(C, packed(4))]
pub(super) struct State {
    pub(super) slot: u32,
    pub(super) memory: u64,
}

/// Some bits of a state's memory.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Field {
    shift: u32,
    pub(super) mask: u64,
}

/// A counter of the rules. Its field holds what has been spent.
#[derive(Clone, Debug)]
pub(super) struct Budget {
    pub(super) name: String,
    pub(super) max: u64,
    pub(super) spent: Field,
}

impl Field {
    /// The next field after `used` bits, wide enough for the numbers up to `greatest`.
    pub(super) fn after(used: &mut u32, greatest: u64) -> Result<Self> {
        let (shift, bits) = (*used, u64::BITS - greatest.leading_zeros());
        *used += bits;
        if *used >= u64::BITS {
            return Err(too_large("its keys and counters need more than 63 bits"));
        }
        Ok(Self { shift, mask: ((1 << bits) - 1) << shift })
    }

    #[inline]
    pub(super) fn get(self, memory: u64) -> u64 {
        (memory & self.mask) >> self.shift
    }

    #[inline]
    pub(super) fn set(self, memory: &mut u64, value: u64) {
        *memory = *memory & !self.mask | value << self.shift & self.mask;
    }

    /// The field as a heading, which is stored as 0 for none or as 1 more than the direction.
    #[inline]
    pub(super) fn direction(self, memory: u64) -> Option<Direction> {
        Direction::ALL.get((self.get(memory) as usize).wrapping_sub(1)).copied()
    }
}
