//! The set of tiles that a sweep has yet to visit.

use mazeway_grid::raw::ones;

use crate::uniform::tiles::layout::Layout;

/// Tiles waiting for a sweep, taken in the order of their numbers.
pub(super) struct TileSet {
    words: Vec<u64>,
    /// Every word outside `first..end` is zero.
    first: usize,
    end: usize,
}

impl TileSet {
    pub(super) fn new(layout: &Layout) -> Self {
        Self { words: vec![0; layout.tiles().div_ceil(64)], first: usize::MAX, end: 0 }
    }

    pub(super) fn span(&self) -> usize {
        self.end.saturating_sub(self.first)
    }

    #[inline(always)]
    pub(super) fn insert(&mut self, tile: usize, wanted: bool) {
        self.words[tile / 64] |= u64::from(wanted) << (tile % 64);
        (self.first, self.end) = (self.first.min(tile / 64), self.end.max(tile / 64 + 1));
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = usize> {
        (self.first..self.end)
            .flat_map(|word| ones(self.words[word]).map(move |bit| 64 * word + bit))
    }

    #[inline(always)]
    pub(super) fn take_first(&mut self) -> Option<usize> {
        while self.first < self.end {
            let word = self.words[self.first];
            if word != 0 {
                self.words[self.first] = word & (word - 1);
                return Some(self.first * 64 + word.trailing_zeros() as usize);
            }
            self.first += 1;
        }
        (self.first, self.end) = (usize::MAX, 0);
        None
    }
}
