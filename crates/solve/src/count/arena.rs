//! Many big numbers in one allocation.

use num_bigint::BigUint;

/// A list of numbers, each a sum of fewer than 2^32 numbers of the previous list.
///
/// All have the same number of limbs, the lowest first. A list is one limb wider than the previous
/// one whenever that had fewer than 32 spare bits, so a sum never overflows.
#[derive(Default)]
pub(super) struct BigUintArena {
    limbs: Vec<u64>,
    width: usize,
    /// The bitwise OR of all the highest limbs.
    highest: u64,
}

impl BigUintArena {
    /// A first list, which holds the number 1.
    pub(super) fn one() -> Self {
        Self { limbs: vec![1], width: 1, highest: 0 }
    }

    /// Empties the list, and makes it wide enough for sums of the numbers in `earlier`.
    pub(super) fn reset_after(&mut self, earlier: &Self) {
        self.limbs.clear();
        self.width = earlier.width + usize::from(earlier.highest >> 32 != 0);
        self.highest = 0;
    }

    /// The number of limbs of each number.
    pub(super) fn width(&self) -> usize {
        self.width
    }

    #[inline]
    pub(super) fn get(&self, index: usize) -> &[u64] {
        &self.limbs[index * self.width..][..self.width]
    }

    /// Appends a number of the previous list.
    #[inline]
    pub(super) fn push(&mut self, number: &[u64]) {
        self.limbs.extend_from_slice(number);
        if number.len() < self.width {
            self.limbs.push(0);
        }
        self.highest |= self.limbs[self.limbs.len() - 1];
    }

    /// Adds a number of the previous list to one of this list.
    #[inline]
    pub(super) fn add(&mut self, index: usize, number: &[u64]) {
        let sum = &mut self.limbs[index * self.width..][..self.width];
        let mut carry = false;
        for (limb, &other) in sum.iter_mut().zip(number) {
            (*limb, carry) = limb.carrying_add(other, carry);
        }
        sum[self.width - 1] += u64::from(carry);
        self.highest |= sum[self.width - 1];
    }

    pub(super) fn total(&self) -> BigUint {
        let halves = |&limb: &u64| [limb as u32, (limb >> 32) as u32];
        let number = |limbs: &[u64]| BigUint::new(limbs.iter().flat_map(halves).collect());
        self.limbs.chunks(self.width).map(number).sum()
    }
}
