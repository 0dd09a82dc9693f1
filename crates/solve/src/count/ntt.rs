//! Multiplies matrices of big numbers by the number-theoretic transform (NTT).
//!
//! A product of two `n × n` matrices has `n³` terms but only `3n²` entries. Each entry is
//! transformed once, and a term then costs time linear in its length. A library's multiplication
//! cannot share that work between terms.

use std::{hint::select_unpredictable, iter};

use num_bigint::BigUint;

/// The modulus, 2⁶⁴ − 2³² + 1. It has roots of unity of every order up to 2³².
const PRIME: u64 = ONE.wrapping_neg();
/// 1 in Montgomery form, which is a number times 2⁶⁴ modulo the prime.
const ONE: u64 = (1 << 32) - 1;
/// The inverse of the prime modulo 2⁶⁴.
const PRIME_INVERSE: u64 = (1 << 32) + 1;
/// The primitive root 7, in Montgomery form.
const PRIMITIVE_ROOT: u64 = 7 * ONE;

/// The exact product of two matrices, each given as its rows.
pub(super) fn multiply(left: &[Vec<BigUint>], right: &[Vec<BigUint>]) -> Vec<Vec<BigUint>> {
    let longest =
        |rows: &[Vec<BigUint>]| rows.iter().flatten().map(BigUint::bits).fold(1, u64::max);
    let (terms, columns) = (right.len(), right[0].len());
    let transform = Transform::new(longest(left), longest(right), terms);
    let rows: Vec<_> = left.iter().map(|row| transform.forward(row.iter())).collect();
    let mut product = vec![Vec::with_capacity(columns); rows.len()];
    for column in 0..columns {
        let column = transform.forward(right.iter().map(|row| &row[column]));
        for (row, entries) in rows.iter().zip(&mut product) {
            let points = row.chunks_exact(terms).zip(column.chunks_exact(terms));
            entries.push(transform.inverse(points.map(|(a, b)| dot(a, b)).collect()));
        }
    }
    product
}

/// Treats a number as the polynomial of its digits, and evaluates that at the roots of unity.
struct Transform {
    digit_bits: u32,
    /// Every power of a root of unity whose order is the transform's length, in Montgomery form.
    roots: Vec<u64>,
    /// 2¹²⁸ over the length, which cancels the factors that `dot` and the inverse transform leave.
    scale: u64,
}

impl Transform {
    /// A transform for sums of `terms` products, whose factors have at most so many bits.
    fn new(left_bits: u64, right_bits: u64, terms: usize) -> Self {
        // The result is exact if no coefficient of the sum reaches the prime.
        let fits = |&bits: &u32| {
            let products = left_bits.min(right_bits).div_ceil(bits.into()) * terms as u64;
            u128::from(products) << (2 * bits) < PRIME.into()
        };
        let digit_bits = (1..32).rev().find(fits).expect("numbers in memory are short enough");
        let digits = |bits: u64| bits.div_ceil(digit_bits.into());
        let length = (digits(left_bits) + digits(right_bits) - 1).next_power_of_two();
        let root = power(PRIMITIVE_ROOT, (PRIME - 1) / length);
        let powers = iter::successors(Some(ONE), |&power| Some(mul(power, root)));
        let roots = powers.take(length as usize).collect();
        let scale = (0..128 - length.ilog2()).fold(1, |scale, _| add(scale, scale));
        Self { digit_bits, roots, scale }
    }

    /// The values of the numbers, indexed by point (in bit-reversed order) and then by number.
    fn forward<'a>(&self, numbers: impl ExactSizeIterator<Item = &'a BigUint>) -> Vec<u64> {
        let (count, length) = (numbers.len(), self.roots.len());
        let mut values = vec![0; length * count];
        for (index, number) in numbers.enumerate() {
            let (mut words, mut pending, mut bits) = (number.iter_u32_digits(), 0, 0);
            for digit in values[index..].iter_mut().step_by(count) {
                if bits < self.digit_bits {
                    pending |= u64::from(words.next().unwrap_or(0)) << bits;
                    bits += 32;
                }
                *digit = pending & ((1 << self.digit_bits) - 1);
                (pending, bits) = (pending >> self.digit_bits, bits - self.digit_bits);
            }
        }
        for half in (0..length.ilog2()).rev().map(|level| 1 << level) {
            for block in values.chunks_exact_mut(2 * half * count) {
                let (low, high) = block.split_at_mut(half * count);
                let points = low.chunks_exact_mut(count).zip(high.chunks_exact_mut(count));
                for ((low, high), &root) in points.zip(self.roots.iter().step_by(length / half / 2))
                {
                    for (a, b) in low.iter_mut().zip(high) {
                        (*a, *b) = (add(*a, *b), mul(sub(*a, *b), root));
                    }
                }
            }
        }
        values
    }

    /// The number that has these values.
    fn inverse(&self, mut values: Vec<u64>) -> BigUint {
        let length = values.len();
        for level in 0..length.ilog2() {
            let (half, stride) = (1 << level, length >> (level + 1));
            for block in values.chunks_exact_mut(2 * half) {
                let (low, high) = block.split_at_mut(half);
                for (index, (a, b)) in low.iter_mut().zip(high).enumerate() {
                    let turned = mul(*b, self.roots[index * stride]);
                    (*a, *b) = (add(*a, turned), sub(*a, turned));
                }
            }
        }
        // Transforming with the same roots again gives the coefficients in reverse cyclic order.
        values[1..].reverse();
        let (mut words, mut pending, mut bits) = (Vec::with_capacity(length + 4), 0_u128, 0);
        for value in values {
            pending += u128::from(mul(value, self.scale)) << bits;
            bits += self.digit_bits;
            if bits >= 32 {
                words.push(pending as u32);
                (pending, bits) = (pending >> 32, bits - 32);
            }
        }
        words.extend([0, 32, 64, 96].map(|shift| (pending >> shift) as u32));
        BigUint::new(words)
    }
}

/// The dot product, divided by 2⁶⁴.
fn dot(left: &[u64], right: &[u64]) -> u64 {
    let (mut sum, mut overflows) = (0_u128, 0);
    for (&a, &b) in left.iter().zip(right) {
        let (next, overflow) = sum.overflowing_add(u128::from(a) * u128::from(b));
        (sum, overflows) = (next, overflows + u64::from(overflow));
    }
    let high = (sum >> 64) as u64 % PRIME;
    add(reduce(high, sum as u64), overflows * ONE)
}

fn power(base: u64, exponent: u64) -> u64 {
    let factor = |bit: u32| if exponent >> bit & 1 == 1 { base } else { ONE };
    (0..64).rev().fold(ONE, |power, bit| mul(mul(power, power), factor(bit)))
}

/// The product divided by 2⁶⁴, so a factor in Montgomery form acts as the number that it stands for.
fn mul(a: u64, b: u64) -> u64 {
    let product = u128::from(a) * u128::from(b);
    reduce((product >> 64) as u64, product as u64)
}

/// Montgomery reduction: a 128-bit number divided by 2⁶⁴. Its `high` half is below the prime.
fn reduce(high: u64, low: u64) -> u64 {
    let multiple = u128::from(low.wrapping_mul(PRIME_INVERSE)) * u128::from(PRIME);
    sub(high, (multiple >> 64) as u64)
}

fn add(a: u64, b: u64) -> u64 {
    sub(a, PRIME - b)
}

/// `a` is below the prime, and `b` at most equal to it.
fn sub(a: u64, b: u64) -> u64 {
    let (difference, borrow) = a.overflowing_sub(b);
    select_unpredictable(borrow, difference.wrapping_add(PRIME), difference)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn products_equal_those_by_the_definition() {
        for seed in 0..200_u32 {
            let [rows, terms, columns] = [1 + seed % 3, 1 + seed % 11, 1 + seed % 4];
            // Numbers with every bit set give the largest coefficients.
            let entry = |bits: u32, at: u32| match seed % 2 {
                0 => (BigUint::from(1_u8) << bits) - 1_u8,
                _ => BigUint::from(at).pow(bits / 4),
            };
            let matrix = |height: u32, width: u32, bits| -> Vec<Vec<_>> {
                (0..height).map(|y| (0..width).map(|x| entry(bits, 5 * y + x)).collect()).collect()
            };
            let left = matrix(rows, terms, seed * 13);
            let right = matrix(terms, columns, seed * seed % 1999);
            let product = multiply(&left, &right);
            for (y, x) in (0..rows * columns).map(|at| ((at % rows) as usize, (at / rows) as usize))
            {
                let wanted = left[y].iter().zip(&right).map(|(a, row)| a * &row[x]).sum();
                assert_eq!(product[y][x], wanted, "seed {seed}");
            }
        }
    }
}
