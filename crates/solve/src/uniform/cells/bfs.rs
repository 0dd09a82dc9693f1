//! The first-in first-out search itself, with no branch that cannot be predicted.
//!
//! The queue holds moves, not cells, and a cell is marked when a move into it leaves the queue.
//! The first such move is the one that would have queued the cell, so the path is the same, and a
//! cell's successors can be appended unchecked, with one vector store from a table.
//!
//! Invariant: a cell's byte has a bit for each legal move out of it until it is marked, and from
//! then on only the bit of the move back to its parent. Moves are reversible and each is queued at
//! most once, so a move finds its way back among the bits exactly when the cell is unmarked.
//! The ends are zero, like all else that the loop must stop for.

use std::hint::select_unpredictable;
use std::ops::ControlFlow::{self, Break, Continue};
use std::ops::Range;

use fearless_simd::dispatch;

use super::move_masks::{LazyMoveMasks, Legal};
use super::moves::{Move, Moves, repeat};
use crate::uniform::problem::UniformProblem;

/// Moves taken between two looks at the queue's size.
const BATCH: usize = 256;
/// A queue this long is worth taking in two passes.
const WIDE: usize = 12;

/// Searches until a goal is marked, and returns it. `on_move` hears where each move leads, and
/// whether it is the first to get there.
pub(super) fn search<const WAYS: usize>(
    problem: &UniformProblem,
    exits: &mut LazyMoveMasks<WAYS, impl Legal<WAYS>>,
    bytes: &mut [u8],
    starts: &[usize],
    goals: &[usize],
    on_move: impl FnMut(usize, bool),
) -> Option<usize> {
    let mut goals = goals.to_vec();
    goals.sort_unstable();
    let moves = &Moves::new(problem);
    let (mut queue, mut room) = (Vec::new(), [Move::default(); WAYS]);
    for &start in starts {
        let ways = std::mem::take(&mut bytes[exits.resolve(bytes, start)]);
        if goals.binary_search(&start).is_ok() {
            return Some(start);
        }
        let count = moves.append(&mut room, Move::made(start, ways));
        queue.extend(&room[..count]);
    }
    goals.iter().for_each(|&goal| bytes[exits.resolve(bytes, goal)] = 0);
    dispatch!(problem.level, _ => {
        Search { exits, bytes, goals: &goals, on_move }.run(queue, moves).break_value()
    })
}

struct Search<'a, const WAYS: usize, L, F> {
    exits: &'a mut LazyMoveMasks<WAYS, L>,
    bytes: &'a mut [u8],
    /// Sorted.
    goals: &'a [usize],
    on_move: F,
}

impl<const WAYS: usize, L: Legal<WAYS>, F: FnMut(usize, bool)> Search<'_, WAYS, L, F> {
    #[inline(always)]
    fn run(mut self, mut queue: Vec<Move>, moves: &Moves<WAYS>) -> ControlFlow<usize> {
        let (mut head, mut tail, mut is_regular) = (0, queue.len(), false);
        while head < tail {
            if tail - head == 1 {
                let last = self.follow_corridor(queue[head], moves);
                is_regular &= last == queue[head];
                queue[head] = last;
            }
            if tail + 2 * BATCH * WAYS > queue.len() {
                queue.copy_within(head..tail, 0);
                (head, tail) = (0, tail - head);
                queue.resize(queue.len().max(2 * (tail + BATCH * WAYS)), Move::default());
            }
            let (queue, batch_end) = (&mut queue[..], head + BATCH);
            let is_wide = tail - head >= WIDE;
            if !is_wide && !is_regular {
                while head < tail && head < batch_end {
                    let entered = self.enter(queue[head])?;
                    (head, tail) = (head + 1, tail + moves.append(&mut queue[tail..], entered));
                }
                is_regular = repeat(&queue[..head]);
                continue;
            }
            // Where an append goes depends on the byte just read, and the processor holds back
            // later reads until it knows. So enter a whole batch first, and then append.
            let mut entered = head..tail.min(batch_end);
            for this in &mut queue[entered.clone()] {
                *this = self.enter(*this)?;
            }
            if !is_wide {
                entered = self.run_ahead(queue, entered, moves)?;
                (tail, is_regular) = (entered.end, repeat(&queue[..entered.start]));
            }
            head = entered.end;
            let (queued, room) = queue.split_at_mut(tail);
            tail += queued[entered]
                .iter()
                .fold(0, |added, &this| added + moves.append(&mut room[added..], this));
        }
        Continue(())
    }

    /// Searches on from the whole queue, already entered, making each move in place of queuing it.
    /// That wastes none, but needs branches: it pays where a short queue repeats a pattern.
    #[inline(always)]
    fn run_ahead(
        &mut self,
        queue: &mut [Move],
        entered: Range<usize>,
        moves: &Moves<WAYS>,
    ) -> ControlFlow<usize, Range<usize>> {
        let Range { start: mut head, end: mut tail } = entered;
        let last = tail + BATCH * WAYS;
        while head < tail && tail < last && tail - head < WIDE {
            let from = queue[head];
            head += 1;
            for &(bit, step) in &moves.each {
                if from.onwards() & bit != 0 {
                    let this = step.from(from.target());
                    let ways = self.bytes[this.target()];
                    if ways & this.back() != 0 {
                        (self.on_move)(this.target(), true);
                        self.bytes[this.target()] = this.back();
                        queue[tail] = Move::made(this.target(), ways & this.onwards());
                        tail += 1;
                    } else if ways == 0 {
                        queue[tail] = self.enter(this)?;
                        tail += 1;
                    }
                }
            }
        }
        Continue(head..tail)
    }

    /// Makes a move and marks its target. Stops at a goal, or gives the move as made.
    #[inline(always)]
    fn enter(&mut self, this: Move) -> ControlFlow<usize, Move> {
        let mut target = this.target();
        let mut ways = self.bytes[target];
        if ways == 0 {
            target = self.exits.resolve(self.bytes, target);
            ways = self.bytes[target];
            if ways == 0 && self.goals.binary_search(&target).is_ok() {
                self.bytes[target] = this.back();
                return Break(target);
            }
        }
        let is_new = ways & this.back() != 0;
        (self.on_move)(target, is_new);
        self.bytes[target] = select_unpredictable(is_new, this.back(), ways);
        Continue(Move::made(target, select_unpredictable(is_new, ways & this.onwards(), 0)))
    }

    /// Runs the queue's only move on for as long as it has just one successor, and returns the last.
    ///
    /// Each step needs the last one's result, so here branches are better: they let the processor
    /// run ahead on its predictions, down straight and regular corridors.
    #[inline(always)]
    fn follow_corridor(&mut self, mut this: Move, moves: &Moves<WAYS>) -> Move {
        loop {
            let mut target = this.target();
            if self.bytes[target] == 0 {
                target = self.exits.resolve(self.bytes, target);
            }
            let (ways, back) = (self.bytes[target], this.back());
            let next = moves.each.iter().find(|(bit, _)| *bit == ways & this.onwards());
            let Some((_, next)) = next.filter(|_| ways & back != 0) else { return this };
            let step = next.from(target).target().wrapping_sub(target);
            let is_straight = next.back() == back;
            loop {
                (self.on_move)(target, true);
                self.bytes[target] = back;
                if !is_straight || self.bytes[target.wrapping_add(step)] != ways {
                    break;
                }
                target = target.wrapping_add(step);
            }
            this = next.from(target);
        }
    }
}
