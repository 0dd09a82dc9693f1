//! Corridors and thin grids: the first-in first-out search itself, with no unpredictable branch.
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
use mazeway_grid::{Direction, Path, Point};

use super::exits::{Exits, Legal, bit, legal_moves};
use super::job::{Job, Spread};
use super::strips::{OFFSETS, Strips};

/// Moves taken between two looks at the queue's size.
const BATCH: usize = 256;
/// A queue this long is worth taking in two passes.
const WIDE: usize = 12;

pub(super) fn path(job: &Job) -> Option<Path> {
    match job.diagonals() {
        None => path_in::<4>(job, Strips::of(job.grid), 1, legal_moves(job)),
        Some(_) => path_in::<8>(job, Strips::of(job.grid), 1, legal_moves(job)),
    }
}

/// The job's path in a graph with a node for every `pitch` columns and rows of the grid.
pub(super) fn path_in<const WAYS: usize>(
    job: &Job,
    strips: Strips,
    pitch: u32,
    legal: impl Legal<WAYS>,
) -> Option<Path> {
    let (mut exits, mut bytes) = Exits::new(job.level, strips, legal);
    let numbers = |ends: &[Point]| -> Vec<_> {
        ends.iter().map(|end| strips.number(Point::new(end.x / pitch, end.y / pitch))).collect()
    };
    let starts = numbers(&job.starts);
    let goal = search(job, &mut exits, &mut bytes, &starts, &numbers(&job.goals), |_, _| {})?;
    let (start, mut runs) = exits.way_back(&bytes, goal, pitch);
    runs.reverse();
    runs.iter_mut().for_each(|run| *run = run.opposite());
    Some(Path::from_runs(job.starts[starts.iter().position(|&number| number == start)?], runs))
}

pub(super) fn spread(job: &Job) -> Spread {
    match job.diagonals() {
        None => spread_by::<4>(job),
        Some(_) => spread_by::<8>(job),
    }
}

fn spread_by<const WAYS: usize>(job: &Job) -> Spread {
    let strips = Strips::of(job.grid);
    let (mut exits, mut bytes) = Exits::<WAYS, _>::new(job.level, strips, legal_moves(job));
    let starts: Vec<_> = job.starts.iter().map(|&start| strips.number(start)).collect();
    let (mut reached, mut last) = (vec![0_u64; strips.rows()], 1);
    let mut on_move = |number: usize, is_new: bool| {
        reached[number / 64] |= 1 << (number % 64);
        last = select_unpredictable(is_new, number, last);
    };
    starts.iter().for_each(|&start| on_move(start, false));
    search(job, &mut exits, &mut bytes, &starts, &[], on_move);
    // With no move made, `last` is still in the row of wall, which is no moves from a zero byte.
    let distance = exits.way_back(&bytes, last, 1).1.iter().map(|run| u64::from(run.count())).sum();
    Spread { reached: strips.grid_of(&reached), distance }
}

/// Searches until a goal is marked, and returns it. `on_move` hears where each move leads, and
/// whether it is the first to get there.
fn search<const WAYS: usize>(
    job: &Job,
    exits: &mut Exits<WAYS, impl Legal<WAYS>>,
    bytes: &mut [u8],
    starts: &[usize],
    goals: &[usize],
    on_move: impl FnMut(usize, bool),
) -> Option<usize> {
    let mut goals = goals.to_vec();
    goals.sort_unstable();
    let moves = std::array::from_fn(|turn| {
        let way = job.rules.directions()[turn];
        (bit(way), Move::new(job, way))
    });
    let mut successors = [[Move(0); WAYS]; 256];
    for (ways, row) in successors.iter_mut().enumerate().take(1 << WAYS) {
        let legal = moves.iter().filter(|(bit, _)| ways as u8 & bit != 0);
        row.iter_mut().zip(legal).for_each(|(slot, &(_, next))| *slot = next);
    }

    let mut queue = Vec::new();
    for &end in starts {
        let ways = std::mem::take(&mut bytes[exits.resolve(bytes, end)]);
        if goals.binary_search(&end).is_ok() {
            return Some(end);
        }
        queue.extend(
            successors[usize::from(ways)][..ways.count_ones() as usize]
                .iter()
                .map(|next| next.from(end)),
        );
    }
    goals.iter().for_each(|&goal| bytes[exits.resolve(bytes, goal)] = 0);
    dispatch!(job.level, _ => {
        Search { exits, bytes, goals: &goals, on_move }.run(queue, &moves, &successors).break_value()
    })
}

struct Search<'a, const WAYS: usize, L, F> {
    exits: &'a mut Exits<WAYS, L>,
    bytes: &'a mut [u8],
    /// In order of index.
    goals: &'a [usize],
    on_move: F,
}

impl<const WAYS: usize, L: Legal<WAYS>, F: FnMut(usize, bool)> Search<'_, WAYS, L, F> {
    /// `successors` has the `moves` for each set of directions.
    #[inline(always)]
    fn run(
        mut self,
        mut queue: Vec<Move>,
        moves: &[(u8, Move); WAYS],
        successors: &[[Move; WAYS]; 256],
    ) -> ControlFlow<usize> {
        let (mut head, mut tail, mut is_regular) = (0, queue.len(), false);
        while head < tail {
            if tail - head == 1 {
                let last = self.follow_corridor(queue[head], moves);
                is_regular &= last.0 == queue[head].0;
                queue[head] = last;
            }
            if tail + 2 * BATCH * WAYS > queue.len() {
                queue.copy_within(head..tail, 0);
                (head, tail) = (0, tail - head);
                queue.resize(queue.len().max(2 * (tail + BATCH * WAYS)), Move(0));
            }
            let (queue, batch_end) = (&mut queue[..], head + BATCH);
            let is_wide = tail - head >= WIDE;
            if !is_wide && !is_regular {
                while head < tail && head < batch_end {
                    let entered = self.enter(queue[head])?;
                    (head, tail) =
                        (head + 1, tail + append(&mut queue[tail..], successors, entered));
                }
                is_regular = repeats(&queue[..head]);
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
                (tail, is_regular) = (entered.end, repeats(&queue[..entered.start]));
            }
            head = entered.end;
            let (queued, room) = queue.split_at_mut(tail);
            tail += queued[entered]
                .iter()
                .fold(0, |added, &this| added + append(&mut room[added..], successors, this));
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
        moves: &[(u8, Move); WAYS],
    ) -> ControlFlow<usize, Range<usize>> {
        let Range { start: mut head, end: mut tail } = entered;
        let last = tail + BATCH * WAYS;
        while head < tail && tail < last && tail - head < WIDE {
            let from = queue[head];
            head += 1;
            for &(bit, step) in moves {
                if from.0 as u8 & bit != 0 {
                    let this = step.from(from.target());
                    let ways = self.bytes[this.target()];
                    if ways & this.back() != 0 {
                        (self.on_move)(this.target(), true);
                        self.bytes[this.target()] = this.back();
                        queue[tail] = Move((ways & this.onwards()).into()).from(this.target());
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

    /// Makes a move and marks its target. Stops at a goal, or gives the target with the directions
    /// on from there in the lowest byte.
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
        Continue(Move(select_unpredictable(is_new, ways & this.onwards(), 0).into()).from(target))
    }

    /// Runs the queue's only move on for as long as it has just one successor, and returns the last.
    ///
    /// Each step needs the last one's result, so here branches are better: they let the processor
    /// run ahead on its predictions, down straight and regular corridors.
    #[inline(always)]
    fn follow_corridor(&mut self, mut this: Move, moves: &[(u8, Move); WAYS]) -> Move {
        loop {
            let mut target = this.target();
            if self.bytes[target] == 0 {
                target = self.exits.resolve(self.bytes, target);
            }
            let (ways, back) = (self.bytes[target], this.back());
            let next = moves.iter().find(|(bit, _)| *bit == ways & this.onwards());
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

/// Writes the moves on from an entered cell, and junk after them, and says how many there are.
#[inline(always)]
fn append<const WAYS: usize>(
    room: &mut [Move],
    successors: &[[Move; WAYS]; 256],
    entered: Move,
) -> usize {
    for (slot, next) in room[..WAYS].iter_mut().zip(successors[usize::from(entered.0 as u8)]) {
        *slot = next.from(entered.target());
    }
    (entered.0 as u8).count_ones() as usize
}

/// Whether the last moves taken from the queue repeat a short pattern of directions.
fn repeats(taken: &[Move]) -> bool {
    let Some(last) = taken.last_chunk::<48>() else { return false };
    (1..=16).any(|period| last.iter().zip(&last[period..]).all(|(a, b)| a.0 as u16 == b.0 as u16))
}

/// A queued move: `target << 16 | onwards << 8 | back`. In the tables the target is an offset.
#[derive(Clone, Copy)]
struct Move(u64);

impl Move {
    fn new(job: &Job, way: Direction) -> Self {
        // There is no need to go on to a cell that the parent could reach itself: that is queued already.
        let rounds_a_corner = job.diagonals().is_some_and(|corners| corners.passable(true, false));
        let is_news = |next: &Direction| {
            let (first, second) = (way.delta(), next.delta());
            match ((first.0 + second.0).abs(), (first.1 + second.1).abs()) {
                (1, 1) => !rounds_a_corner,
                (across, down) => across.max(down) > 1,
            }
        };
        let onwards: u8 = Direction::ALL.into_iter().filter(is_news).map(bit).sum();
        Self(
            (OFFSETS[way as usize] as u64) << 16
                | u64::from(onwards) << 8
                | u64::from(bit(way.opposite())),
        )
    }

    /// This move of the table, made from a node.
    #[inline(always)]
    fn from(self, number: usize) -> Self {
        Self(self.0.wrapping_add((number as u64) << 16))
    }

    #[inline(always)]
    fn target(self) -> usize {
        (self.0 >> 16) as usize
    }

    /// The moves worth making next.
    #[inline(always)]
    fn onwards(self) -> u8 {
        (self.0 >> 8) as u8
    }

    /// The bit of the move that undoes this one.
    #[inline(always)]
    fn back(self) -> u8 {
        self.0 as u8
    }
}
