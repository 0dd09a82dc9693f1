//! A priority queue for keys that never fall, in constant time an item.

use super::bitmap::places;

/// A ring of buckets, each a stack of the items whose keys are nearly equal.
///
/// Order is kept only between buckets, and an item too far ahead for the ring goes in its last
/// bucket. So an item can come out early, but never with a key below [`Queue::floor`]. Items are kept
/// once they are out, so they can refer to one another by position.
pub(super) struct Queue<Item> {
    /// Each with the position of the item under it in its bucket.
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

impl<Item: Copy> Queue<Item> {
    /// An empty queue whose buckets are at most `width` wide.
    pub(super) fn new(width: u64, capacity: usize) -> Self {
        Self {
            items: Vec::with_capacity(capacity),
            tops: Box::new([NONE; BUCKETS]),
            occupied: [0; BUCKETS / 64],
            waiting: 0,
            first: 0,
            shift: width.ilog2(),
        }
    }

    /// Empties the queue. No key will be less than `floor`.
    pub(super) fn restart(&mut self, floor: u64) {
        let occupied = self.occupied.iter_mut().map(std::mem::take);
        places(occupied).for_each(|bucket| self.tops[bucket] = NONE);
        self.items.clear();
        (self.waiting, self.first) = (0, floor >> self.shift);
    }

    /// No key in the queue is less than this.
    #[inline(always)]
    pub(super) fn floor(&self) -> u64 {
        self.first << self.shift
    }

    #[inline(always)]
    pub(super) fn item(&self, position: u32) -> Item {
        self.items[position as usize].0
    }

    #[inline(always)]
    pub(super) fn push(&mut self, key: u64, item: Item) {
        let bucket = (key >> self.shift).min(self.first + BUCKETS as u64 - 1) as usize % BUCKETS;
        let under = std::mem::replace(&mut self.tops[bucket], self.items.len() as u32);
        self.items.push((item, under));
        self.occupied[bucket / 64] |= 1 << (bucket % 64);
        self.waiting += 1;
    }

    /// Takes out the newest item of the first bucket that has any, and returns its position.
    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<u32> {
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
        let position = self.tops[bucket];
        let under = self.items[position as usize].1;
        self.tops[bucket] = under;
        self.occupied[bucket / 64] ^= u64::from(under == NONE) << (bucket % 64);
        Some(position)
    }
}
