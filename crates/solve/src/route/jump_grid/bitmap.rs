//! Two bit sets: one finds the nearest set bit quickly, and the other numbers its members.

use mazeway_grid::raw::{low_bits, ones};
use rustc_hash::FxHashMap;

/// Bits that can be read from any offset with one unaligned load.
#[derive(Clone)]
pub(crate) struct Bitmap(Vec<u8>);

/// A bit set that gives the rank of a member in constant time.
#[derive(Clone)]
pub(crate) struct RankBitset {
    /// Each word, with the number of set bits before it.
    blocks: Vec<(u64, u32)>,
    /// The numbers of the members that were included later, by offset.
    added: FxHashMap<usize, u32>,
    len: usize,
}

/// The number of bits of an unaligned load that are valid at every offset.
const WINDOW: usize = 56;

impl Bitmap {
    /// A bitmap of `64 × words` set bits.
    pub(crate) fn full(words: usize) -> Self {
        Self(vec![u8::MAX; 8 * words])
    }

    pub(crate) fn len(&self) -> usize {
        8 * self.0.len()
    }

    pub(crate) fn set(&mut self, offset: usize, value: bool) {
        let byte = &mut self.0[offset / 8];
        *byte = *byte & !(1 << (offset % 8)) | u8::from(value) << (offset % 8);
    }

    /// Replaces the 64 bits from `64 × word` on.
    #[inline(always)]
    pub(crate) fn set_word(&mut self, word: usize, bits: u64) {
        self.0[8 * word..][..8].copy_from_slice(&bits.to_le_bytes());
    }

    #[inline(always)]
    pub(crate) fn get(&self, offset: usize) -> bool {
        self.0[offset / 8] >> (offset % 8) & 1 == 1
    }

    /// At least [`WINDOW`] bits from `offset` on, the first in the lowest bit.
    #[inline(always)]
    pub(crate) fn window(&self, offset: usize) -> u64 {
        self.load(offset / 8) >> (offset % 8)
    }

    /// The 64 bits from `offset` on.
    pub(crate) fn word_at(&self, offset: usize) -> u64 {
        self.window(offset) | self.window(offset + 32) << 32
    }

    /// The distance from `offset` to the next set bit.
    #[inline(always)]
    pub(crate) fn to_next(&self, offset: usize) -> u32 {
        let mut first = offset + 1;
        loop {
            match self.window(first) {
                0 => first += WINDOW,
                bits => return (first - offset) as u32 + bits.trailing_zeros(),
            }
        }
    }

    /// The distance from `offset` back to the previous set bit.
    #[inline(always)]
    pub(crate) fn to_previous(&self, offset: usize) -> u32 {
        let mut last = offset - 1;
        loop {
            match self.load(last / 8 - 7) << (7 - last % 8) {
                0 => last -= WINDOW,
                bits => return (offset - last) as u32 + bits.leading_zeros(),
            }
        }
    }

    /// All the bits, 64 at a time.
    pub(crate) fn words(&self) -> impl Iterator<Item = u64> {
        self.0.as_chunks().0.iter().map(|&bytes| u64::from_le_bytes(bytes))
    }

    #[inline(always)]
    fn load(&self, byte: usize) -> u64 {
        u64::from_le_bytes(self.0[byte..byte + 8].try_into().expect("eight bytes"))
    }
}

impl RankBitset {
    pub(crate) fn new(words: impl Iterator<Item = u64>) -> Self {
        let mut len = 0;
        let blocks = words.map(|word| {
            let before = len as u32;
            len += word.count_ones() as usize;
            (word, before)
        });
        Self { blocks: blocks.collect(), added: FxHashMap::default(), len }
    }

    pub(crate) fn len(&self) -> usize {
        self.len
    }

    /// The number of a member: its rank, unless it was included later.
    #[inline(always)]
    pub(crate) fn rank(&self, offset: usize) -> u32 {
        let (members, before) = self.blocks[offset / 64];
        if members >> (offset % 64) & 1 == 0 {
            return self.added_number(offset);
        }
        before + (members & low_bits(offset % 64)).count_ones()
    }

    /// Gives the next numbers to those of these bits of a word that have none.
    pub(crate) fn include(&mut self, word: usize, bits: u64) {
        for bit in ones(bits & !self.blocks[word].0) {
            self.added.entry(64 * word + bit).or_insert_with(|| {
                self.len += 1;
                self.len as u32 - 1
            });
        }
    }

    #[cold]
    fn added_number(&self, offset: usize) -> u32 {
        self.added[&offset]
    }

    /// The offsets of the members that it began with, in order.
    pub(crate) fn members(&self) -> impl Iterator<Item = usize> {
        set_bits(self.blocks.iter().map(|&(members, _)| members))
    }
}

/// The offsets of the set bits in a sequence of words.
pub(crate) fn set_bits(words: impl Iterator<Item = u64>) -> impl Iterator<Item = usize> {
    words.enumerate().flat_map(|(id, word)| ones(word).map(move |bit| 64 * id + bit))
}
