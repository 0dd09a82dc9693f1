//! One row of a tile, in vectors of floats.
//!
//! Floats give walls an infinite cost and unreached cells an infinite distance at no charge, and
//! they add whole numbers exactly up to [`Float::EXACT_BELOW`].

use std::ops::{Add, Mul};

use fearless_simd::{f32x16, f64x8, prelude::*};

/// The cells along a tile's side.
pub(super) const SIDE: usize = 32;

/// A value for each cell of a row or a column.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Line<T>(pub(super) [T; SIDE]);

/// The type of a tile's costs and distances.
pub(super) trait Float:
    Copy + Send + Sync + PartialOrd + Into<f64> + Add<Output = Self> + Mul<Output = Self>
{
    const INFINITY: Self;
    /// Whole sums below this are exact.
    const EXACT_BELOW: f64;
    type Row<S: Simd>: Row<S, Self>;

    fn of(value: f64) -> Self;
    fn of_byte(value: u8) -> Self;
}

/// A [`Line`] in registers. In a mask, bit `x` stands for column `x`.
pub(super) trait Row<S: Simd, T>: Copy {
    fn splat(simd: S, value: T) -> Self;
    fn load(simd: S, line: &Line<T>) -> Self;
    fn store(self, line: &mut Line<T>);
    fn plus(self, other: Self) -> Self;
    fn times(self, factor: T) -> Self;
    fn min(self, other: Self) -> Self;
    fn least(self) -> T;
    /// The mask of the columns in which this row is less than the other.
    fn below(self, other: Self) -> u32;
    /// Whether there is any such column.
    fn any_below(self, other: Self) -> bool;
    /// Infinity in the columns outside the mask.
    fn only(self, mask: u32) -> Self;
    /// Each value moved to the right, or if `columns` is negative to the left, by a power of two.
    /// Infinity comes in.
    fn shifted(self, columns: isize) -> Self;
}

macro_rules! float {
    ($float:ident, $vector:ident, $lanes:literal, $($part:literal)*) => {
        impl Float for $float {
            const INFINITY: Self = $float::INFINITY;
            const EXACT_BELOW: f64 = (1_u64 << $float::MANTISSA_DIGITS) as f64;
            type Row<S: Simd> = [$vector<S>; SIDE / $lanes];

            #[inline(always)]
            fn of(value: f64) -> Self {
                value as Self
            }
            #[inline(always)]
            fn of_byte(value: u8) -> Self {
                value.into()
            }
        }

        impl<S: Simd> Row<S, $float> for [$vector<S>; SIDE / $lanes] {
            #[inline(always)]
            fn splat(simd: S, value: $float) -> Self {
                [$vector::splat(simd, value); SIDE / $lanes]
            }
            #[inline(always)]
            fn load(simd: S, line: &Line<$float>) -> Self {
                [$($vector::from_slice(simd, &line.0[$part * $lanes..][..$lanes])),*]
            }
            #[inline(always)]
            fn store(self, line: &mut Line<$float>) {
                $(self[$part].store_slice(&mut line.0[$part * $lanes..][..$lanes]);)*
            }
            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                [$(self[$part] + other[$part]),*]
            }
            #[inline(always)]
            fn times(self, factor: $float) -> Self {
                [$(self[$part] * factor),*]
            }
            #[inline(always)]
            fn min(self, other: Self) -> Self {
                [$(self[$part].min(other[$part])),*]
            }
            #[inline(always)]
            fn least(self) -> $float {
                let mut least = self[0];
                $(least = least.min(self[$part]);)*
                least.reduce_min()
            }
            #[inline(always)]
            fn below(self, other: Self) -> u32 {
                $((self[$part].simd_lt(other[$part]).to_bitmask() as u32) << ($part * $lanes))|*
            }
            #[inline(always)]
            fn any_below(self, other: Self) -> bool {
                ($(self[$part].simd_lt(other[$part]))|*).any_true()
            }
            #[inline(always)]
            fn only(self, mask: u32) -> Self {
                let simd = self[0].token();
                let infinity = $vector::splat(simd, $float::INFINITY);
                [$({
                    let bits = u64::from(mask >> ($part * $lanes));
                    <$vector<S> as SimdBase<S>>::Mask::from_bitmask(simd, bits)
                        .select(self[$part], infinity)
                }),*]
            }
            #[inline(always)]
            fn shifted(self, columns: isize) -> Self {
                let infinity = $vector::splat(self[0].token(), $float::INFINITY);
                [$({
                    let first: isize = $part * $lanes - columns;
                    let part = first.div_euclid($lanes);
                    let low = *self.get(part as usize).unwrap_or(&infinity);
                    let high = *self.get((part + 1) as usize).unwrap_or(&infinity);
                    match columns {
                        _ if columns % $lanes == 0 => low,
                        -1 => low.slide::<1>(high),
                        -2 => low.slide::<2>(high),
                        -4 => low.slide::<4>(high),
                        1 => low.slide::<{ $lanes - 1 }>(high),
                        2 => low.slide::<{ $lanes - 2 }>(high),
                        4 => low.slide::<{ $lanes - 4 }>(high),
                        _ => low.slide::<8>(high),
                    }
                }),*]
            }
        }
    };
}

float!(f32, f32x16, 16, 0 1);
float!(f64, f64x8, 8, 0 1 2 3);
