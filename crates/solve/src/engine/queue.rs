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

use fearless_simd::dispatch;
use mazeway_grid::{Bits, Direction, Path, Point};

use super::exits::{Exits, Legal, bit, word_round};
use super::job::{Job, Spread};
use super::trail::Trail;

/// Moves taken between two looks at the queue's size.
const BATCH: usize = 256;
/// A queue this long is worth taking in two passes.
const WIDE: usize = 12;

pub(super) fn path(job: &Job) -> Option<Path> {
    let size = (job.grid.width(), job.grid.height());
    match job.diagonals() {
        None => path_in::<4>(job, size, 1, legal_moves(job)),
        Some(_) => path_in::<8>(job, size, 1, legal_moves(job)),
    }
}

/// The job's path in a graph of this size, with a node for every `pitch` columns and rows.
pub(super) fn path_in<const WAYS: usize>(
    job: &Job,
    (width, height): (u32, u32),
    pitch: u32,
    legal: impl Legal<WAYS>,
) -> Option<Path> {
    let (mut exits, mut bytes) = Exits::new(job.level, width, height, legal);
    let index = |end: &Point| exits.index(Point::new(end.x / pitch, end.y / pitch));
    let (starts, goals): (Vec<_>, Vec<_>) =
        (job.starts.iter().map(index).collect(), job.goals.iter().map(index).collect());
    let goal = search(job, &mut exits, &mut bytes, &starts, &goals, |_, _| {})?;
    let place = job.goals[goals.iter().position(|&index| index == goal)?];
    Some(way_back(job, &mut exits, &mut bytes, (goal, place), pitch).reversed())
}

pub(super) fn spread(job: &Job) -> Spread {
    match job.diagonals() {
        None => spread_by::<4>(job),
        Some(_) => spread_by::<8>(job),
    }
}

fn spread_by<const WAYS: usize>(job: &Job) -> Spread {
    let (mut exits, mut bytes) =
        Exits::<WAYS, _>::new(job.level, job.grid.width(), job.grid.height(), legal_moves(job));
    let starts: Vec<_> = job.starts.iter().map(|&start| exits.index(start)).collect();
    let (mut marks, mut last) = (vec![0_u64; bytes.len() / 64], None);
    let mut on_move = |index: usize, is_new: bool| {
        marks[index / 64] |= 1 << (index % 64);
        last = select_unpredictable(is_new, Some(index), last);
    };
    starts.iter().for_each(|&start| on_move(start, false));
    search(job, &mut exits, &mut bytes, &starts, &[], on_move);
    let way = last.map(|last| way_back(job, &mut exits, &mut bytes, (last, Point::default()), 1));
    Spread {
        reached: exits.grid_of(&Bits::from_words(marks, bytes.len())),
        distance: way.map_or(0, |way| way.steps()),
    }
}

fn legal_moves<const WAYS: usize>(job: &Job) -> impl Legal<WAYS> {
    #[inline(always)]
    move |second: Point| {
        let row = |dy: i32| {
            word_round(Point::new(second.x, second.y.wrapping_add_signed(dy)), |at| {
                job.grid.row_word(at)
            })
        };
        let rows = [row(-1), row(0), row(1)];
        let open = |dx: i32, dy: i32| rows[(dy + 1) as usize].rotate_right(dx as u32);
        let mut legal = [open(0, 0); WAYS];
        for (way, legal) in Direction::ALL.into_iter().zip(&mut legal) {
            let (dx, dy) = way.delta();
            *legal &= open(dx, dy);
            if way.is_diagonal() {
                *legal &= job.rules.corners.passable(open(dx, 0), open(0, dy));
            }
        }
        legal
    }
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
        (bit(way), Move::new(job, way, exits.offset(way)))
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
        // Writes the moves on from an entered cell, and junk after them, and says how many there are.
        let append = |room: &mut [Move], entered: Move| {
            for (slot, next) in
                room[..WAYS].iter_mut().zip(successors[usize::from(entered.0 as u8)])
            {
                *slot = next.from(entered.target());
            }
            (entered.0 as u8).count_ones() as usize
        };
        let (mut head, mut tail) = (0, queue.len());
        while head < tail {
            if tail - head == 1 {
                queue[head] = self.follow_corridor(queue[head], moves);
            }
            if tail + BATCH * WAYS > queue.len() {
                queue.copy_within(head..tail, 0);
                (head, tail) = (0, tail - head);
                queue.resize(queue.len().max(2 * (tail + BATCH * WAYS)), Move(0));
            }
            let (queue, batch_end) = (&mut queue[..], head + BATCH);
            if tail - head >= WIDE {
                // Where an append goes depends on the byte just read, and the processor holds back
                // later reads until it knows. So enter a whole batch first, and then append.
                let (queued, room) = queue.split_at_mut(tail);
                let batch = &mut queued[head..tail.min(batch_end)];
                for this in batch.iter_mut() {
                    *this = self.enter(*this)?;
                }
                head += batch.len();
                tail += batch
                    .iter()
                    .fold(0, |added, &entered| added + append(&mut room[added..], entered));
            } else {
                while head < tail && head < batch_end {
                    let entered = self.enter(queue[head])?;
                    (head, tail) = (head + 1, tail + append(&mut queue[tail..], entered));
                }
            }
        }
        Continue(())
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

/// The path from a marked node, given by its index and its place in the grid, back to its start.
fn way_back<const WAYS: usize>(
    job: &Job,
    exits: &mut Exits<WAYS, impl Legal<WAYS>>,
    bytes: &mut [u8],
    (mut index, place): (usize, Point),
    pitch: u32,
) -> Path {
    let mut steps = [(0, Direction::Down); 256];
    Direction::ALL
        .into_iter()
        .for_each(|way| steps[usize::from(bit(way))] = (exits.offset(way), way));
    let (mut trail, mut top) = (Trail::new(job.level, pitch), 0);
    loop {
        if bytes[index] == 0 {
            index = exits.resolve(bytes, index);
            if bytes[index] == 0 {
                return Path::from_runs(place, trail.into_runs(top));
            }
        }
        let back = bytes[index];
        let (step, way) = steps[usize::from(back)];
        trail.push(&mut top, way);
        index = index.wrapping_add(step);
        if trail.is_going_straight(top) {
            while bytes[index] == back {
                trail.push(&mut top, way);
                index = index.wrapping_add(step);
            }
        }
    }
}

/// A queued move: `target << 16 | onwards << 8 | back`. In the tables the target is an offset.
#[derive(Clone, Copy)]
struct Move(u64);

impl Move {
    fn new(job: &Job, way: Direction, offset: usize) -> Self {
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
        Self((offset as u64) << 16 | u64::from(onwards) << 8 | u64::from(bit(way.opposite())))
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
