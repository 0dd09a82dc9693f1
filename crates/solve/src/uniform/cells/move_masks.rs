//! A maze as a byte a cell, for the queue: bit `d` says that the move `Direction::ALL[d]` is legal.
//!
//! The bytes lie in [`Strips`], and each block of rows is filled in when it is first entered. Ghosts
//! and unfilled blocks are zero, so a search need only pass zero bytes to [`LazyMoveMasks::resolve`].

use fearless_simd::{Level, dispatch, mask8x64, prelude::*, u8x64};
use mazeway_grid::{Direction, Point, Segment};

use super::move_stack::MoveStack;
use super::strips::{OFFSETS, REAL, Strips};
use crate::uniform::problem::UniformProblem;

/// The rows that are filled in together.
const BLOCK: usize = 64;

/// Which cells of a strip's row can move in each direction, given the first real one.
pub(crate) trait Legal<const WAYS: usize>: Fn(Point) -> [u64; WAYS] {}
impl<const WAYS: usize, F: Fn(Point) -> [u64; WAYS]> Legal<WAYS> for F {}

/// The means to fill in the bytes. The search itself holds them.
pub(super) struct LazyMoveMasks<const WAYS: usize, L> {
    strips: Strips,
    filled: Vec<bool>,
    legal: L,
    level: Level,
}

/// A direction's bit in a byte.
pub(super) const fn bit(way: Direction) -> u8 {
    1 << way as u8
}

/// The legal moves in the problem's own grid.
pub(super) fn legal_moves<const WAYS: usize>(problem: &UniformProblem) -> impl Legal<WAYS> {
    #[inline(always)]
    move |first: Point| {
        let row = |dy: i32| {
            problem.grid.row_word_from_left(Point::new(first.x, first.y.wrapping_add_signed(dy)))
        };
        let rows = [row(-1), row(0), row(1)];
        let open = |dx: i32, dy: i32| rows[(dy + 1) as usize].rotate_right(dx as u32);
        let mut legal = [open(0, 0); WAYS];
        for (way, legal) in Direction::ALL.into_iter().zip(&mut legal) {
            let (dx, dy) = way.delta();
            *legal &= open(dx, dy);
            if way.is_diagonal() {
                *legal &= problem.rules.corner_rule().passable(open(dx, 0), open(0, dy));
            }
        }
        legal
    }
}

impl<const WAYS: usize, L: Legal<WAYS>> LazyMoveMasks<WAYS, L> {
    /// The means, and the bytes.
    pub(super) fn new(level: Level, strips: Strips, legal: L) -> (Self, Vec<u8>) {
        let blocks = strips.rows().div_ceil(BLOCK);
        (Self { strips, filled: vec![false; blocks], legal, level }, vec![0; blocks * BLOCK * 64])
    }

    /// The real cell that a number stands for, with its byte filled in.
    #[cold]
    #[inline(never)]
    pub(super) fn resolve(&mut self, bytes: &mut [u8], number: usize) -> usize {
        let number = self.strips.real(number);
        let block = number / (64 * BLOCK);
        if !std::mem::replace(&mut self.filled[block], true) {
            let rows = &mut bytes[block * BLOCK * 64..][..BLOCK * 64];
            dispatch!(self.level, simd => self.fill(simd, rows, block));
        }
        number
    }

    /// Walks from a cell back to a zero byte, once each byte on the way has only the move to its
    /// parent. Gives the number reached, and the moves, each `pitch` long.
    pub(super) fn way_back(
        &self,
        bytes: &[u8],
        mut number: usize,
        pitch: u32,
    ) -> (usize, Vec<Segment>) {
        let mut steps = [(0, Direction::Down); 256];
        for way in Direction::ALL {
            steps[usize::from(bit(way))] = (OFFSETS[way as usize], way);
        }
        let (mut trail, mut top) = (MoveStack::new(self.level, pitch), 0);
        loop {
            if bytes[number] == 0 {
                number = self.strips.real(number);
                if bytes[number] == 0 {
                    return (number, trail.into_segments(top));
                }
            }
            let (step, way) = steps[usize::from(bytes[number])];
            trail.push(&mut top, way);
            number = number.wrapping_add(step);
            trail.repeat(
                &mut top,
                #[inline(always)]
                |way| {
                    if bytes[number] == 0 {
                        number = self.strips.real(number);
                    }
                    let follows = bytes[number] == bit(way);
                    if follows {
                        number = number.wrapping_add(OFFSETS[way as usize]);
                    }
                    follows
                },
            );
        }
    }

    #[inline(always)]
    fn fill<S: Simd>(&self, simd: S, rows: &mut [u8], block: usize) {
        for (row, first) in rows.chunks_exact_mut(64).zip(self.strips.row_starts(block * BLOCK)) {
            if first.x < self.strips.width && first.y < self.strips.height {
                let mut exits = u8x64::splat(simd, 0);
                for (way, legal) in Direction::ALL.into_iter().zip((self.legal)(first)) {
                    exits =
                        mask8x64::from_bitmask(simd, legal & REAL).select(exits | bit(way), exits);
                }
                exits.store_slice(row);
            }
        }
    }
}
