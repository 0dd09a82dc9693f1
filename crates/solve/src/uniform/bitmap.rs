//! A bit for each cell or node, in rows of whole words with zeros all round, so that work on
//! every one is a single loop over words.

use std::ops::Range;

use mazeway_grid::Point;

pub(super) struct Bitmap {
    pub(super) words: Vec<u64>,
    /// The words in a row, which ends in at least one spare bit.
    pub(super) row: usize,
}

impl Bitmap {
    pub(super) fn empty(width: u32, height: u32) -> Self {
        let row = width as usize / 64 + 1;
        Self { words: vec![0; row * (height as usize + 4)], row }
    }

    /// The words that hold the nodes. Two spare rows lie before them and two after.
    pub(super) fn inner_words(&self) -> Range<usize> {
        2 * self.row..self.words.len() - 2 * self.row
    }

    /// A node's place among all the bits.
    #[inline(always)]
    pub(super) fn number(&self, node: Point) -> usize {
        64 * self.row * (node.y as usize + 2) + node.x as usize
    }

    pub(super) fn insert(&mut self, node: Point) {
        let number = self.number(node);
        self.words[number / 64] |= 1 << (number % 64);
    }

    /// The 64 bits from a number on.
    #[inline(always)]
    pub(super) fn word_at(&self, number: usize) -> u64 {
        let (low, high) = (self.words[number / 64], self.words[number / 64 + 1]);
        ((u128::from(high) << 64 | u128::from(low)) >> (number % 64)) as u64
    }
}
