//! Depth-first search on a bit a cell.
//!
//! The recursion needs no stack but the path itself: on coming back to a cell, the moves already
//! tried lead to seen cells, so the next move is again the first that leads to an unseen one.
//! That choice is made without branching, except down a long straight, where a guess is safe.
//!
//! Invariant: `unseen` is the open cells never entered, and `trail` leads from the start to `at`.

use std::hint::select_unpredictable;

use fearless_simd::dispatch;
use mazeway_grid::{Corners, Direction, Path};

use super::job::{Job, for_each_rule};
use super::plane::Plane;
use super::trail::Trail;

pub(super) fn path(job: &Job) -> Option<Path> {
    dispatch!(job.level, _ => for_each_rule!(job, diagonals => match diagonals {
        None => search::<4>(job, Corners::Squeeze),
        Some(corners) => search::<8>(job, corners),
    }))
}

#[inline(always)]
fn search<const WAYS: usize>(job: &Job, corners: Corners) -> Option<Path> {
    let mut plane = Plane::of(job.grid);
    let numbering = plane.numbering;
    let open = if corners == Corners::Squeeze { Vec::new() } else { plane.words.clone() };
    let unseen = &mut plane.words[..];

    let goals = Plane::of_cells(numbering, job.goals.iter().copied());
    let numbers = || job.goals.iter().map(|&goal| numbering.number(goal));
    let (first_goal, last_goal) = (numbers().min()?, numbers().max()?);
    let is_goal =
        |at: usize| at.wrapping_sub(first_goal) <= last_goal - first_goal && goals.get(at);

    let offsets = Direction::ALL.map(|way| numbering.offset(way));
    let chooser = Chooser::<WAYS> {
        ways: std::array::from_fn(|turn| job.rules.directions()[turn]),
        steps: std::array::from_fn(|turn| numbering.offset(job.rules.directions()[turn])),
        corners,
        open: &open,
    };

    let (mut trail, mut top) = (Trail::new(job.level, 1), 0);
    'starts: for &start in job.starts.iter() {
        let mut at = numbering.number(start);
        if !has(unseen, at) {
            continue;
        }
        while !is_goal(at) {
            let (mut way, mut to) = chooser.first(unseen, at);
            unseen[at / 64] &= !(1 << (at % 64));
            while to == at {
                let Some(last) = trail.pop(&mut top) else { continue 'starts };
                at = at.wrapping_sub(offsets[last as usize]);
                (way, to) = chooser.first(unseen, at);
            }
            trail.push(&mut top, way);
            at = to;
            if trail.is_going_straight(top) {
                let step = offsets[way as usize];
                while !is_goal(at) && chooser.first(unseen, at).1.wrapping_sub(at) == step {
                    unseen[at / 64] &= !(1 << (at % 64));
                    trail.push(&mut top, way);
                    at = at.wrapping_add(step);
                }
            }
        }
        return Some(Path::from_runs(start, trail.into_runs(top)));
    }
    None
}

struct Chooser<'a, const WAYS: usize> {
    /// The directions in order, and what each adds to a cell's number.
    ways: [Direction; WAYS],
    steps: [usize; WAYS],
    corners: Corners,
    /// The open cells, if the corner rule needs them.
    open: &'a [u64],
}

impl<const WAYS: usize> Chooser<'_, WAYS> {
    /// The first legal move from `at` to an unseen cell, and that cell; or `at` itself.
    #[inline(always)]
    fn first(&self, unseen: &[u64], at: usize) -> (Direction, usize) {
        let mut choice = (Direction::Down, at);
        for turn in (0..WAYS).rev() {
            let (way, to) = (self.ways[turn], at.wrapping_add(self.steps[turn]));
            let mut legal = has(unseen, to);
            if self.corners != Corners::Squeeze {
                // The cells beside a straight move come out as its own two ends, which are open.
                let across = way.delta().0 as usize;
                legal &= self.corners.passable(
                    has(self.open, at.wrapping_add(across)),
                    has(self.open, to.wrapping_sub(across)),
                );
            }
            choice.0 = select_unpredictable(legal, way, choice.0);
            choice.1 = select_unpredictable(legal, to, choice.1);
        }
        choice
    }
}

#[inline(always)]
fn has(words: &[u64], number: usize) -> bool {
    words[number / 64] >> (number % 64) & 1 == 1
}
