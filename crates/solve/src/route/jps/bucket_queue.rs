//! A monotone priority queue, with constant time for each item.

use crate::route::jump_grid::bitmap::set_bits;

/// A ring of buckets, each a stack of the items whose keys are nearly equal.
///
/// Items within a bucket are unordered, and one too far ahead for the ring goes in the last bucket.
/// So an item can be popped early, but never with a key below [`BucketQueue::floor`]. Popped items
/// stay in memory, so that a later one can name its predecessor by id.
pub(crate) struct BucketQueue<Item> {
    /// By id: an item, and the id of the one under it in its bucket.
    items: Vec<(Item, u32)>,
    tops: Box<[u32; BUCKETS]>,
    occupied: [u64; BUCKETS / 64],
    waiting: usize,
    /// The key of the first bucket, shifted right by `shift`.
    first: u64,
    shift: u32,
}

const BUCKETS: usize = 4096;
const NONE: u32 = u32::MAX;

impl<Item: Copy> BucketQueue<Item> {
    pub(crate) fn new(capacity: usize) -> Self {
        Self {
            items: Vec::with_capacity(capacity),
            tops: Box::new([NONE; BUCKETS]),
            occupied: [0; BUCKETS / 64],
            waiting: 0,
            first: 0,
            shift: 0,
        }
    }

    /// Empties the queue. No key will be less than `floor`, and buckets are at most `width` wide.
    pub(crate) fn restart(&mut self, floor: u64, width: u64) {
        let occupied = self.occupied.iter_mut().map(std::mem::take);
        set_bits(occupied).for_each(|bucket| self.tops[bucket] = NONE);
        self.items.clear();
        self.shift = width.ilog2();
        (self.waiting, self.first) = (0, floor >> self.shift);
    }

    /// No key in the queue is less than this.
    #[inline(always)]
    pub(crate) fn floor(&self) -> u64 {
        self.first << self.shift
    }

    #[inline(always)]
    pub(crate) fn item(&self, id: u32) -> Item {
        self.items[id as usize].0
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, key: u64, item: Item) {
        let bucket = (key >> self.shift).min(self.first + BUCKETS as u64 - 1) as usize % BUCKETS;
        let under = std::mem::replace(&mut self.tops[bucket], self.items.len() as u32);
        self.items.push((item, under));
        self.occupied[bucket / 64] |= 1 << (bucket % 64);
        self.waiting += 1;
    }

    /// Removes the newest item of the first non-empty bucket, and returns its id.
    #[inline(always)]
    pub(crate) fn pop(&mut self) -> Option<u32> {
        self.waiting = self.waiting.checked_sub(1)?;
        loop {
            let bucket = self.first as usize % BUCKETS;
            let ahead = self.occupied[bucket / 64] >> (bucket % 64);
            if ahead != 0 {
                self.first += u64::from(ahead.trailing_zeros());
                break;
            }
            self.first = (self.first | 63) + 1;
        }
        let bucket = self.first as usize % BUCKETS;
        let id = self.tops[bucket];
        let under = self.items[id as usize].1;
        self.tops[bucket] = under;
        self.occupied[bucket / 64] ^= u64::from(under == NONE) << (bucket % 64);
        Some(id)
    }
}
