//! Whole and real sums of costs, as keys of the bucket queue.

use mazeway_grid::{Cost, Costs, Direction};

use super::bucket_queue::REACH;
use crate::textbook::Weight;

/// A sum of costs.
pub(super) trait Sum: Weight {
    /// What turns a sum into the number of its bucket.
    type Scale: Copy;

    fn of(costs: Option<&Costs>, index: usize) -> Self;
    fn from_rank(rank: u64) -> Self;
    /// The cost of an octile move into a cell of this cost.
    fn times_length(self, direction: Direction) -> Self;
    /// A scale at which no move passes the queue's reach, and whether a bucket has several keys.
    fn scale(greatest: Cost) -> (Self::Scale, bool);
    fn bucket(self, scale: Self::Scale) -> u64;
}

impl Sum for u64 {
    type Scale = u32;

    #[inline(always)]
    fn of(costs: Option<&Costs>, index: usize) -> Self {
        match costs {
            None => 1,
            Some(Costs::Byte(layer)) => layer.values()[index].into(),
            Some(Costs::Whole(layer)) => layer.values()[index],
            Some(Costs::Real(_)) => unreachable!("real costs have real sums"),
        }
    }
    fn from_rank(rank: u64) -> Self {
        rank
    }
    fn times_length(self, _: Direction) -> Self {
        unreachable!("octile moves have real sums")
    }
    fn scale(greatest: Cost) -> (u32, bool) {
        let Cost::Whole(greatest) = greatest else { unreachable!("real costs have real sums") };
        let width = greatest.div_ceil(REACH).next_power_of_two();
        (width.ilog2(), width > 1)
    }
    fn bucket(self, shift: u32) -> u64 {
        self >> shift
    }
}

impl Sum for f64 {
    type Scale = Self;

    #[inline(always)]
    fn of(costs: Option<&Costs>, index: usize) -> Self {
        match costs {
            Some(Costs::Real(layer)) => layer.values()[index],
            whole => u64::of(whole, index) as Self,
        }
    }
    fn from_rank(rank: u64) -> Self {
        Self::from_bits(rank)
    }
    fn times_length(self, direction: Direction) -> Self {
        self * [1.0, std::f64::consts::SQRT_2][usize::from(direction.is_diagonal())]
    }
    fn scale(greatest: Cost) -> (Self, bool) {
        // 1.5 leaves room for a diagonal and for rounding.
        ((REACH as Self / (1.5 * greatest.value())).min(Self::MAX), true)
    }
    fn bucket(self, scale: Self) -> u64 {
        (self * scale) as i64 as u64
    }
}
