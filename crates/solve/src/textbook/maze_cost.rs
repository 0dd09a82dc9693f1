//! Costs of paths in a maze that add up without rounding, so that equal costs are seen to be equal.

use std::{cmp::Ordering, f64::consts::SQRT_2, num::Saturating, ops::Add};

use mazeway_grid::Cost;

use super::space::Weight;

/// The cost of a path in a maze.
pub(super) trait MazeCost: Weight {
    /// The cost of entering cells of one cost, by so many moves of length 1 and of length √2.
    fn of_moves(cell: Cost, straight: u32, diagonal: u32) -> Self;

    fn cost(self) -> Cost;
}

/// A cost where all are whole. Only a sum that exceeds the cost of every simple path saturates.
pub(super) type WholeCost = Saturating<u64>;

/// `straight + diagonal × √2`. The parts are summed apart, so the order of the moves cannot change
/// how the total is rounded.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct RealCost {
    straight: f64,
    diagonal: f64,
}

impl Weight for WholeCost {
    const INFINITE: Self = Self(u64::MAX);

    fn rank(self) -> u64 {
        self.0
    }
}

impl MazeCost for WholeCost {
    #[inline]
    fn of_moves(cell: Cost, straight: u32, _: u32) -> Self {
        Self(cell.whole().unwrap_or(0)) * Self(straight.into())
    }

    fn cost(self) -> Cost {
        Cost::Whole(self.0)
    }
}

impl Weight for RealCost {
    const INFINITE: Self = Self { straight: f64::INFINITY, diagonal: 0.0 };

    /// The total to 11 digits, since sums of costs such as 0.1 still differ in their last bits.
    #[inline]
    fn rank(self) -> u64 {
        const DROPPED_BITS: u32 = 16;
        (self.cost().value().to_bits() + (1 << (DROPPED_BITS - 1))) >> DROPPED_BITS
    }
}

impl MazeCost for RealCost {
    #[inline]
    fn of_moves(cell: Cost, straight: u32, diagonal: u32) -> Self {
        let [straight, diagonal] =
            [straight, diagonal].map(|moves| cell.value() * f64::from(moves));
        Self { straight, diagonal }
    }

    #[inline]
    fn cost(self) -> Cost {
        Cost::Real(self.straight + self.diagonal * SQRT_2)
    }
}

impl Add for RealCost {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self { straight: self.straight + other.straight, diagonal: self.diagonal + other.diagonal }
    }
}

impl PartialEq for RealCost {
    fn eq(&self, other: &Self) -> bool {
        self.rank() == other.rank()
    }
}

impl PartialOrd for RealCost {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.rank().cmp(&other.rank()))
    }
}
