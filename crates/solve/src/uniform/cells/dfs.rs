//! Depth-first search on a bit a cell.
//!
//! The recursion needs no stack but the path itself: on coming back to a cell, the moves already
//! tried lead to seen cells, so the next move is again the first that leads to an unseen one. That
//! choice is made with no branch to mispredict.
//!
//! Invariant: `unseen` is the open cells never entered, in [`Strips`] whose ghosts are kept up to
//! date, and the trail leads from the start to `at`.

use std::hint::{cold_path, select_unpredictable};

use fearless_simd::dispatch;
use mazeway_grid::{Corners, Direction, Path};

use super::move_stack::MoveStack;
use super::strips::{OFFSETS, Strips};
use crate::uniform::problem::UniformProblem;

pub(super) fn path(problem: &UniformProblem) -> Option<Path> {
    let ways = problem.rules.directions();
    dispatch!(problem.level, _ => {
        let unseen = Strips::load(problem.grid);
        match problem.diagonals() {
            None => search(problem, unseen, Straight(std::array::from_fn(|turn| OFFSETS[ways[turn] as usize]))),
            Some(Corners::Squeeze) => search(problem, unseen, &ByTable::new(ways)),
            Some(corners) => search(problem, unseen.clone(), &RoundCorners::new(ways, corners, unseen)),
        }
    })
}

#[inline(always)]
fn search(problem: &UniformProblem, mut unseen: Vec<u64>, rule: impl Rule) -> Option<Path> {
    let (strips, unseen) = (Strips::of(problem.grid), &mut unseen[..]);
    let goals = &mut vec![0_u64; strips.rows()][..];
    let numbers = || problem.goals.iter().map(|&goal| strips.number(goal));
    numbers().for_each(|goal| goals[goal / 64] |= 1 << (goal % 64));
    let (first_goal, span) = (numbers().min()?, numbers().max()? - numbers().min()?);
    let goals = &*goals;
    let is_goal = move |at: usize| at.wrapping_sub(first_goal) <= span && has(goals, at);
    let mut ways = [Direction::Down; 256];
    Direction::ALL.into_iter().for_each(|way| ways[OFFSETS[way as usize] % 256] = way);

    let (mut trail, mut top) = (MoveStack::new(problem.level, 1), 0);
    'starts: for &start in problem.starts.iter() {
        if !has(unseen, strips.number(start)) {
            continue;
        }
        let (mut at, mut next) = enter(strips, unseen, rule, strips.number(start));
        while !is_goal(at) {
            while next == at {
                let Some(last) = trail.pop(&mut top) else { continue 'starts };
                at = strips.real(at.wrapping_sub(OFFSETS[last as usize]));
                next = rule.next(unseen, at);
            }
            trail.push(&mut top, ways[next.wrapping_sub(at) % 256]);
            (at, next) = enter(strips, unseen, rule, next);
            trail.repeat(
                &mut top,
                #[inline(always)]
                |way| {
                    let follows =
                        next != at && ways[next.wrapping_sub(at) % 256] == way && !is_goal(at);
                    if follows {
                        (at, next) =
                            enter(strips, unseen, rule, at.wrapping_add(OFFSETS[way as usize]));
                    }
                    follows
                },
            );
        }
        return Some(Path::from_segments(start, trail.into_segments(top)));
    }
    None
}

/// Marks a cell, and its ghost if it has one. Gives its real number and the next cell.
#[inline(always)]
fn enter(strips: Strips, unseen: &mut [u64], rule: impl Rule, mut at: usize) -> (usize, usize) {
    if (at + 2) % 64 < 4 {
        cold_path();
        at = strips.real(at);
        let ghost = strips.twin(at);
        if let Some(row) = unseen.get_mut(ghost / 64) {
            *row &= !(1 << (ghost % 64));
        }
    }
    // The choice does not depend on the mark, so it need not wait for it.
    let next = rule.next(unseen, at);
    unseen[at / 64] &= !(1 << (at % 64));
    (at, next)
}

trait Rule: Copy {
    /// The unseen cell that the first legal move from `at` leads to, or else `at`.
    fn next(self, unseen: &[u64], at: usize) -> usize;
}

/// Four offsets, in order. Looking at each is quicker than a table.
#[derive(Clone, Copy)]
struct Straight([usize; 4]);

impl Rule for Straight {
    #[inline(always)]
    fn next(self, unseen: &[u64], at: usize) -> usize {
        self.0.iter().rfold(at, |later, &offset| {
            let to = at.wrapping_add(offset);
            select_unpredictable(has(unseen, to), to, later)
        })
    }
}

/// For each value of [`around`], the offset of the first move to one of those cells, or 0.
struct ByTable([i8; 512]);

impl ByTable {
    fn new(ways: &[Direction]) -> Self {
        let mut offsets = [0; 512];
        for &way in ways.iter().rev() {
            for (cells, first) in (0..).zip(&mut offsets) {
                *first = if cells & place(way.delta()) != 0 {
                    OFFSETS[way as usize] as i8
                } else {
                    *first
                };
            }
        }
        Self(offsets)
    }
}

impl Rule for &ByTable {
    #[inline(always)]
    fn next(self, unseen: &[u64], at: usize) -> usize {
        at.wrapping_add_signed(self.0[around(unseen, at)].into())
    }
}

/// The same table, after leaving out the cells that walls put out of reach.
struct RoundCorners {
    first: ByTable,
    open: Vec<u64>,
    /// For each value of [`around`] in `open`, the cells that a move may go to.
    passable: [u16; 512],
}

impl RoundCorners {
    fn new(ways: &[Direction], corners: Corners, open: Vec<u64>) -> Self {
        let passable = std::array::from_fn(|cells| {
            let is_open = |delta| cells as u16 & place(delta) != 0;
            let passes = |&(dx, dy): &(i32, i32)| {
                dx * dy == 0 || corners.passable(is_open((dx, 0)), is_open((0, dy)))
            };
            Direction::ALL.into_iter().map(Direction::delta).filter(passes).map(place).sum()
        });
        Self { first: ByTable::new(ways), open, passable }
    }
}

impl Rule for &RoundCorners {
    #[inline(always)]
    fn next(self, unseen: &[u64], at: usize) -> usize {
        let cells = around(unseen, at) & usize::from(self.passable[around(&self.open, at)]);
        at.wrapping_add_signed(self.first.0[cells].into())
    }
}

/// The 3×3 cells round a real cell, as an octal digit a row, the top left in the lowest bit.
#[inline(always)]
fn around(rows: &[u64], at: usize) -> usize {
    let (rows, left) = (&rows[at / 64 - 1..][..3], (at as u32).wrapping_sub(1));
    let digit = |row: usize| {
        rows[row].rotate_right(left.wrapping_sub(3 * row as u32)) as usize & 7 << (3 * row)
    };
    digit(0) | digit(1) | digit(2)
}

/// The bit of [`around`] for the cell so far from the middle.
fn place((dx, dy): (i32, i32)) -> u16 {
    1 << (3 * (dy + 1) + dx + 1)
}

#[inline(always)]
fn has(rows: &[u64], number: usize) -> bool {
    rows[number / 64] >> (number % 64) & 1 == 1
}
