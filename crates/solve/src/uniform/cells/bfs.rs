//! Breadth-first search without unpredictable branches.
//!
//! The queue holds moves, not cells, and a cell is marked when a move into it leaves the queue.
//! The first such move is the one that would have queued the cell, so the path is the same, and a
//! cell's successors can be appended unchecked, with one vector store from a table.
//!
//! Invariant: an unmarked cell's byte has a bit for each legal move out of it, and a marked cell's
//! byte has only the bit of the move to its predecessor. Moves are reversible and each is queued at
//! most once, so the reverse of a move is in its target's byte exactly when the target is unmarked.
//! Starts, goals, ghost cells and unfilled blocks are zero, so one test catches every special case.

use std::hint::select_unpredictable;
use std::ops::ControlFlow::{self, Break, Continue};
use std::ops::Range;

use fearless_simd::dispatch;

use super::move_masks::{LazyMoveMasks, LegalMoves};
use super::moves::{Move, MoveTable, is_periodic};
use crate::uniform::problem::UniformProblem;

/// The number of moves dequeued between two checks of the queue's length.
const BATCH: usize = 256;
/// A queue at least this long is processed in two passes: mark, then append.
const WIDE: usize = 12;

/// Searches until a goal is marked, and returns its id. `on_move` receives the target of each move,
/// the bit of the move back, and whether the move is the first to reach it.
pub(super) fn search<const N: usize>(
    problem: &UniformProblem,
    masks: &mut LazyMoveMasks<N, impl LegalMoves<N>>,
    bytes: &mut [u8],
    starts: &[usize],
    goals: &[usize],
    on_move: impl FnMut(usize, u8, bool),
) -> Option<usize> {
    let mut goals = goals.to_vec();
    goals.sort_unstable();
    let moves = &MoveTable::new(problem);
    let (mut queue, mut slots) = (Vec::new(), [Move::default(); N]);
    for &start in starts {
        let mask = std::mem::take(&mut bytes[masks.resolve(bytes, start)]);
        if goals.binary_search(&start).is_ok() {
            return Some(start);
        }
        let count = moves.append(&mut slots, Move::entered(start, mask));
        queue.extend(&slots[..count]);
    }
    goals.iter().for_each(|&goal| bytes[masks.resolve(bytes, goal)] = 0);
    dispatch!(problem.level, _ => {
        Bfs { masks, bytes, goals: &goals, on_move }.run(queue, moves).break_value()
    })
}

struct Bfs<'a, const N: usize, L, F> {
    masks: &'a mut LazyMoveMasks<N, L>,
    bytes: &'a mut [u8],
    /// Sorted.
    goals: &'a [usize],
    on_move: F,
}

impl<const N: usize, L: LegalMoves<N>, F: FnMut(usize, u8, bool)> Bfs<'_, N, L, F> {
    #[inline(always)]
    fn run(mut self, mut queue: Vec<Move>, moves: &MoveTable<N>) -> ControlFlow<usize> {
        let (mut head, mut tail, mut is_predictable) = (0, queue.len(), false);
        while head < tail {
            if tail - head == 1 {
                let last = self.follow_corridor(queue[head], moves);
                is_predictable &= last == queue[head];
                queue[head] = last;
            }
            if tail + 2 * BATCH * N > queue.len() {
                queue.copy_within(head..tail, 0);
                (head, tail) = (0, tail - head);
                queue.resize(queue.len().max(2 * (tail + BATCH * N)), Move::default());
            }
            let (queue, batch_end) = (&mut queue[..], head + BATCH);
            let is_wide = tail - head >= WIDE;
            if !is_wide && !is_predictable {
                while head < tail && head < batch_end {
                    let entered = self.enter(queue[head])?;
                    (head, tail) = (head + 1, tail + moves.append(&mut queue[tail..], entered));
                }
                is_predictable = is_periodic(&queue[..head]);
                continue;
            }
            // The address of an append depends on the byte just read, and the processor delays
            // later loads until it knows that address. So enter a whole batch first, and then
            // append.
            let mut entered = head..tail.min(batch_end);
            for current in &mut queue[entered.clone()] {
                *current = self.enter(*current)?;
            }
            if !is_wide {
                entered = self.expand_eagerly(queue, entered, moves)?;
                (tail, is_predictable) = (entered.end, is_periodic(&queue[..entered.start]));
            }
            head = entered.end;
            let (queued, slots) = queue.split_at_mut(tail);
            tail += queued[entered]
                .iter()
                .fold(0, |added, &current| added + moves.append(&mut slots[added..], current));
        }
        Continue(())
    }

    /// Continues the search from a queue whose moves are all entered, marking each cell as it is
    /// queued. That queues no useless moves but needs branches, so it pays only while the queue is
    /// short and periodic. Returns the new range of the queue.
    #[inline(always)]
    fn expand_eagerly(
        &mut self,
        queue: &mut [Move],
        entered: Range<usize>,
        moves: &MoveTable<N>,
    ) -> ControlFlow<usize, Range<usize>> {
        let Range { start: mut head, end: mut tail } = entered;
        let last = tail + BATCH * N;
        while head < tail && tail < last && tail - head < WIDE {
            let from = queue[head];
            head += 1;
            for &(bit, step) in &moves.in_order {
                if from.successors() & bit != 0 {
                    let current = step.applied_to(from.target());
                    let mask = self.bytes[current.target()];
                    if mask & current.back() != 0 {
                        (self.on_move)(current.target(), current.back(), true);
                        self.bytes[current.target()] = current.back();
                        queue[tail] = Move::entered(current.target(), mask & current.successors());
                        tail += 1;
                    } else if mask == 0 {
                        queue[tail] = self.enter(current)?;
                        tail += 1;
                    }
                }
            }
        }
        Continue(head..tail)
    }

    /// Marks the target of a move. Breaks at a goal; otherwise returns the move with its legal
    /// successors, which are none if the target was already marked.
    #[inline(always)]
    fn enter(&mut self, current: Move) -> ControlFlow<usize, Move> {
        let mut target = current.target();
        let mut mask = self.bytes[target];
        if mask == 0 {
            target = self.masks.resolve(self.bytes, target);
            mask = self.bytes[target];
            if mask == 0 && self.goals.binary_search(&target).is_ok() {
                self.bytes[target] = current.back();
                return Break(target);
            }
        }
        let is_new = mask & current.back() != 0;
        (self.on_move)(target, current.back(), is_new);
        self.bytes[target] = select_unpredictable(is_new, current.back(), mask);
        Continue(Move::entered(
            target,
            select_unpredictable(is_new, mask & current.successors(), 0),
        ))
    }

    /// Follows the queue's only move while each cell has one successor, and returns the last move.
    ///
    /// Each step depends on the one before, so here branches are faster: the processor speculates
    /// along straight and periodic corridors.
    #[inline(always)]
    fn follow_corridor(&mut self, mut current: Move, moves: &MoveTable<N>) -> Move {
        loop {
            let mut target = current.target();
            if self.bytes[target] == 0 {
                target = self.masks.resolve(self.bytes, target);
            }
            let (mask, back) = (self.bytes[target], current.back());
            let next = moves.in_order.iter().find(|(bit, _)| *bit == mask & current.successors());
            let Some((_, next)) = next.filter(|_| mask & back != 0) else { return current };
            let step = next.applied_to(target).target().wrapping_sub(target);
            let is_straight = next.back() == back;
            loop {
                (self.on_move)(target, back, true);
                self.bytes[target] = back;
                if !is_straight || self.bytes[target.wrapping_add(step)] != mask {
                    break;
                }
                target = target.wrapping_add(step);
            }
            current = next.applied_to(target);
        }
    }
}
