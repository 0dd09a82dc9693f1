//! Many big numbers in one allocation.

use num_bigint::BigUint;

/// A list of numbers, each a sum of fewer than 2^32 numbers of the list before it.
///
/// All have the same number of limbs, the lowest first. A list is one limb wider than the one
/// before whenever that had less than 32 bits to spare, so a sum never overflows.
#[derive(Default)]
pub(super) struct Tallies {
    limbs: Vec<u64>,
    width: usize,
    /// Every highest limb so far, joined by "or".
    highest: u64,
}

impl Tallies {
    /// A first list, of numbers below 2^32.
    pub(super) fn of(numbers: Vec<u64>) -> Self {
        Self { limbs: numbers, width: 1, highest: 0 }
    }

    /// Starts again, empty, to hold sums of `earlier`.
    pub(super) fn follow(&mut self, earlier: &Self) {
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

    /// Appends a number of the list before.
    #[inline]
    pub(super) fn push(&mut self, number: &[u64]) {
        self.limbs.extend_from_slice(number);
        if number.len() < self.width {
            self.limbs.push(0);
        }
        self.highest |= self.limbs[self.limbs.len() - 1];
    }

    /// Adds a number of the list before to one of this list.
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

    pub(super) fn numbers(&self) -> impl Iterator<Item = BigUint> {
        let number = |limbs: &[u64]| {
            BigUint::new(
                limbs.iter().flat_map(|&limb| [limb as u32, (limb >> 32) as u32]).collect(),
            )
        };
        self.limbs.chunks(self.width).map(number)
    }
}
