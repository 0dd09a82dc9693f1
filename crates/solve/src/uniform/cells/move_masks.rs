//! A move mask for each cell, for BFS: bit `d` is set if the move `Direction::ALL[d]` is legal.
//!
//! The bytes are laid out in [`Strips`], and each block of rows is filled when first entered. Ghost
//! cells and unfilled blocks are zero, so a search calls [`LazyMoveMasks::resolve`] only on a zero.

use fearless_simd::{Level, dispatch, mask8x64, prelude::*, u8x64};
use mazeway_grid::{Direction, Point, Segment};

use super::move_stack::MoveStack;
use super::strips::{OFFSETS, REAL, Strips};
use crate::uniform::problem::UniformProblem;

/// The number of rows that are filled together.
const BLOCK: usize = 64;

/// Given the first real position of a strip's row, the cells that can move in each direction.
pub(crate) trait LegalMoves<const N: usize>: Fn(Point) -> [u64; N] {}
impl<const N: usize, F: Fn(Point) -> [u64; N]> LegalMoves<N> for F {}

/// Fills in the masks on demand. The search owns the bytes and passes them to each call.
pub(super) struct LazyMoveMasks<const N: usize, L> {
    strips: Strips,
    filled: Vec<bool>,
    legal: L,
    level: Level,
}

/// A direction's bit in a byte.
#[inline(always)]
pub(super) const fn bit(direction: Direction) -> u8 {
    1 << direction as u8
}

/// A walk along a corridor, which leaves each cell by its only move that does not lead back.
#[derive(Clone, Copy)]
pub(super) struct Walker {
    pub(super) id: usize,
    /// A mask of every direction but the one that undoes the last move.
    pub(super) onward: u8,
}

/// For each mask of one direction: its offset, the direction, and the next [`Walker::onward`]. Any
/// other mask has an offset of zero.
static STEPS: [(i16, Direction, u8); 256] = {
    let (mut steps, mut at) = ([(0, Direction::Down, 0); 256], 0);
    while at < 8 {
        let direction = Direction::ALL[at];
        steps[1 << at] = (OFFSETS[at] as i16, direction, !bit(direction.opposite()));
        at += 1;
    }
    steps
};

impl Walker {
    pub(super) fn at(id: usize) -> Self {
        Self { id, onward: u8::MAX }
    }

    /// Makes the only onward move, unless there is none or a choice.
    #[inline(always)]
    pub(super) fn step(&mut self, bytes: &[u8]) -> Option<Direction> {
        let (offset, direction, onward) = STEPS[usize::from(bytes[self.id] & self.onward)];
        if offset == 0 {
            return None;
        }
        *self = Self { id: self.id.wrapping_add_signed(offset.into()), onward };
        Some(direction)
    }
}

/// The legal moves in the problem's own grid.
pub(crate) fn legal_moves<const N: usize>(problem: &UniformProblem) -> impl LegalMoves<N> {
    #[inline(always)]
    move |first: Point| {
        let row = |dy: i32| {
            problem.grid.row_word_from_left(Point::new(first.x, first.y.wrapping_add_signed(dy)))
        };
        let rows = [row(-1), row(0), row(1)];
        let open = |dx: i32, dy: i32| rows[(dy + 1) as usize].rotate_right(dx as u32);
        let mut legal = [open(0, 0); N];
        for (direction, legal) in Direction::ALL.into_iter().zip(&mut legal) {
            let (dx, dy) = direction.delta();
            *legal &= open(dx, dy);
            if direction.is_diagonal() {
                *legal &= problem.rules.corner_rule().passable(open(dx, 0), open(0, dy));
            }
        }
        legal
    }
}

impl<const N: usize, L: LegalMoves<N>> LazyMoveMasks<N, L> {
    /// Returns the filler and the bytes that it will fill, all zero.
    pub(super) fn new(level: Level, strips: Strips, legal: L) -> (Self, Vec<u8>) {
        let blocks = strips.rows().div_ceil(BLOCK);
        (Self { strips, filled: vec![false; blocks], legal, level }, vec![0; blocks * BLOCK * 64])
    }

    /// Returns the id of the real cell for `id`, after filling its block if necessary.
    #[cold]
    #[inline(never)]
    pub(super) fn resolve(&mut self, bytes: &mut [u8], id: usize) -> usize {
        let id = self.strips.real(id);
        let block = id / (64 * BLOCK);
        if !std::mem::replace(&mut self.filled[block], true) {
            let rows = &mut bytes[block * BLOCK * 64..][..BLOCK * 64];
            dispatch!(self.level, simd => self.fill(simd, rows, block));
        }
        id
    }

    /// [`Walker::step`], from a cell that may be a ghost or not yet filled.
    #[inline(always)]
    pub(super) fn step(&mut self, bytes: &mut [u8], walker: &mut Walker) -> Option<Direction> {
        walker.step(bytes).or_else(
            #[inline(always)]
            || {
                walker.id = self.resolve(bytes, walker.id);
                walker.step(bytes)
            },
        )
    }

    /// Walks to the end of a corridor. Returns where it ends and the moves taken, each `pitch`
    /// positions long. After a search, this follows the predecessors from a marked cell to a start.
    pub(super) fn follow(
        &mut self,
        bytes: &mut [u8],
        mut walker: Walker,
        pitch: u32,
    ) -> (Walker, Vec<Segment>) {
        let (mut stack, mut top) = (MoveStack::new(self.level, pitch), 0);
        while let Some(direction) = self.step(bytes, &mut walker) {
            stack.push(&mut top, direction);
            stack.extend_periodic(
                &mut top,
                #[inline(always)]
                |direction| {
                    if bytes[walker.id] == 0 {
                        walker.id = self.strips.real(walker.id);
                    }
                    let follows = bytes[walker.id] & walker.onward == bit(direction);
                    if follows {
                        let id = walker.id.wrapping_add(OFFSETS[direction as usize]);
                        walker = Walker { id, onward: !bit(direction.opposite()) };
                    }
                    follows
                },
            );
        }
        (walker, stack.into_segments(top))
    }

    #[inline(always)]
    fn fill<S: Simd>(&self, simd: S, rows: &mut [u8], block: usize) {
        for (row, first) in rows.chunks_exact_mut(64).zip(self.strips.row_starts(block * BLOCK)) {
            if first.x < self.strips.width && first.y < self.strips.height {
                let mut masks = u8x64::splat(simd, 0);
                for (direction, legal) in Direction::ALL.into_iter().zip((self.legal)(first)) {
                    masks = mask8x64::from_bitmask(simd, legal & REAL)
                        .select(masks | bit(direction), masks);
                }
                masks.store_slice(row);
            }
        }
    }
}
