//! Four moves between two cells on open ground: search by detours (Hadlock), a sweep a detour.
//!
//! The grid is mirrored so that the start lies right of the goal and below it, and searched from
//! the goal. Moves right and down are free; a move left or up is a detour, which lengthens the path
//! by two. One sweep through the tiles, from the top left, adds all cells that take one more detour:
//! however many free moves follow it, they only lead to tiles and rows still to come.
//!
//! Invariant: after sweep `k`, `seen` is the cells within `k` detours of the goal. Neighbours differ
//! by at most one detour, so the parity of the count is enough to tell which of two is nearer.

use fearless_simd::dispatch;
use mazeway_grid::{Direction, Path, Point};

use super::job::{Job, Unsuited};
use super::tiles::{Layout, Patience, SIDE, Sheet, Tile, overlay, rows_at, tile_mut, walk};

pub(super) fn path(job: &Job, visits_a_tile: Option<u32>) -> Result<Option<Path>, Unsuited> {
    let (start, goal) = job.lone_ends().filter(|_| job.diagonals().is_none()).ok_or(Unsuited)?;
    dispatch!(job.level, _ => search(job, start, goal, visits_a_tile))
}

#[inline(always)]
fn search(
    job: &Job,
    start: Point,
    goal: Point,
    visits_a_tile: Option<u32>,
) -> Result<Option<Path>, Unsuited> {
    let mirrored = (start.x < goal.x, start.y < goal.y);
    let layout = Layout::new(job.grid, mirrored);
    let mut patience = Patience::new(&layout, visits_a_tile);
    let (open, mut seen, mut odd) =
        (layout.load(job.grid), Sheet::new(&layout), Sheet::new(&layout));
    let (mut now, mut next) = (TileSet::new(&layout), TileSet::new(&layout));

    let (goal_row, goal_bit) = layout.locate(goal);
    let mut source = [0; SIDE];
    source[goal_row % SIDE] = goal_bit;
    now.insert(goal_row / SIDE, true);

    let (mut detours, across) = (0, layout.across);
    loop {
        let upkeep = now.span() / 64;
        while let Some(tile) = now.take_first() {
            patience.visit(tile);
            let Some(new) = grow(open.rows(), seen.rows_mut(), tile, across, &source) else {
                continue;
            };
            source = [0; SIDE];
            if detours % 2 == 1 {
                tile_mut(odd.rows_mut(), tile)
                    .iter_mut()
                    .zip(new)
                    .for_each(|(odd, new)| *odd |= new);
            }
            let columns = overlay(&new);
            let is_real = |tile: usize| (across..layout.tiles() - across).contains(&tile);
            now.insert(tile + 1, new[SIDE - 1] & open.rows()[(tile + 1) * SIDE] != 0);
            now.insert(tile + across, columns >> (SIDE - 1) != 0 && is_real(tile + across));
            next.insert(tile, true);
            next.insert(tile - 1, new[0] & open.rows()[tile * SIDE - 1] != 0);
            next.insert(tile - across, columns & 1 != 0 && is_real(tile - across));
        }
        if seen.get(layout.locate(start)) {
            break;
        }
        if next.span() == 0 {
            return Ok(None);
        }
        patience.end_round(upkeep)?;
        std::mem::swap(&mut now, &mut next);
        detours += 1;
    }

    let distance = u64::from(start.x.abs_diff(goal.x) + start.y.abs_diff(goal.y)) + 2 * detours;
    let undoes_free_move = |way: Direction| {
        let (dx, dy) = way.delta();
        if dx != 0 { (dx > 0) == mirrored.0 } else { (dy > 0) == mirrored.1 }
    };
    Ok(Some(walk(job, start, distance, |from, way, _| {
        let (from, to) = (layout.locate(from), layout.locate(from.step(way)));
        seen.get(to) && (odd.get(from) == odd.get(to)) == undoes_free_move(way)
    })))
}

/// Adds to a tile the cells that this sweep reaches, and returns them if there are any.
///
/// The tiles on the left and above have had this sweep, so moves from them are free. This tile and
/// those on the right and below have not, so a detour from them is the sweep's one detour.
#[inline(always)]
fn grow(open: &[u32], seen: &mut [u32], tile: usize, across: usize, source: &Tile) -> Option<Tile> {
    let open: &Tile = rows_at(open, tile * SIDE);
    let around: &[u32; SIDE + 2] = rows_at(seen, tile * SIDE - 1);
    let left: &Tile = rows_at(seen, (tile - across) * SIDE);
    let right: &Tile = rows_at(seen, (tile + across) * SIDE);
    let mut new = [0; SIDE];
    for y in 0..SIDE {
        let (above, here, below) = (around[y], around[y + 1], around[y + 2]);
        let beside = left[y] >> (SIDE - 1) | here >> 1 | right[y] << (SIDE - 1);
        new[y] = run_right((above | beside | below | source[y]) & open[y] & !here, open[y]);
    }
    if overlay(&new) == 0 {
        return None;
    }
    let mut above = 0;
    for y in 0..SIDE {
        above = run_right(above & open[y], open[y]) | new[y];
        new[y] = above;
    }
    for (seen, new) in tile_mut(seen, tile).iter_mut().zip(&mut new) {
        (*new, *seen) = (*new & !*seen, *new | *seen);
    }
    Some(new)
}

/// The open cells `from`, and all after them up to the next wall: a carry runs along them.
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
