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

pub(super) fn path(job: &Job, open: Plane) -> Option<Path> {
    dispatch!(job.level, _ => for_each_rule!(job, diagonals => match diagonals {
        None => search::<4>(job, Corners::Squeeze, open),
        Some(corners) => search::<8>(job, corners, open),
    }))
}

#[inline(always)]
fn search<const WAYS: usize>(job: &Job, corners: Corners, mut plane: Plane) -> Option<Path> {
    let numbering = plane.numbering;
    let open = if corners == Corners::Squeeze { Vec::new() } else { plane.words.clone() };
    let unseen = &mut plane.words[..];
    let has = |words: &[u64], number: usize| words[number / 64] >> (number % 64) & 1;

    let goals = Plane::of_cells(numbering, job.goals.iter().copied());
    let numbers = || job.goals.iter().map(|&goal| numbering.number(goal));
    let (first_goal, last_goal) = (numbers().min()?, numbers().max()?);
    let is_goal =
        |at: usize| at.wrapping_sub(first_goal) <= last_goal - first_goal && goals.get(at);

    let offsets = Direction::ALL.map(|way| numbering.offset(way));
    let ways: [Direction; WAYS] = std::array::from_fn(|turn| job.rules.directions()[turn]);
    // The two cells beside a move. Beside a straight one they are its own two ends, which are open.
    let sides = ways.map(|way| {
        let across = way.delta().0 as usize;
        (across, offsets[way as usize].wrapping_sub(across))
    });
    let steps = ways.map(|way| offsets[way as usize]);
    // The first legal move to an unseen cell, and that cell; or `at` itself.
    let choose = |unseen: &[u64], at: usize| {
        let mut choice = (Direction::Down, at);
        for turn in (0..WAYS).rev() {
            let (to, (one_side, other_side)) = (at.wrapping_add(steps[turn]), sides[turn]);
            let mut legal = has(unseen, to);
            if corners != Corners::Squeeze {
                let side = |offset| has(&open, at.wrapping_add(offset));
                legal &= corners.passable(side(one_side), side(other_side));
            }
            choice.0 = select_unpredictable(legal != 0, ways[turn], choice.0);
            choice.1 = select_unpredictable(legal != 0, to, choice.1);
        }
        choice
    };

    let mut trail = Trail::new();
    'starts: for &start in job.starts.iter() {
        let mut at = numbering.number(start);
        if has(unseen, at) == 0 {
            continue;
        }
        while !is_goal(at) {
            unseen[at / 64] &= !(1 << (at % 64));
            let (mut way, mut to) = choose(unseen, at);
            while to == at {
                let Some(last) = trail.pop() else { continue 'starts };
                at = at.wrapping_sub(offsets[last as usize]);
                (way, to) = choose(unseen, at);
            }
            trail.push(way, 1);
            at = to;
            if trail.is_going_straight() {
                let step = std::hint::black_box(offsets[way as usize]);
                while !is_goal(at)
                    && choose(unseen, at).1 ^ at.wrapping_add(offsets[way as usize]) == 0
                {
                    unseen[at / 64] &= !(1 << (at % 64));
                    trail.push(way, 1);
                    at = at.wrapping_add(step);
                }
            }
        }
        return Some(Path::from_runs(start, trail.into_runs()));
    }
    None
}
