//! Any moves and any ends on open ground: breadth-first search, a tile's frontier at a time.
//!
//! Each round moves the frontier one cell on, by shifting whole tiles, and visits only the tiles
//! near the frontier.
//!
//! Invariant: `rings[r]` holds the cells found so far whose distance is `r` modulo 3. Neighbours
//! differ by at most one, so that tells which of two is nearer. The latest ring also serves as the
//! frontier: its older cells have no new neighbours, and the round writes to another ring.

use fearless_simd::{dispatch, prelude::*};
use mazeway_grid::{Corners, Grid, Path, Point};

use super::active_tiles::{ActiveTiles, ROUNDS};
use super::budget::WorkBudget;
use super::{
    BitPlanes, HALF, Layout, Rows, SIDE, Surroundings, Tile, any, half, rows_at, tile_mut, walk,
};
use crate::uniform::problem::{Declined, Spread, UniformProblem, for_each_rule};

/// A round with few tiles waits on the round before it, which costs as much as this many visits.
const ROUND_UPKEEP: usize = 2;

pub(crate) fn path(
    problem: &UniformProblem,
    visits_a_tile: Option<u32>,
) -> Result<Option<Path>, Declined> {
    let mut wave = Wave::new(problem, visits_a_tile);
    // Any path bounds the distance, and so rules out every tile too far off the way. A narrow strip
    // between two of the ends usually holds one that is nearly the shortest.
    let mut bound = None;
    for strip in ActiveTiles::strips(problem, wave.layout) {
        bound = wave.run(strip, &problem.goals, &problem.starts)?.then_some(wave.distance);
        wave.sheets.each()[1..].iter_mut().for_each(|ring| ring.fill(0));
        if bound.is_some() {
            break;
        }
    }
    wave.run(ActiveTiles::within(problem, &wave.layout, bound), &problem.goals, &problem.starts)?;
    let [_, rings @ ..] = wave.sheets.each();
    let at_distance = |cell, distance: u64| wave.layout.has(rings[(distance % 3) as usize], cell);
    let start = problem.starts.iter().find(|&&start| at_distance(start, wave.distance));
    Ok(start.map(|&start| {
        walk(problem, start, wave.distance, |from, way, left| at_distance(from.step(way), left))
    }))
}

pub(crate) fn spread(
    problem: &UniformProblem,
    visits_a_tile: Option<u32>,
) -> Result<Spread, Declined> {
    let mut wave = Wave::new(problem, visits_a_tile);
    wave.run(ActiveTiles::within(problem, &wave.layout, None), &problem.starts, &[])?;
    let [_, a, b, c] = wave.sheets.each();
    let reached = Grid::from_row_words(problem.grid.width(), problem.grid.height(), |first| {
        let (row, _) = wave.layout.locate(first);
        let half = |row: usize| u64::from(a[row] | b[row] | c[row]);
        half(row) | half(row + wave.layout.across * SIDE) << SIDE
    });
    Ok(Spread { reached, distance: wave.distance })
}

struct Wave<'a> {
    problem: &'a UniformProblem<'a>,
    visits_a_tile: Option<u32>,
    layout: Layout,
    /// The open cells, then the three rings.
    sheets: BitPlanes<4>,
    /// The distance of the last cells found.
    distance: u64,
}

impl<'a> Wave<'a> {
    fn new(problem: &'a UniformProblem, visits_a_tile: Option<u32>) -> Self {
        let layout = Layout::new(problem.grid, (false, false));
        let mut sheets = BitPlanes::new(&layout);
        dispatch!(problem.level, simd => layout.load(simd, problem.grid, sheets.each()[0]));
        Self { problem, visits_a_tile, layout, sheets, distance: 0 }
    }

    /// Spreads from `sources` to the end of the round that finds a target, and says if one did.
    fn run(
        &mut self,
        mut agenda: ActiveTiles,
        sources: &[Point],
        targets: &[Point],
    ) -> Result<bool, Declined> {
        self.distance = 0;
        let [_, first_ring, ..] = self.sheets.each();
        for &source in sources {
            let (row, bit) = self.layout.locate(source);
            first_ring[row] |= bit;
            agenda.wake(row / SIDE, [bit; 3]);
        }
        if targets.iter().any(|&target| self.layout.has(first_ring, target)) {
            return Ok(true);
        }
        let targets = Targets::new(&self.layout, targets);
        dispatch!(self.problem.level, simd => {
            for_each_rule!(self.problem, diagonals => self.rounds(simd, diagonals, agenda, &targets))
        })
    }

    #[inline(always)]
    fn rounds<S: Simd>(
        &mut self,
        simd: S,
        diagonals: Option<Corners>,
        mut agenda: ActiveTiles,
        targets: &Targets,
    ) -> Result<bool, Declined> {
        let mut patience = WorkBudget::new(&self.layout, self.visits_a_tile);
        let ([open, mut frontier, mut next, mut last], across) =
            (self.sheets.each(), self.layout.across);
        let (mut tiles, mut newest) = (Vec::new(), Vec::new());
        loop {
            agenda.take(self.distance, &mut tiles);
            tiles.iter().for_each(|&tile| patience.visit(tile, ROUNDS));
            patience.end_round(ROUNDS * ROUND_UPKEEP)?;
            newest.resize(tiles.len(), [0; SIDE]);
            let watched: Vec<_> =
                (0..tiles.len()).filter_map(|at| Some((at, targets.of(tiles[at])?))).collect();
            for _ in 0..ROUNDS {
                let mut found = Rows::splat(simd, 0);
                for (&tile, newest) in tiles.iter().zip(&mut newest) {
                    let (cells, floor) = (
                        Surroundings::of(frontier, tile, across),
                        Surroundings::of(open, tile, across),
                    );
                    let (last, next): (&Tile, _) =
                        (rows_at(last, tile * SIDE), tile_mut(next, tile));
                    for top in [0, HALF] {
                        let earlier = half(simd, next, top);
                        let seen = cells.at(simd, top, 0, 0) | half(simd, last, top) | earlier;
                        let new = neighbours(simd, diagonals, &cells, &floor, top)
                            & floor.at(simd, top, 0, 0)
                            & !seen;
                        (earlier | new).store_slice(&mut next[top..][..HALF]);
                        new.store_slice(&mut newest[top..][..HALF]);
                        found |= new;
                    }
                }
                if !any(found) {
                    return Ok(false);
                }
                self.distance += 1;
                let meet = |new: &Tile, targets: &Tile| {
                    new.iter().zip(targets).fold(0, |all, (a, b)| all | a & b) != 0
                };
                if watched.iter().any(|&(at, targets)| meet(&newest[at], targets)) {
                    return Ok(true);
                }
                (frontier, next, last) = (next, last, frontier);
            }
            for (&tile, new) in tiles.iter().zip(&newest) {
                let overlay = |rows: &[u32]| rows.iter().fold(0, |all, row| all | row);
                let all = (half(simd, new, 0) | half(simd, new, HALF)).to_array();
                agenda.wake(
                    tile,
                    [overlay(&new[..ROUNDS]), overlay(&all), overlay(&new[SIDE - ROUNDS..])],
                );
            }
        }
    }
}

/// The places in half a tile that are one move from `cells`, walls included.
#[inline(always)]
fn neighbours<S: Simd>(
    simd: S,
    diagonals: Option<Corners>,
    cells: &Surroundings,
    open: &Surroundings,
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
    /// For each tile, its place in `cells` counted from 1, or 0.
    places: Vec<u32>,
    cells: Vec<Tile>,
}

impl Targets {
    fn new(layout: &Layout, targets: &[Point]) -> Self {
        let (mut places, mut cells) = (vec![0; layout.tiles()], Vec::new());
        for &target in targets {
            let (row, bit) = layout.locate(target);
            if places[row / SIDE] == 0 {
                cells.push([0; SIDE]);
                places[row / SIDE] = cells.len() as u32;
            }
            cells[places[row / SIDE] as usize - 1][row % SIDE] |= bit;
        }
        Self { places, cells }
    }

    fn of(&self, tile: usize) -> Option<&Tile> {
        Some(&self.cells[self.places[tile].checked_sub(1)? as usize])
    }
}
