//! Hadlock's minimum-detour search, for four moves between one start and one goal in open areas.
//!
//! The grid is mirrored so that the start lies right of the goal and below it, and searched from
//! the goal. Moves right and down are free; a move left or up is a detour, which lengthens the path
//! by two. One sweep through the tiles, from the top left, adds all cells that take one more detour:
//! however many free moves follow it, they only lead to tiles and rows still to come.
//!
//! Invariant: after sweep `k`, `seen` is the cells within `k` detours of the goal. Neighbours differ
//! by at most one detour, so the parity of the count is enough to tell which of two is nearer.

use fearless_simd::{dispatch, prelude::*};
use mazeway_grid::{Direction, Path, Point};

use super::budget::WorkBudget;
use super::layout::{BitPlanes, Layout};
use super::path::reconstruct_path;
use super::rows::{HALF, Neighbourhood, Rows, SIDE, Tile, any, half, rows_at, tile_mut};
use crate::uniform::problem::{Declined, UniformProblem};

pub(crate) fn path(
    problem: &UniformProblem,
    visits_per_tile: Option<u32>,
) -> Result<Option<Path>, Declined> {
    let (start, goal) =
        problem.single_ends().filter(|_| problem.diagonals().is_none()).ok_or(Declined)?;
    dispatch!(problem.level, simd => search(simd, problem, start, goal, visits_per_tile))
}

#[inline(always)]
fn search<S: Simd>(
    simd: S,
    problem: &UniformProblem,
    start: Point,
    goal: Point,
    visits_per_tile: Option<u32>,
) -> Result<Option<Path>, Declined> {
    let mirrored = (start.x < goal.x, start.y < goal.y);
    let layout = Layout::new(problem.grid, mirrored);
    let mut budget = WorkBudget::new(&layout, visits_per_tile);
    let mut planes = BitPlanes::new(&layout);
    let [open, seen, odd] = planes.each();
    layout.load(simd, problem.grid, open);
    let (mut now, mut next) = (TileSet::new(&layout), TileSet::new(&layout));

    let (goal_row, goal_bit) = layout.locate(goal);
    let mut source = Some((goal_row % SIDE, goal_bit));
    now.insert(goal_row / SIDE, true);

    let (mut detours, stride) = (0, layout.stride);
    loop {
        let overhead = now.span() / 64;
        while let Some(tile) = now.take_first() {
            budget.visit(tile, 1);
            let Some(new) = grow(simd, open, seen, tile, stride, source.take()) else {
                continue;
            };
            let [upper, lower] = new;
            if detours % 2 == 1 {
                let odd = tile_mut(odd, tile);
                (half(simd, odd, 0) | upper).store_slice(&mut odd[..HALF]);
                (half(simd, odd, HALF) | lower).store_slice(&mut odd[HALF..]);
            }
            // Whether new cells touch cells of the next tile that are open and not yet seen.
            let touches_unseen = |row: u32, next: usize| row & open[next] & !seen[next] != 0;
            let (left, right) =
                (unseen(simd, open, seen, tile - stride), unseen(simd, open, seen, tile + stride));
            let last = SIDE as u32 - 1;
            now.insert(tile + 1, touches_unseen(lower[HALF - 1], (tile + 1) * SIDE));
            now.insert(tile + stride, any(upper >> last & right[0] | lower >> last & right[1]));
            next.insert(tile, true);
            next.insert(tile - 1, touches_unseen(upper[0], tile * SIDE - 1));
            next.insert(tile - stride, any(upper << last & left[0] | lower << last & left[1]));
        }
        if layout.has(seen, start) {
            break;
        }
        if next.span() == 0 {
            return Ok(None);
        }
        budget.end_round(overhead)?;
        std::mem::swap(&mut now, &mut next);
        detours += 1;
    }

    let distance = u64::from(start.x.abs_diff(goal.x) + start.y.abs_diff(goal.y)) + 2 * detours;
    let undoes_free_move = |direction: Direction| {
        let (dx, dy) = direction.delta();
        if dx != 0 { (dx > 0) == mirrored.0 } else { (dy > 0) == mirrored.1 }
    };
    Ok(Some(reconstruct_path(problem, start, distance, |from, direction, _| {
        let to = from.step(direction);
        layout.has(seen, to)
            && (layout.has(odd, from) == layout.has(odd, to)) == undoes_free_move(direction)
    })))
}

/// Adds to a tile the cells that this sweep reaches, and returns them if there are any.
///
/// The tiles on the left and above have had this sweep, so moves from them are free. This tile and
/// those on the right and below have not, so a detour from them is the sweep's one detour.
#[inline(always)]
fn grow<S: Simd>(
    simd: S,
    open: &[u32],
    seen: &mut [u32],
    tile: usize,
    stride: usize,
    source: Option<(usize, u32)>,
) -> Option<[Rows<S>; 2]> {
    let (open, around): (&Tile, _) =
        (rows_at(open, tile * SIDE), Neighbourhood::of(seen, tile, stride));
    let (old, mut new): (&Tile, _) = (rows_at(seen, tile * SIDE), [0; SIDE]);
    for top in [0, HALF] {
        let unseen = half(simd, open, top) & !around.at(simd, top, 0, 0);
        (around.beside(simd, top) & unseen).store_slice(&mut new[top..][..HALF]);
    }
    if let Some((row, bit)) = source {
        new[row] = bit;
    }
    let seeded = half(simd, &new, 0).simd_ne(0).to_bitmask()
        | half(simd, &new, HALF).simd_ne(0).to_bitmask() << HALF;
    if seeded == 0 {
        return None;
    }
    let mut above = 0;
    for row in seeded.trailing_zeros() as usize..SIDE {
        above = run_right(above & open[row], open[row]) | run_right(new[row], open[row]);
        new[row] = above;
        if above & !old[row] | (seeded >> row >> 1) as u32 == 0 {
            break;
        }
    }
    let seen = tile_mut(seen, tile);
    let (old, new) = (
        [half(simd, seen, 0), half(simd, seen, HALF)],
        [half(simd, &new, 0), half(simd, &new, HALF)],
    );
    (old[0] | new[0]).store_slice(&mut seen[..HALF]);
    (old[1] | new[1]).store_slice(&mut seen[HALF..]);
    Some([new[0] & !old[0], new[1] & !old[1]])
}

#[inline(always)]
fn unseen<S: Simd>(simd: S, open: &[u32], seen: &[u32], tile: usize) -> [Rows<S>; 2] {
    let (open, seen): (&Tile, &Tile) = (rows_at(open, tile * SIDE), rows_at(seen, tile * SIDE));
    [half(simd, open, 0) & !half(simd, seen, 0), half(simd, open, HALF) & !half(simd, seen, HALF)]
}

/// The cells `from`, extended rightwards to the next wall by the carry of an addition. In the
/// diagram the lowest bit is last, so the carry moves left.
///
/// ```text
/// open         0 1 1 1 0 1 1
/// from         0 0 0 1 0 0 0
/// open + from  1 0 0 0 0 1 1
/// ```
#[inline(always)]
fn run_right(from: u32, open: u32) -> u32 {
    open & !open.wrapping_add(from) | from
}

/// Tiles waiting for a sweep, taken in the order of their numbers.
struct TileSet {
    words: Vec<u64>,
    /// Every word outside `first..end` is zero.
    first: usize,
    end: usize,
}

impl TileSet {
    fn new(layout: &Layout) -> Self {
        Self { words: vec![0; layout.tiles().div_ceil(64)], first: usize::MAX, end: 0 }
    }

    fn span(&self) -> usize {
        self.end.saturating_sub(self.first)
    }

    #[inline(always)]
    fn insert(&mut self, tile: usize, wanted: bool) {
        self.words[tile / 64] |= u64::from(wanted) << (tile % 64);
        (self.first, self.end) = (self.first.min(tile / 64), self.end.max(tile / 64 + 1));
    }

    #[inline(always)]
    fn take_first(&mut self) -> Option<usize> {
        while self.first < self.end {
            let word = self.words[self.first];
            if word != 0 {
                self.words[self.first] = word & (word - 1);
                return Some(self.first * 64 + word.trailing_zeros() as usize);
            }
            self.first += 1;
        }
        (self.first, self.end) = (usize::MAX, 0);
        None
    }
}
