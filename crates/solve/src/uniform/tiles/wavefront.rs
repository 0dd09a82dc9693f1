//! Lee's wavefront algorithm, for any moves and ends in open areas: breadth-first search that
//! advances a whole tile's frontier at once.
//!
//! Each round moves the frontier one cell on, by shifting whole tiles, and visits only the tiles
//! near the frontier.
//!
//! Invariant: `layers[r]` holds the cells found so far whose distance is `r` modulo 3. The
//! distances of neighbours differ by at most one, so that is enough to tell which is nearer. The
//! latest layer also serves as the frontier: its older cells have no unseen neighbours, and each
//! round writes to another layer.

use fearless_simd::{dispatch, prelude::*};
use mazeway_grid::{Corners, Grid, Path, Point};

use super::active_tiles::{ActiveTiles, ROUNDS};
use super::budget::WorkBudget;
use super::layout::{BitPlanes, Layout};
use super::path::reconstruct_path;
use super::rows::{HALF, Neighbourhood, Rows, SIDE, Tile, any, half, rows_at, tile_mut};
use crate::uniform::problem::{Declined, FloodFill, UniformProblem};

/// The fixed cost of a round, in tile visits: with few tiles it stalls on the round before.
const ROUND_OVERHEAD: usize = 2;

pub(crate) fn path(
    problem: &UniformProblem,
    visits_per_tile: Option<u32>,
) -> Result<Option<Path>, Declined> {
    let mut wavefront = Wavefront::new(problem, visits_per_tile);
    let bound = wavefront.upper_bound()?;
    wavefront.run(
        ActiveTiles::within(problem, &wavefront.layout, bound),
        &problem.goals,
        &problem.starts,
    )?;
    let [_, layers @ ..] = wavefront.planes.each();
    let at_distance =
        |cell, distance: u64| wavefront.layout.has(layers[(distance % 3) as usize], cell);
    let start = problem.starts.iter().find(|&&start| at_distance(start, wavefront.distance));
    Ok(start.map(|&start| {
        reconstruct_path(problem, start, wavefront.distance, |from, direction, left| {
            at_distance(from.step(direction), left)
        })
    }))
}

pub(crate) fn flood_fill(
    problem: &UniformProblem,
    visits_per_tile: Option<u32>,
) -> Result<FloodFill, Declined> {
    let mut wavefront = Wavefront::new(problem, visits_per_tile);
    wavefront.run(ActiveTiles::within(problem, &wavefront.layout, None), &problem.starts, &[])?;
    let [_, a, b, c] = wavefront.planes.each();
    let reached = Grid::from_row_words(problem.grid.width(), problem.grid.height(), |first| {
        let (row, _) = wavefront.layout.locate(first);
        let half = |row: usize| u64::from(a[row] | b[row] | c[row]);
        half(row) | half(row + wavefront.layout.stride * SIDE) << SIDE
    });
    Ok(FloodFill { reached, distance: wavefront.distance })
}

/// Searches from the starts until no cell is left. Every [`ROUNDS`] rounds, `record` is told each
/// tile visited, the distance of the first of those rounds, and the cells that each of them found.
pub(crate) fn spread(
    problem: &UniformProblem,
    visits_per_tile: Option<u32>,
    record: impl FnMut(usize, u32, &[Tile; ROUNDS]),
) -> Result<(), Declined> {
    let mut wavefront = Wavefront::new(problem, visits_per_tile);
    let active = ActiveTiles::within(problem, &wavefront.layout, None);
    wavefront.run_and_record(active, &problem.starts, &[], record).map(|_| ())
}

/// The bound with which [`path`] prunes tiles, if it finds one.
pub(crate) fn upper_bound(problem: &UniformProblem) -> Option<u64> {
    Wavefront::new(problem, None).upper_bound().ok()?
}

struct Wavefront<'a> {
    problem: &'a UniformProblem<'a>,
    visits_per_tile: Option<u32>,
    layout: Layout,
    /// The open cells, then the three layers.
    planes: BitPlanes<4>,
    /// The distance of the last cells found.
    distance: u64,
}

impl<'a> Wavefront<'a> {
    fn new(problem: &'a UniformProblem, visits_per_tile: Option<u32>) -> Self {
        let layout = Layout::new(problem.grid, (false, false));
        let mut planes = BitPlanes::new(&layout);
        dispatch!(problem.level, simd => layout.load(simd, problem.grid, planes.each()[0]));
        Self { problem, visits_per_tile, layout, planes, distance: 0 }
    }

    /// The length of some path, with which distant tiles can be pruned. A narrow band between two
    /// of the ends usually holds a path that is nearly the shortest.
    fn upper_bound(&mut self) -> Result<Option<u64>, Declined> {
        let problem = self.problem;
        for band in ActiveTiles::bands(problem, self.layout) {
            let is_found = self.run(band, &problem.goals, &problem.starts)?;
            self.planes.each()[1..].iter_mut().for_each(|layer| layer.fill(0));
            if is_found {
                return Ok(Some(self.distance));
            }
        }
        Ok(None)
    }

    /// Searches from `sources` to the end of the first round that finds a target. Returns whether
    /// one was found.
    fn run(
        &mut self,
        active: ActiveTiles,
        sources: &[Point],
        targets: &[Point],
    ) -> Result<bool, Declined> {
        self.run_and_record::<1>(active, sources, targets, |_, _, _| {})
    }

    /// The same, and tells `record` the cells of the last `KEPT` rounds, as [`spread`] does.
    fn run_and_record<const KEPT: usize>(
        &mut self,
        mut active: ActiveTiles,
        sources: &[Point],
        targets: &[Point],
        record: impl FnMut(usize, u32, &[Tile; KEPT]),
    ) -> Result<bool, Declined> {
        self.distance = 0;
        let [_, first_layer, ..] = self.planes.each();
        for &source in sources {
            let (row, bit) = self.layout.locate(source);
            first_layer[row] |= bit;
            active.activate(row / SIDE, [bit; 3]);
        }
        if targets.iter().any(|&target| self.layout.has(first_layer, target)) {
            return Ok(true);
        }
        let targets = Targets::new(&self.layout, targets);
        // Each arm compiles the loop with its corner rule as a constant.
        dispatch!(self.problem.level, simd => match self.problem.diagonals() {
            None => self.rounds(simd, None, active, &targets, record),
            Some(Corners::Squeeze) => self.rounds(simd, Some(Corners::Squeeze), active, &targets, record),
            Some(Corners::Cut) => self.rounds(simd, Some(Corners::Cut), active, &targets, record),
            Some(Corners::Avoid) => self.rounds(simd, Some(Corners::Avoid), active, &targets, record),
        })
    }

    #[inline(always)]
    fn rounds<S: Simd, const KEPT: usize>(
        &mut self,
        simd: S,
        diagonals: Option<Corners>,
        mut active: ActiveTiles,
        targets: &Targets,
        mut record: impl FnMut(usize, u32, &[Tile; KEPT]),
    ) -> Result<bool, Declined> {
        let mut budget = WorkBudget::new(&self.layout, self.visits_per_tile);
        let ([open, mut frontier, mut next, mut last], stride) =
            (self.planes.each(), self.layout.stride);
        let (mut tiles, mut newest) = (Vec::new(), Vec::new());
        loop {
            active.take(self.distance, &mut tiles);
            tiles.iter().for_each(|&tile| budget.visit(tile, ROUNDS));
            budget.end_round(ROUNDS * ROUND_OVERHEAD)?;
            newest.resize(tiles.len(), [[0; SIDE]; KEPT]);
            let watched: Vec<_> =
                (0..tiles.len()).filter_map(|at| Some((at, targets.of(tiles[at])?))).collect();
            let (first_distance, mut is_over) = (self.distance as u32 + 1, false);
            for round in 0..ROUNDS {
                let mut found = Rows::splat(simd, 0);
                for (&tile, newest) in tiles.iter().zip(&mut newest) {
                    let (cells, open) = (
                        Neighbourhood::of(frontier, tile, stride),
                        Neighbourhood::of(open, tile, stride),
                    );
                    let (last, next): (&Tile, _) =
                        (rows_at(last, tile * SIDE), tile_mut(next, tile));
                    for top in [0, HALF] {
                        let earlier = half(simd, next, top);
                        let seen = cells.at(simd, top, 0, 0) | half(simd, last, top) | earlier;
                        let new = neighbours(simd, diagonals, &cells, &open, top)
                            & open.at(simd, top, 0, 0)
                            & !seen;
                        (earlier | new).store_slice(&mut next[top..][..HALF]);
                        new.store_slice(&mut newest[round % KEPT][top..][..HALF]);
                        found |= new;
                    }
                }
                is_over = !any(found);
                self.distance += u64::from(!is_over);
                let meet = |new: &Tile, targets: &Tile| {
                    new.iter().zip(targets).fold(0, |all, (a, b)| all | a & b) != 0
                };
                if watched.iter().any(|&(at, targets)| meet(&newest[at][round % KEPT], targets)) {
                    return Ok(true);
                }
                (frontier, next, last) = (next, last, frontier);
            }
            for (&tile, kept) in tiles.iter().zip(&newest) {
                record(tile, first_distance, kept);
                let new = &kept[KEPT - 1];
                let union = |rows: &[u32]| rows.iter().fold(0, |all, row| all | row);
                let all = (half(simd, new, 0) | half(simd, new, HALF)).to_array();
                active.activate(
                    tile,
                    [union(&new[..ROUNDS]), union(&all), union(&new[SIDE - ROUNDS..])],
                );
            }
            if is_over {
                return Ok(false);
            }
        }
    }
}

/// The cells of a half tile, walls included, that are one move from `cells`.
#[inline(always)]
fn neighbours<S: Simd>(
    simd: S,
    diagonals: Option<Corners>,
    cells: &Neighbourhood,
    open: &Neighbourhood,
    top: usize,
) -> Rows<S> {
    let mut reached = cells.beside(simd, top);
    if let Some(corners) = diagonals {
        for (dx, dy) in [(-1, -1), (1, -1), (-1, 1), (1, 1)] {
            let passable = corners.passable(open.at(simd, top, dx, 0), open.at(simd, top, 0, dy));
            reached |= cells.at(simd, top, dx, dy) & passable;
        }
    }
    reached
}

/// The cells at which the search ends, kept only for the tiles that have some.
struct Targets {
    /// For each tile, one more than its offset in `cells`, or 0 if it has no target.
    slots: Vec<u32>,
    cells: Vec<Tile>,
}

impl Targets {
    fn new(layout: &Layout, targets: &[Point]) -> Self {
        let (mut slots, mut cells) = (vec![0; layout.tiles()], Vec::new());
        for &target in targets {
            let (row, bit) = layout.locate(target);
            if slots[row / SIDE] == 0 {
                cells.push([0; SIDE]);
                slots[row / SIDE] = cells.len() as u32;
            }
            cells[slots[row / SIDE] as usize - 1][row % SIDE] |= bit;
        }
        Self { slots, cells }
    }

    fn of(&self, tile: usize) -> Option<&Tile> {
        Some(&self.cells[self.slots[tile].checked_sub(1)? as usize])
    }
}
