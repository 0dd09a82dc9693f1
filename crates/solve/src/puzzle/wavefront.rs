//! One layer of a breadth-first search, with no branches.
//!
//! Whether a move is legal depends on one small number in the cell that it enters. Every move is written
//! to the queue, whose end advances only if it was legal, so the processor has nothing to mispredict.

use std::ops::Range;

/// What a cell records of the arrivals at it. An arrival's *credit* is 1 more than what is left of
/// its counter.
pub(super) trait Mark: Copy {
    const CLOSED: Self;
    const HAS_CREDIT: bool;

    /// A cell that has not been entered, and takes `toll` from the counter.
    fn new(toll: u32) -> Self;
    fn toll(self) -> u32;
    /// The best credit so far.
    fn credit(self) -> u32;
    /// Records an arrival. Gives its credit after the toll, and whether it is the best so far.
    fn arrive(&mut self, credit: u32) -> (u32, bool);
}

/// With no counter: 1 if the cell can still be entered.
impl Mark for u8 {
    const CLOSED: Self = 0;
    const HAS_CREDIT: bool = false;

    fn new(_: u32) -> Self {
        1
    }

    fn toll(self) -> u32 {
        0
    }

    fn credit(self) -> u32 {
        0
    }

    #[inline(always)]
    fn arrive(&mut self, _: u32) -> (u32, bool) {
        (0, std::mem::take(self) != 0)
    }
}

/// With a counter: `best credit << 1 | toll`.
impl Mark for i16 {
    const CLOSED: Self = Self::MAX;
    const HAS_CREDIT: bool = true;

    fn new(toll: u32) -> Self {
        toll as Self
    }

    #[inline(always)]
    fn toll(self) -> u32 {
        self as u32 & 1
    }

    fn credit(self) -> u32 {
        self as u32 >> 1
    }

    #[inline(always)]
    fn arrive(&mut self, credit: u32) -> (u32, bool) {
        let (old, toll) = (i32::from(*self), self.toll() as i32);
        let new = 2 * credit as i32 - toll;
        *self = old.max(new) as Self;
        ((new >> 1) as u32, new > old)
    }
}

/// A search that spreads one layer at a time.
pub(super) struct Wavefront<M> {
    pub(super) marks: Vec<M>,
    /// What each move adds to a slot, and takes from the counter.
    pub(super) moves: Vec<(i32, u32)>,
    /// Each entry is `slot << credit_bits | credit`. Entries past the last layer are scratch.
    pub(super) queue: Vec<u32>,
    pub(super) credit_bits: u32,
    pub(super) layer: Range<usize>,
}

impl<M: Mark> Wavefront<M> {
    /// The slots of the current layer.
    pub(super) fn slots(&self) -> impl Iterator<Item = u32> + Clone {
        self.queue[self.layer.clone()].iter().map(|entry| entry >> self.credit_bits)
    }

    /// Whether the current layer holds a slot. With no early exit, the loop is vectorised.
    pub(super) fn holds(&self, wanted: u32) -> bool {
        self.slots().fold(false, |holds, slot| holds | (slot == wanted))
    }

    /// Forgets the earlier layers, so that the queue stays in the cache.
    pub(super) fn compact(&mut self) {
        if self.layer.start > 4 * self.layer.len() {
            self.queue.copy_within(self.layer.clone(), 0);
            self.layer = 0..self.layer.len();
        }
    }

    /// Drops the entries that a later one of the same layer has beaten. It leaves every distance as it
    /// is, but could change which path is found.
    pub(super) fn drop_beaten(&mut self) {
        let (layer, mut count) = (&mut self.queue[self.layer.clone()], 0);
        for index in 0..layer.len() {
            let (entry, slot) = (layer[index], layer[index] >> self.credit_bits);
            layer[count] = entry;
            count += usize::from(
                entry - (slot << self.credit_bits) == self.marks[slot as usize].credit(),
            );
        }
        self.layer.end = self.layer.start + count;
    }

    pub(super) fn advance(&mut self) {
        let mut end = self.layer.end;
        for first in self.layer.clone().step_by(256) {
            let sources = first..self.layer.end.min(first + 256);
            let needed = end + sources.len() * self.moves.len();
            self.queue.resize(needed.max(self.queue.len()), 0);
            let (earlier, free) = self.queue.split_at_mut(end);
            let (sources, marks, bits) = (&earlier[sources], &mut self.marks[..], self.credit_bits);
            // A known number of moves lets the compiler unroll the loop.
            end += match self.moves[..] {
                [a, b, c, d] => expand(sources, &[a, b, c, d], marks, bits, free),
                [a, b, c, d, e, f] => expand(sources, &[a, b, c, d, e, f], marks, bits, free),
                [a, b, c, d, e, f, g, h] => {
                    expand(sources, &[a, b, c, d, e, f, g, h], marks, bits, free)
                }
                _ => expand(sources, &self.moves, marks, bits, free),
            };
        }
        self.layer = self.layer.end..end;
    }

    /// The first entry of a layer with a move to `entry`, and which move that is.
    pub(super) fn predecessor(&self, layer: &[u32], entry: u32, toll: u32) -> Option<(u32, usize)> {
        let bits = self.credit_bits;
        let reach = self.moves.iter().map(|it| it.0.unsigned_abs() + 1).max()? << bits;
        let mut near = layer.iter().filter(|from| from.abs_diff(entry) <= reach);
        near.find_map(|&from| {
            let leads_there = |&(stride, spends): &(i32, u32)| {
                from.wrapping_add_signed(stride << bits).wrapping_sub(spends + toll) == entry
            };
            Some((from, self.moves.iter().position(leads_there)?))
        })
    }
}

/// Writes the entries that follow some others, and gives their number.
#[inline(always)]
fn expand<M: Mark>(
    sources: &[u32],
    moves: &[(i32, u32)],
    marks: &mut [M],
    bits: u32,
    out: &mut [u32],
) -> usize {
    let (bits, mut count) = (if M::HAS_CREDIT { bits } else { 0 }, 0);
    for &source in sources {
        let (from, credit) = (source >> bits, source & ((1 << bits) - 1));
        // The compiler can see that `found` stays inside this window, so it checks the bounds once.
        let (window, mut found) = (&mut out[count..][..moves.len()], 0);
        for &(stride, spends) in moves {
            let slot = from.wrapping_add_signed(stride);
            let (credit, is_best) = marks[slot as usize].arrive(credit.wrapping_sub(spends));
            window[found] = slot << bits | credit;
            found += usize::from(is_best);
        }
        count += found;
    }
    count
}
