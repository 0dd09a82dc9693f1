//! A priority queue for Dijkstra's algorithm: a ring of buckets, each a range of keys.

use std::{cmp::Reverse, collections::BinaryHeap, mem};

const RING: usize = 256;
pub(super) const REACH: u64 = RING as u64 - 1;

/// A queue of items, each with a key and the number of that key's bucket. An item may be pushed up
/// to [`REACH`] buckets after the last that was popped, and never with a smaller key.
pub(super) struct BucketQueue<T> {
    ring: Box<[Vec<(u64, T)>; RING]>,
    /// A bit for each bucket of the ring that has items.
    filled: [u64; RING / 64],
    /// The position in the ring of the bucket being emptied, and its items in descending order.
    position: usize,
    current: Vec<(u64, T)>,
    /// Whether a bucket may hold different keys, and if so the items that joined the current one late.
    needs_order: bool,
    late: BinaryHeap<Reverse<(u64, T)>>,
}

impl<T: Copy + Ord> BucketQueue<T> {
    pub(super) fn new(needs_order: bool) -> Self {
        Self {
            ring: Box::new([const { Vec::new() }; RING]),
            filled: [0; RING / 64],
            position: 0,
            current: Vec::new(),
            needs_order,
            late: BinaryHeap::new(),
        }
    }

    #[inline(always)]
    pub(super) fn push(&mut self, bucket: u64, key: u64, item: T) {
        let position = bucket as usize % RING;
        if self.needs_order && position == self.position {
            self.late.push(Reverse((key, item)));
        } else {
            self.ring[position].push((key, item));
            self.filled[position / 64] |= 1 << (position % 64);
        }
    }

    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<(u64, T)> {
        if let Some(Reverse(late)) = self.late.peek()
            && self.current.last().is_none_or(|next| late.0 < next.0)
        {
            return self.late.pop().map(|Reverse(late)| late);
        }
        if self.current.is_empty() {
            self.advance()?;
        }
        self.current.pop()
    }

    /// Takes the next bucket that has items, which may be the same one again.
    #[inline(always)]
    fn advance(&mut self) -> Option<()> {
        let (word, bit) = (self.position / 64, self.position % 64);
        let (word, bits) = match self.filled[word] >> bit << bit {
            0 => (1..=RING / 64)
                .map(|ahead| (word + ahead) % (RING / 64))
                .map(|word| (word, self.filled[word]))
                .find(|&(_, bits)| bits != 0)?,
            bits => (word, bits),
        };
        self.position = (word * 64 + bits.trailing_zeros() as usize) % RING;
        self.filled[word] ^= 1 << (self.position % 64);
        mem::swap(&mut self.current, &mut self.ring[self.position]);
        if self.needs_order && self.current.len() > 1 {
            // The whole item is compared, so the order is the same whatever the sort.
            self.current.sort_unstable_by(|one, other| other.cmp(one));
        }
        Some(())
    }
}
