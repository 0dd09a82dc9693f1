//! Corridors and thin grids: the first-in first-out search itself, with no unpredictable branch.
//!
//! The queue holds moves, not cells, and a cell is marked when a move into it leaves the queue.
//! The first such move is the one that would have queued the cell, so the path is the same, and a
//! cell's successors can be appended unchecked, with one vector store from a table.
//!
//! Invariant: a cell's byte has a bit for each legal move out of it until it is marked, and from
//! then on only the bit of the move back to its parent. Moves are reversible and each is queued at
//! most once, so a move finds its way back among the bits exactly when the cell is unmarked.
//! The ends are zero, which is the only case that the loop tests for.

use std::hint::select_unpredictable;
use std::ops::ControlFlow::{self, Break, Continue};

use fearless_simd::{dispatch, mask8x64, prelude::*, u8x64, u64x8};
use mazeway_grid::{Direction, Path, Point};

use super::job::{Job, Spread};
use super::plane::{CHUNK, Numbering, Plane};
use super::trail::Trail;

/// Moves taken between two looks at the queue's size.
const BATCH: usize = 256;
/// A queue this long is worth taking in two passes.
const WIDE: usize = 12;

/// A graph with a byte a node: bit `d` says that the move `Direction::ALL[d]` is legal.
pub(super) struct Exits {
    numbering: Numbering,
    bytes: Vec<u8>,
}

pub(super) fn path(job: &Job, open: Plane) -> Option<Path> {
    Exits::of(job, open).path(job, |place| place, 1)
}

pub(super) fn spread(job: &Job) -> Spread {
    let mut exits = Exits::of(job, Plane::of(job));
    let numbering = exits.numbering;
    let mut reached = Plane::of_cells(numbering, job.starts.iter().copied());
    let starts: Vec<_> = job.starts.iter().map(|&start| numbering.number(start)).collect();
    let (words, mut last) = (&mut reached.words[..], starts.first().copied().unwrap_or(0));
    exits.search(job, &starts, &[], |number, is_new| {
        words[number / 64] |= 1 << (number % 64);
        last = select_unpredictable(is_new, number, last);
    });
    Spread {
        reached: reached.into_grid(job.grid.width(), job.grid.height()),
        distance: exits.way_back(job, last, Point::default(), 1).steps(),
    }
}

impl Exits {
    /// The graph in which `legal(word)` gives, for each direction, the cells that can move that way
    /// in a plane's words from `word` on.
    #[inline(always)]
    pub(super) fn new<S: Simd, const WAYS: usize>(
        simd: S,
        numbering: Numbering,
        legal: impl Fn(usize) -> [u64x8<S>; WAYS],
    ) -> Self {
        let mut bytes = vec![0; numbering.len];
        for first in numbering.inner_words().step_by(CHUNK) {
            let legal = legal(first);
            for (word, bytes) in bytes[first * 64..][..CHUNK * 64].chunks_exact_mut(64).enumerate()
            {
                let mut exits = u8x64::splat(simd, 0);
                for (way, legal) in Direction::ALL.into_iter().zip(&legal) {
                    exits =
                        mask8x64::from_bitmask(simd, legal[word]).select(exits | bit(way), exits);
                }
                exits.store_slice(bytes);
            }
        }
        Self { numbering, bytes }
    }

    fn of(job: &Job, open: Plane) -> Self {
        dispatch!(job.level, simd => match job.diagonals() {
            None => Self::new(simd, open.numbering, #[inline(always)] |word| legal::<_, 4>(simd, &open, word, job)),
            Some(_) => Self::new(simd, open.numbering, #[inline(always)] |word| legal::<_, 8>(simd, &open, word, job)),
        })
    }

    /// The job's path, given the node for each of its ends and the grid moves in one of the graph's.
    pub(super) fn path(
        mut self,
        job: &Job,
        node: impl Fn(Point) -> Point,
        pitch: u32,
    ) -> Option<Path> {
        let numbers = |ends: &[Point]| -> Vec<_> {
            ends.iter().map(|&end| self.numbering.number(node(end))).collect()
        };
        let (starts, goals) = (numbers(&job.starts), numbers(&job.goals));
        let goal = self.search(job, &starts, &goals, |_, _| {})?;
        let place = job.goals[goals.iter().position(|&number| number == goal)?];
        Some(self.way_back(job, goal, place, pitch).reversed())
    }

    /// Searches until a goal is marked, and returns it. `on_move` hears where each move leads, and
    /// whether it is the first to get there.
    fn search(
        &mut self,
        job: &Job,
        starts: &[usize],
        goals: &[usize],
        on_move: impl FnMut(usize, bool),
    ) -> Option<usize> {
        let mut goals = goals.to_vec();
        goals.sort_unstable();
        if let Some(&start) = starts.iter().find(|&&start| is_among(&goals, start)) {
            self.bytes[start] = 0;
            return Some(start);
        }
        dispatch!(job.level, _ => match job.diagonals() {
            None => self.run::<4>(job, starts, &goals, on_move),
            Some(_) => self.run::<8>(job, starts, &goals, on_move),
        })
    }

    #[inline(always)]
    fn run<const WAYS: usize>(
        &mut self,
        job: &Job,
        starts: &[usize],
        goals: &[usize],
        mut on_move: impl FnMut(usize, bool),
    ) -> Option<usize> {
        let moves: [(u8, Move); WAYS] = std::array::from_fn(|turn| {
            let way = job.rules.directions()[turn];
            (bit(way), Move::new(job, self.numbering, way))
        });
        let mut successors = [[Move(0); WAYS]; 256];
        for (exits, row) in successors.iter_mut().enumerate().take(1 << WAYS) {
            let legal = moves.iter().filter(|(bit, _)| exits as u8 & bit != 0);
            row.iter_mut().zip(legal).for_each(|(slot, &(_, next))| *slot = next);
        }

        let (bytes, mut queue) = (&mut self.bytes[..], Vec::new());
        for &start in starts {
            let exits = std::mem::take(&mut bytes[start]);
            let row = &successors[usize::from(exits)][..exits.count_ones() as usize];
            queue.extend(row.iter().map(|next| next.from(start)));
        }
        goals.iter().for_each(|&goal| bytes[goal] = 0);

        let (mut head, mut tail) = (0, queue.len());
        while head < tail {
            if tail - head == 1 {
                queue[head] = follow_corridor(bytes, queue[head], &moves, &mut on_move);
            }
            if tail + BATCH * WAYS > queue.len() {
                queue.copy_within(head..tail, 0);
                (head, tail) = (0, tail - head);
                queue.resize(queue.len().max(2 * (tail + BATCH * WAYS)), Move(0));
            }
            let queue = &mut queue[..];
            if tail - head >= WIDE {
                // Where an append goes depends on the byte just read, and the processor holds back
                // later reads until it knows. So read a whole batch first, and then append.
                let batch = head..tail.min(head + BATCH);
                head = batch.end;
                for this in &mut queue[batch.clone()] {
                    match enter(bytes, *this, goals, &mut on_move) {
                        Continue(onwards) => *this = Move(this.0 & !0xffff | u64::from(onwards)),
                        Break(goal) => return Some(goal),
                    }
                }
                let (entered, room) = queue.split_at_mut(tail);
                let mut added = 0;
                for this in &entered[batch] {
                    added += append(&mut room[added..], &successors, this.target(), this.0 as u8);
                }
                tail += added;
            } else {
                let batch_end = head + BATCH;
                while head < tail && head < batch_end {
                    let this = queue[head];
                    head += 1;
                    match enter(bytes, this, goals, &mut on_move) {
                        Continue(onwards) => {
                            tail += append(&mut queue[tail..], &successors, this.target(), onwards)
                        }
                        Break(goal) => return Some(goal),
                    }
                }
            }
        }
        None
    }

    /// The path from a marked node, which lies at `place`, back to its start.
    fn way_back(&self, job: &Job, mut number: usize, place: Point, pitch: u32) -> Path {
        let steps = Direction::ALL.map(|way| (bit(way), (way, self.numbering.offset(way))));
        let (bytes, mut trail, mut top) = (&self.bytes[..], Trail::new(job.level, pitch), 0);
        while let Some((way, offset)) = guess(&steps, bytes[number]) {
            trail.push(&mut top, way);
            number = number.wrapping_add(offset);
        }
        Path::from_runs(place, trail.into_runs(top))
    }
}

#[inline(always)]
fn legal<S: Simd, const WAYS: usize>(
    simd: S,
    open: &Plane,
    word: usize,
    job: &Job,
) -> [u64x8<S>; WAYS] {
    let mut legal = [open.shifted(simd, word, (0, 0)); WAYS];
    for (way, legal) in Direction::ALL.into_iter().zip(&mut legal) {
        let (dx, dy) = way.delta();
        *legal &= open.shifted(simd, word, (dx, dy));
        if way.is_diagonal() {
            *legal &= job
                .rules
                .corners
                .passable(open.shifted(simd, word, (dx, 0)), open.shifted(simd, word, (0, dy)));
        }
    }
    legal
}

/// Makes a move: marks its target, and gives the moves on from there or stops at a goal.
#[inline(always)]
fn enter(
    bytes: &mut [u8],
    this: Move,
    goals: &[usize],
    on_move: &mut impl FnMut(usize, bool),
) -> ControlFlow<usize, u8> {
    let byte = &mut bytes[this.target()];
    let exits = *byte;
    if exits == 0 && is_among(goals, this.target()) {
        *byte = this.back();
        return Break(this.target());
    }
    let is_new = exits & this.back() != 0;
    on_move(this.target(), is_new);
    *byte = select_unpredictable(is_new, this.back(), exits);
    Continue(select_unpredictable(is_new, exits & this.onwards(), 0))
}

#[cold]
fn is_among(sorted: &[usize], number: usize) -> bool {
    sorted.binary_search(&number).is_ok()
}

/// Writes these moves from a node, and junk after them, and says how many there are.
#[inline(always)]
fn append<const WAYS: usize>(
    room: &mut [Move],
    successors: &[[Move; WAYS]; 256],
    from: usize,
    ways: u8,
) -> usize {
    for (slot, next) in room[..WAYS].iter_mut().zip(successors[usize::from(ways)]) {
        *slot = next.from(from);
    }
    ways.count_ones() as usize
}

/// Runs the queue's only move on for as long as it has just one successor, and returns the last.
#[inline(never)]
fn follow_corridor<const WAYS: usize>(
    bytes: &mut [u8],
    mut this: Move,
    moves: &[(u8, Move); WAYS],
    on_move: &mut impl FnMut(usize, bool),
) -> Move {
    loop {
        let exits = bytes[this.target()];
        match guess(moves, exits & this.onwards()) {
            Some(next) if exits & this.back() != 0 => {
                on_move(this.target(), true);
                bytes[this.target()] = this.back();
                this = next.from(this.target());
            }
            _ => return this,
        }
    }
}

/// Looks up a key by comparing, not by indexing. Where each step needs the last one's result, that
/// lets the processor run ahead on its predictions, down straight and regular corridors.
#[inline(always)]
fn guess<T: Copy>(choices: &[(u8, T)], key: u8) -> Option<T> {
    choices.iter().find(|choice| choice.0 == key).map(|choice| choice.1)
}

const fn bit(way: Direction) -> u8 {
    1 << way as u8
}

/// A queued move: `target << 16 | onwards << 8 | back`. In the tables the target is an offset.
#[derive(Clone, Copy)]
struct Move(u64);

impl Move {
    fn new(job: &Job, numbering: Numbering, way: Direction) -> Self {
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
            (numbering.offset(way) as u64) << 16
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
