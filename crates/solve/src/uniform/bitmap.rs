//! A padded bitmap. Rows are whole words with zeros all round, so an operation on every bit and its
//! neighbours is a single loop over words.

use std::ops::Range;

use mazeway_grid::Point;

pub(super) struct Bitmap {
    pub(super) words: Vec<u64>,
    /// The words per row. Each row ends in at least one bit of padding.
    pub(super) stride: usize,
}

impl Bitmap {
    pub(super) fn empty(width: u32, height: u32) -> Self {
        let stride = width as usize / 64 + 1;
        Self { words: vec![0; stride * (height as usize + 4)], stride }
    }

    /// The range of `words` without the two rows of padding above and the two below.
    pub(super) fn inner_words(&self) -> Range<usize> {
        2 * self.stride..self.words.len() - 2 * self.stride
    }

    /// The offset of a position's bit from the start of `words`.
    #[inline(always)]
    pub(super) fn bit_offset(&self, position: Point) -> usize {
        64 * self.stride * (position.y as usize + 2) + position.x as usize
    }

    pub(super) fn insert(&mut self, position: Point) {
        let bit_offset = self.bit_offset(position);
        self.words[bit_offset / 64] |= 1 << (bit_offset % 64);
    }

    /// The 64 bits that start at an offset.
    #[inline(always)]
    pub(super) fn word_at(&self, bit_offset: usize) -> u64 {
        let (low, high) = (self.words[bit_offset / 64], self.words[bit_offset / 64 + 1]);
        ((u128::from(high) << 64 | u128::from(low)) >> (bit_offset % 64)) as u64
    }
}
