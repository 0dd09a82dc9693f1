//! Numbers as text.

use std::io::{self, Write};

use mazeway_grid::Cost;

/// Writes a cost as it is displayed.
pub(crate) fn write_cost(cost: Cost, out: &mut impl Write) -> io::Result<()> {
    match cost {
        Cost::Whole(cost) => write_number(cost, out),
        Cost::Real(_) => write!(out, "{cost}"),
    }
}

pub(crate) fn write_number(number: u64, out: &mut impl Write) -> io::Result<()> {
    out.write_all(itoa::Buffer::new().format(number).as_bytes())
}

/// Stores a coordinate at `at` with one 8-byte write, and returns where it ends.
#[inline(always)]
pub(crate) fn put_number(number: u32, spare: &mut [u8], at: usize) -> usize {
    /// Every number of four digits, a digit a byte, the first in the lowest.
    static QUADS: [u32; 10_000] = {
        let (mut quads, mut n) = ([0; 10_000], 0);
        while n < 10_000 {
            quads[n as usize] =
                (n / 1000) | (n / 100 % 10) << 8 | (n / 10 % 10) << 16 | (n % 10) << 24;
            n += 1;
        }
        quads
    };
    if number >= 100_000_000 {
        return put_long_number(number, spare, at);
    }
    let quad = |n: u32| u64::from(QUADS[n as usize]);
    let digits = quad(number / 10_000) | quad(number % 10_000) << 32;
    // The last digit is kept even when it is zero.
    let zeros = (digits | 1 << 56).trailing_zeros() / 8;
    let text = digits >> (8 * zeros) | u64::from_ne_bytes([b'0'; 8]);
    spare[at..at + 8].copy_from_slice(&text.to_le_bytes());
    at + 8 - zeros as usize
}

/// No grid is large enough to need it, but a path need not lie in a grid.
#[cold]
fn put_long_number(number: u32, spare: &mut [u8], at: usize) -> usize {
    let text = number.to_string();
    spare[at..at + text.len()].copy_from_slice(text.as_bytes());
    at + text.len()
}
