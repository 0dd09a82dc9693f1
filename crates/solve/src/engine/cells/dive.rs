//! Depth-first search on a bit a cell.
//!
//! The recursion needs no stack but the path itself: on coming back to a cell, the moves already
//! tried lead to seen cells, so the next move is again the first that leads to an unseen one. A
//! table gives that move for the 3×3 cells round the search, with no branch to mispredict.
//!
//! Invariant: `unseen` is the open cells never entered, in [`Strips`] whose ghosts are kept up to
//! date, and the trail leads from the start to `at`.

use fearless_simd::dispatch;
use mazeway_grid::{Direction, Grid, Path, Point};

use super::strips::{COLUMNS, OFFSETS, Strips, row_of};
use super::trail::Trail;
use crate::engine::job::Job;

pub(super) fn path(job: &Job) -> Option<Path> {
    let heeds_corners = job.rules.has_diagonals() && !job.joins_corners();
    dispatch!(job.level, _ => if heeds_corners { search::<true>(job) } else { search::<false>(job) })
}

#[inline(always)]
fn search<const HEEDS_CORNERS: bool>(job: &Job) -> Option<Path> {
    let (strips, table) = (Strips::of(job.grid), Table::new(job, HEEDS_CORNERS));
    let mut unseen = load(job.grid, strips);
    let open = if HEEDS_CORNERS { unseen.clone() } else { Vec::new() };
    let unseen = &mut unseen[..];
    let mut goals = vec![0_u64; strips.rows()];
    let numbers = || job.goals.iter().map(|&goal| strips.number(goal));
    numbers().for_each(|goal| goals[goal / 64] |= 1 << (goal % 64));
    let (first_goal, last_goal) = (numbers().min()?, numbers().max()?);
    let goals = &goals[..];
    let is_goal =
        move |at: usize| at.wrapping_sub(first_goal) <= last_goal - first_goal && has(goals, at);

    let (mut trail, mut top) = (Trail::new(job.level, 1), 0);
    'starts: for &start in job.starts.iter() {
        let mut at = strips.number(start);
        if !has(unseen, at) {
            continue;
        }
        let mut choice;
        (at, choice) = table.enter::<HEEDS_CORNERS>(strips, unseen, &open, at);
        while !is_goal(at) {
            while choice.offset == 0 {
                let Some(last) = trail.pop(&mut top) else { continue 'starts };
                at = strips.real(at.wrapping_sub(OFFSETS[last as usize]));
                choice = table.choose::<HEEDS_CORNERS>(unseen, &open, at);
            }
            trail.push(&mut top, choice.way);
            let next = at.wrapping_add_signed(choice.offset.into());
            (at, choice) = table.enter::<HEEDS_CORNERS>(strips, unseen, &open, next);
            trail.repeat(
                &mut top,
                #[inline(always)]
                |way| {
                    let follows = choice.offset != 0 && choice.way == way && !is_goal(at);
                    if follows {
                        let next = at.wrapping_add(OFFSETS[way as usize]);
                        (at, choice) = table.enter::<HEEDS_CORNERS>(strips, unseen, &open, next);
                    }
                    follows
                },
            );
        }
        return Some(Path::from_runs(start, trail.into_runs(top)));
    }
    None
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

#[inline(always)]
fn has(rows: &[u64], number: usize) -> bool {
    rows[number / 64] >> (number % 64) & 1 == 1
}

#[inline(always)]
fn load(grid: &Grid, strips: Strips) -> Vec<u64> {
    let mut rows = vec![0; strips.rows()];
    // A few rows at a time, so that both the grid and the strips are read in whole cache lines.
    for top in (0..grid.height()).step_by(16) {
        for x in (0..grid.width()).step_by(COLUMNS as usize) {
            let rows = &mut rows[strips.number(Point::new(x, top)) / 64..];
            for (row, y) in rows.iter_mut().zip(top..grid.height().min(top + 16)) {
                *row = row_of(grid, Point::new(x, y));
            }
        }
    }
    rows
}

/// What to do for each value of [`around`].
struct Table {
    /// The first move to one of these cells. If there is none, its offset is 0.
    first: [Choice; 512],
    /// The cells that a move may go to, if these are the open ones.
    passable: [u16; 512],
}

#[derive(Clone, Copy)]
struct Choice {
    offset: i8,
    way: Direction,
}

impl Table {
    /// Marks a cell, and its ghost if it has one. Gives its real number and the first move from it.
    #[inline(always)]
    fn enter<const HEEDS_CORNERS: bool>(
        &self,
        strips: Strips,
        unseen: &mut [u64],
        open: &[u64],
        mut at: usize,
    ) -> (usize, Choice) {
        if (at + 2) % 64 < 4 {
            std::hint::cold_path();
            at = strips.real(at);
            let ghost = strips.twin(at);
            if let Some(row) = unseen.get_mut(ghost / 64) {
                *row &= !(1 << (ghost % 64));
            }
        }
        // The choice does not depend on the mark, so it need not wait for it.
        let choice = self.choose::<HEEDS_CORNERS>(unseen, open, at);
        unseen[at / 64] &= !(1 << (at % 64));
        (at, choice)
    }

    #[inline(always)]
    fn choose<const HEEDS_CORNERS: bool>(&self, unseen: &[u64], open: &[u64], at: usize) -> Choice {
        let passable = if HEEDS_CORNERS { self.passable[around(open, at)].into() } else { 0o777 };
        self.first[around(unseen, at) & passable]
    }

    fn new(job: &Job, heeds_corners: bool) -> Self {
        let place = |dx: i32, dy: i32| 1_u16 << (3 * (dy + 1) + dx + 1);
        let mut table =
            Self { first: [Choice { offset: 0, way: Direction::Down }; 512], passable: [0; 512] };
        for &way in job.rules.directions().iter().rev() {
            let ((dx, dy), choice) =
                (way.delta(), Choice { offset: OFFSETS[way as usize] as i8, way });
            for (cells, first) in (0..).zip(&mut table.first) {
                *first = if cells & place(dx, dy) != 0 { choice } else { *first };
            }
            for (cells, passable) in (0..).zip(&mut table.passable).filter(|_| heeds_corners) {
                let open = |dx, dy| cells & place(dx, dy) != 0;
                let passes =
                    !way.is_diagonal() || job.rules.corners.passable(open(dx, 0), open(0, dy));
                *passable |= u16::from(passes) * place(dx, dy);
            }
        }
        table
    }
}
