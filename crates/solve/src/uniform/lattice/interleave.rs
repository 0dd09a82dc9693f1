//! Converts between a row of nodes and the alternate columns that they occupy in the grid.

pub(super) const LOW_HALF: u64 = 0xffff_ffff;
pub(super) const EVEN_BITS: u64 = 0x5555_5555_5555_5555;
/// The steps that pack a word's even bits together: a shift, and the bits in use after it.
const HALVINGS: [(u32, u64); 5] = [
    (1, 0x3333_3333_3333_3333),
    (2, 0x0f0f_0f0f_0f0f_0f0f),
    (4, 0x00ff_00ff_00ff_00ff),
    (8, 0x0000_ffff_0000_ffff),
    (16, LOW_HALF),
];

/// The even bits of a word, packed into its low half.
#[inline(always)]
pub(super) fn gather_bits(word: u64) -> u64 {
    HALVINGS.iter().fold(word & EVEN_BITS, |word, (shift, mask)| (word | word >> shift) & mask)
}

/// The inverse of [`gather_bits`]: the low half of a word, spread over its even bits.
#[inline(always)]
pub(super) fn scatter_bits(half: u64) -> u64 {
    let masks = [HALVINGS[3].1, HALVINGS[2].1, HALVINGS[1].1, HALVINGS[0].1, EVEN_BITS];
    let steps = [16, 8, 4, 2, 1].iter().zip(masks);
    steps.fold(half, |word, (shift, mask)| (word | word << shift) & mask)
}
