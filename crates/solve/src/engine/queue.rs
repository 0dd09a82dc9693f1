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

use fearless_simd::{dispatch, mask8x64, prelude::*, u8x64};
use mazeway_grid::{Corners, Direction, Path, Point};

use super::job::{Job, Spread, for_each_rule};
use super::plane::{Numbering, Plane};
use super::trail::Trail;

/// Moves taken between two looks at the queue's size.
const BATCH: usize = 256;

/// A graph with a byte a node: bit `d` says that the move `Direction::ALL[d]` is legal.
pub(super) struct Exits {
    numbering: Numbering,
    bytes: Vec<u8>,
}

pub(super) fn path(job: &Job, open: Plane) -> Option<Path> {
    Exits::of(job, open).path(job, |place| place, 1)
}

pub(super) fn spread(job: &Job) -> Spread {
    let mut exits = Exits::of(job, Plane::of(job.grid));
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
        distance: exits.way_back(last, Point::default(), 1).steps(),
    }
}

impl Exits {
    /// The graph in which `legal(word, way)` says which cells of a plane's word can move that way.
    #[inline(always)]
    pub(super) fn new<S: Simd>(
        simd: S,
        numbering: Numbering,
        ways: &[Direction],
        legal: impl Fn(usize, Direction) -> u64,
    ) -> Self {
        let mut bytes = vec![0; numbering.len];
        for word in numbering.inner_words() {
            let mut exits = u8x64::splat(simd, 0);
            for &way in ways {
                let cells = mask8x64::from_bitmask(simd, legal(word, way));
                exits = cells.select(exits | bit(way), exits);
            }
            exits.store_slice(&mut bytes[word * 64..][..64]);
        }
        Self { numbering, bytes }
    }

    fn of(job: &Job, open: Plane) -> Self {
        let numbering = open.numbering;
        dispatch!(job.level, simd => for_each_rule!(job, diagonals => {
            let ways = &Direction::ALL[..if diagonals.is_some() { 8 } else { 4 }];
            Self::new(simd, numbering, ways, #[inline(always)] |word, way| {
                let (dx, dy) = way.delta();
                let at = |dx: i32, dy: i32| {
                    open.shifted(word, (dy as isize * numbering.stride as isize + dx as isize) as usize)
                };
                let corners = diagonals.filter(|_| way.is_diagonal()).unwrap_or(Corners::Squeeze);
                open.words[word] & at(dx, dy) & corners.passable(at(dx, 0), at(0, dy))
            })
        }))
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
        Some(self.way_back(goal, place, pitch).reversed())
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
        if let Some(&start) = starts.iter().find(|start| goals.binary_search(start).is_ok()) {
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
            let (queue, batch_end) = (&mut queue[..], head + BATCH);
            while head < tail && head < batch_end {
                let this = queue[head];
                head += 1;
                let exits = bytes[this.target()];
                if exits == 0 && goals.binary_search(&this.target()).is_ok() {
                    bytes[this.target()] = this.back();
                    return Some(this.target());
                }
                let is_new = exits & this.back() != 0;
                on_move(this.target(), is_new);
                bytes[this.target()] = select_unpredictable(is_new, this.back(), exits);
                let onwards = select_unpredictable(is_new, exits & this.onwards(), 0);
                let row = &successors[usize::from(onwards)];
                for (slot, next) in queue[tail..][..WAYS].iter_mut().zip(*row) {
                    *slot = next.from(this.target());
                }
                tail += onwards.count_ones() as usize;
            }
        }
        None
    }

    /// The path from a marked node, which lies at `place`, back to its start.
    fn way_back(&self, mut number: usize, place: Point, pitch: u32) -> Path {
        let steps = Direction::ALL.map(|way| (bit(way), (way, self.numbering.offset(way))));
        let (bytes, mut trail) = (&self.bytes[..], Trail::new());
        while let Some((way, offset)) = guess(&steps, bytes[number]) {
            trail.push(way, pitch);
            number = number.wrapping_add(offset);
        }
        Path::from_runs(place, trail.into_runs())
    }
}

/// Runs the queue's only move on for as long as it has just one successor, and returns the last.
#[inline(always)]
fn follow_corridor(
    bytes: &mut [u8],
    mut this: Move,
    moves: &[(u8, Move)],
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
        let rounds_a_corner = job.diagonals().is_some_and(|corners| corners.passable(1, 0) != 0);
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
