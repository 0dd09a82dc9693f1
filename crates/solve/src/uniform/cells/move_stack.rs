//! A stack of moves: the latest a byte each, for speed, and the rest packed into runs, for memory.

use fearless_simd::{Level, dispatch, prelude::*, u8x64};
use mazeway_grid::{Direction, Segment};

/// How many moves are packed or unpacked at a time.
const BLOCK: usize = 2048;

/// The caller keeps `top`, the number of unpacked moves, from 0, so that it stays in a register.
pub(super) struct MoveStack {
    /// `Direction`s as numbers, with room for a vector to reach past the last.
    latest: Box<[u8; 2 * BLOCK + 128]>,
    runs: Vec<Segment>,
    /// The grid moves that one move stands for: 1 or 2.
    pitch: u32,
    level: Level,
}

impl MoveStack {
    pub(super) fn new(level: Level, pitch: u32) -> Self {
        Self { latest: Box::new([0; _]), runs: Vec::new(), pitch, level }
    }

    #[inline(always)]
    pub(super) fn push(&mut self, top: &mut usize, way: Direction) {
        if *top >= 2 * BLOCK {
            self.pack(BLOCK);
            *top = BLOCK;
        }
        self.latest[*top] = way as u8;
        *top += 1;
    }

    #[inline(always)]
    pub(super) fn pop(&mut self, top: &mut usize) -> Option<Direction> {
        if *top == 0 {
            *top = self.unpack();
        }
        *top = top.checked_sub(1)?;
        Some(Direction::ALL[usize::from(self.latest[*top % (2 * BLOCK)] % 8)])
    }

    /// If the last moves repeat every one or two, goes on so for as long as `make` accepts its moves.
    ///
    /// A search waits for each move's result before it can work out the next. With the moves known
    /// beforehand and only checked, the processor runs ahead, down straight and stepped corridors.
    #[inline(always)]
    pub(super) fn repeat(&mut self, top: &mut usize, mut make: impl FnMut(Direction) -> bool) {
        if !top.is_multiple_of(16) || *top < 32 {
            return;
        }
        let moves = |back: usize| self.latest[..*top - back].last_chunk::<8>();
        if moves(0) != moves(2) || moves(0) != moves(8) {
            return;
        }
        let [mut way, mut next] =
            [2, 1].map(|back| Direction::ALL[usize::from(self.latest[*top - back] % 8)]);
        while make(way) {
            self.push(top, way);
            (way, next) = (next, way);
        }
    }

    pub(super) fn into_segments(mut self, top: usize) -> Vec<Segment> {
        self.pack(top);
        self.runs
    }

    /// Packs the oldest `count` of the latest moves.
    #[inline(never)]
    fn pack(&mut self, count: usize) {
        let Self { latest, runs, pitch, level } = self;
        // A run ends before a different move, and at every multiple of the longest length.
        let forced_ends = if *pitch == 1 { 0x8000_0000_8000_0000 } else { 0x8000_8000_8000_8000 };
        let (mut packed, mut len, mut start) = ([Segment::default(); 2 * BLOCK], 0, 0);
        dispatch!(*level, simd => {
            for first in (0..count).step_by(64) {
                let moves = u8x64::from_slice(simd, &latest[first..][..64]);
                let next = u8x64::from_slice(simd, &latest[first + 1..][..64]);
                let last = 1 << ((count - first).min(64) - 1);
                let mut ends = (moves.simd_ne(next).to_bitmask() | forced_ends) & (last - 1) | last;
                while ends != 0 {
                    let end = first + ends.trailing_zeros() as usize;
                    let way = Direction::ALL[usize::from(latest[end] % 8)];
                    packed[len] = Segment::new(way, (end + 1 - start) as u32 * *pitch);
                    (len, start, ends) = (len + 1, end + 1, ends & (ends - 1));
                }
            }
        });
        runs.extend_from_slice(&packed[..len]);
        latest.copy_within(count..2 * BLOCK, 0);
    }

    /// Unpacks the last runs, if there are any, and says how many moves they hold.
    #[inline(never)]
    fn unpack(&mut self) -> usize {
        let (first, mut top) =
            (self.runs.len().saturating_sub(BLOCK / Segment::LONGEST as usize), 0);
        for run in self.runs.drain(first..) {
            self.latest[top..][..Segment::LONGEST as usize].fill(run.direction() as u8);
            top += run.count() as usize;
        }
        top
    }
}
