//! Sets of places, a bit each: one for finding the next member, and one for numbering them.

use mazeway_grid::raw::{low_bits, ones};

/// Bits that are read from any place by one unaligned load.
pub(super) struct Bitmap(Vec<u8>);

/// A set of places that numbers its members in order.
pub(super) struct Numbering {
    /// For each 64 places, which are members and how many members come before them.
    blocks: Vec<(u64, u32)>,
    len: usize,
}

/// How many bits of an unaligned load are sure to be the wanted ones.
const WINDOW: usize = 56;

impl Bitmap {
    /// So many words of set bits.
    pub(super) fn full(words: usize) -> Self {
        Self(vec![u8::MAX; 8 * words])
    }

    pub(super) fn len(&self) -> usize {
        8 * self.0.len()
    }

    pub(super) fn insert(&mut self, place: usize) {
        self.0[place / 8] |= 1 << (place % 8);
    }

    /// Replaces the 64 bits from `64 × word` on.
    #[inline(always)]
    pub(super) fn set_word(&mut self, word: usize, bits: u64) {
        self.0[8 * word..][..8].copy_from_slice(&bits.to_le_bytes());
    }

    #[inline(always)]
    pub(super) fn get(&self, place: usize) -> bool {
        self.0[place / 8] >> (place % 8) & 1 == 1
    }

    /// At least [`WINDOW`] bits from `place` on, the first in the lowest bit.
    #[inline(always)]
    pub(super) fn window(&self, place: usize) -> u64 {
        self.load(place / 8) >> (place % 8)
    }

    /// The 64 bits from `place` on.
    #[inline(always)]
    pub(super) fn word(&self, place: usize) -> u64 {
        self.window(place) & u64::from(u32::MAX) | self.window(place + 32) << 32
    }

    /// How far it is from `place` to the next set bit.
    #[inline(always)]
    pub(super) fn to_next(&self, place: usize) -> u32 {
        let mut first = place + 1;
        loop {
            match self.window(first) {
                0 => first += WINDOW,
                bits => return (first - place) as u32 + bits.trailing_zeros(),
            }
        }
    }

    /// How far it is from `place` back to the previous set bit.
    #[inline(always)]
    pub(super) fn to_previous(&self, place: usize) -> u32 {
        let mut last = place - 1;
        loop {
            match self.load(last / 8 - 7) << (7 - last % 8) {
                0 => last -= WINDOW,
                bits => return (place - last) as u32 + bits.leading_zeros(),
            }
        }
    }

    /// All the bits, 64 at a time.
    pub(super) fn words(&self) -> impl Iterator<Item = u64> {
        self.0.as_chunks().0.iter().map(|&bytes| u64::from_le_bytes(bytes))
    }

    #[inline(always)]
    fn load(&self, byte: usize) -> u64 {
        u64::from_le_bytes(self.0[byte..byte + 8].try_into().expect("eight bytes"))
    }
}

impl Numbering {
    pub(super) fn new(words: impl Iterator<Item = u64>) -> Self {
        let mut len = 0;
        let blocks = words.map(|word| {
            let before = len as u32;
            len += word.count_ones() as usize;
            (word, before)
        });
        Self { blocks: blocks.collect(), len }
    }

    pub(super) fn len(&self) -> usize {
        self.len
    }

    /// The number of members before a place: the number of the member there, if there is one.
    #[inline(always)]
    pub(super) fn before(&self, place: usize) -> u32 {
        let (members, before) = self.blocks[place / 64];
        before + (members & low_bits(place % 64)).count_ones()
    }

    /// The places of the members, in order.
    pub(super) fn places(&self) -> impl Iterator<Item = usize> {
        places(self.blocks.iter().map(|&(members, _)| members))
    }
}

/// The positions of the set bits of a sequence of words.
pub(super) fn places(words: impl Iterator<Item = u64>) -> impl Iterator<Item = usize> {
    words.enumerate().flat_map(|(position, word)| ones(word).map(move |bit| 64 * position + bit))
}
