//! Any moves and any ends on open ground: breadth-first search, a tile's frontier at a time.
//!
//! Each round moves the frontier one cell on, by shifting whole tiles, and visits only the tiles
//! that the last round changed or touched.
//!
//! Invariant: `rings[r]` holds the cells found so far whose distance is `r` modulo 3. Neighbours
//! differ by at most one, so that tells which of two is nearer. The latest ring also serves as the
//! frontier: its older cells have no new neighbours, and the round writes to another ring.

use fearless_simd::dispatch;
use mazeway_grid::{Corners, Direction, Grid, Path, Point};

use super::job::{Job, Spread, Unsuited, for_each_rule};
use super::tiles::{Layout, Patience, SIDE, Sheet, Tile, overlay, rows_at, tile_mut, walk};

/// A round with few tiles waits on the round before it, which costs as much as this many visits.
const ROUND_UPKEEP: usize = 2;

pub(super) fn path(job: &Job, visits_a_tile: Option<u32>) -> Result<Option<Path>, Unsuited> {
    let wave = Wave::run(job, &job.goals, &job.starts, visits_a_tile)?;
    let at_distance =
        |cell, distance: u64| wave.rings[(distance % 3) as usize].get(wave.layout.locate(cell));
    let start = job.starts.iter().find(|&&start| at_distance(start, wave.distance));
    Ok(start.map(|&start| {
        walk(job, start, wave.distance, |from, way, left| at_distance(from.step(way), left))
    }))
}

pub(super) fn spread(job: &Job, visits_a_tile: Option<u32>) -> Result<Spread, Unsuited> {
    let Wave { layout, rings, distance } = Wave::run(job, &job.starts, &[], visits_a_tile)?;
    let [a, b, c] = rings.each_ref().map(Sheet::rows);
    let reached = Grid::from_row_words(job.grid.width(), job.grid.height(), |first| {
        let (row, _) = layout.locate(first);
        let half = |row: usize| u64::from(a[row] | b[row] | c[row]);
        half(row) | half(row + layout.across * SIDE) << SIDE
    });
    Ok(Spread { reached, distance })
}

struct Wave {
    layout: Layout,
    rings: [Sheet; 3],
    /// The distance of the last cells found.
    distance: u64,
}

impl Wave {
    /// Spreads from `sources` until the end of the round that finds a target, or finds nothing.
    fn run(
        job: &Job,
        sources: &[Point],
        targets: &[Point],
        visits_a_tile: Option<u32>,
    ) -> Result<Self, Unsuited> {
        let layout = Layout::new(job.grid, (false, false));
        let mut wave = Self { layout, rings: [(); 3].map(|()| Sheet::new(&layout)), distance: 0 };
        let mut agenda = Agenda::new(&layout);
        for &source in sources {
            let (row, bit) = layout.locate(source);
            wave.rings[0].rows_mut()[row] |= bit;
            let edge = |at: usize| if row % SIDE == at { bit } else { 0 };
            agenda.wake(row / SIDE, [edge(0), bit, edge(SIDE - 1)], true);
        }
        if !targets.iter().any(|&target| wave.rings[0].get(layout.locate(target))) {
            let (targets, patience) =
                (Targets::new(&layout, targets), Patience::new(&layout, visits_a_tile));
            dispatch!(job.level, _ => {
                let open = layout.load(job.grid);
                for_each_rule!(job, rule => wave.rounds(rule, &open, agenda, &targets, patience))
            })?;
        }
        Ok(wave)
    }

    #[inline(always)]
    fn rounds(
        &mut self,
        diagonals: Option<Corners>,
        open: &Sheet,
        mut agenda: Agenda,
        targets: &Targets,
        mut patience: Patience,
    ) -> Result<(), Unsuited> {
        let (open, across) = (open.rows(), self.layout.across);
        let [mut frontier, mut next, mut last] = self.rings.each_mut().map(Sheet::rows_mut);
        let mut tiles = vec![0; agenda.tiles.len()];
        loop {
            let count = agenda.start_round(&mut tiles);
            let (mut found, mut arrived) = (0, false);
            for &tile in &tiles[..count] {
                let tile = tile as usize;
                patience.visit(tile);
                let mut new = neighbours(diagonals, frontier, open, tile, across);
                let [open, frontier, last] =
                    [open, frontier, last].map(|rows| rows_at::<SIDE>(rows, tile * SIDE));
                let next = tile_mut(next, tile);
                for y in 0..SIDE {
                    new[y] &= open[y] & !(frontier[y] | last[y] | next[y]);
                    next[y] |= new[y];
                }
                let columns = overlay(&new);
                agenda.wake(tile, [new[0], columns, new[SIDE - 1]], diagonals.is_some());
                found |= columns;
                arrived |= targets.meet(tile, &new);
            }
            self.distance += u64::from(found != 0);
            if arrived || found == 0 {
                return Ok(());
            }
            patience.end_round(ROUND_UPKEEP)?;
            (frontier, next, last) = (next, last, frontier);
        }
    }
}

/// The places in a tile that are one move from `cells`, walls included.
#[inline(always)]
fn neighbours(
    diagonals: Option<Corners>,
    cells: &[u32],
    open: &[u32],
    tile: usize,
    across: usize,
) -> Tile {
    let (cells, open) =
        (Surroundings::of(cells, tile, across), Surroundings::of(open, tile, across));
    let mut reached = [0; SIDE];
    for (y, reached) in reached.iter_mut().enumerate() {
        for way in Direction::ALL {
            let (dx, dy) = way.delta();
            let passable = match diagonals {
                _ if !way.is_diagonal() => u64::MAX,
                Some(corners) => {
                    corners.passable(open.row(y, dx, 0).into(), open.row(y, 0, dy).into())
                }
                None => 0,
            };
            *reached |= cells.row(y, dx, dy) & passable as u32;
        }
    }
    reached
}

/// A tile and those on its left and right, each with one more row above and below.
struct Surroundings<'a>([&'a [u32; SIDE + 2]; 3]);

impl<'a> Surroundings<'a> {
    #[inline(always)]
    fn of(rows: &'a [u32], tile: usize, across: usize) -> Self {
        let column = |tile: usize| rows_at(rows, tile * SIDE - 1);
        Self([column(tile - across), column(tile), column(tile + across)])
    }

    /// For each cell in the tile's row `y`, the bit of the cell `dx,dy` from it.
    #[inline(always)]
    fn row(&self, y: usize, dx: i32, dy: i32) -> u32 {
        let y = (y + 1).wrapping_add_signed(dy as isize);
        let [left, middle, right] = self.0;
        match dx {
            -1 => middle[y] << 1 | left[y] >> (SIDE - 1),
            1 => middle[y] >> 1 | right[y] << (SIDE - 1),
            _ => middle[y],
        }
    }
}

/// The tiles that the next round must visit.
struct Agenda {
    tiles: Vec<u32>,
    count: usize,
    /// For each tile, 1 while it may be added. Guards never may.
    asleep: Vec<u8>,
    across: usize,
}

impl Agenda {
    fn new(layout: &Layout) -> Self {
        let mut asleep = vec![0; layout.tiles()];
        layout.real_tiles().for_each(|tile| asleep[tile] = 1);
        Self { tiles: vec![0; layout.tiles()], count: 0, asleep, across: layout.across }
    }

    /// Moves the agenda into `tiles` and returns its length.
    #[inline(always)]
    fn start_round(&mut self, tiles: &mut Vec<u32>) -> usize {
        std::mem::swap(&mut self.tiles, tiles);
        tiles[..self.count].iter().for_each(|&tile| self.asleep[tile as usize] = 1);
        std::mem::take(&mut self.count)
    }

    /// Adds the tiles that new cells touch, given those in a tile's top row, in any row and in its
    /// bottom row. It does not branch, since which they are cannot be predicted.
    #[inline(always)]
    fn wake(&mut self, tile: usize, [top, any, bottom]: [u32; 3], corners_too: bool) {
        let (asleep, tiles, mut count) = (&mut self.asleep[..], &mut self.tiles[..], self.count);
        let mut add = |tile: usize, touched: bool| {
            let added = asleep[tile] & u8::from(touched);
            asleep[tile] ^= added;
            tiles[count] = tile as u32;
            count += usize::from(added);
        };
        for (tile, row, sides_too) in
            [(tile, any, true), (tile - 1, top, corners_too), (tile + 1, bottom, corners_too)]
        {
            add(tile, row != 0);
            if sides_too {
                add(tile - self.across, row & 1 != 0);
                add(tile + self.across, row >> (SIDE - 1) != 0);
            }
        }
        self.count = count;
    }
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

    #[inline(always)]
    fn meet(&self, tile: usize, new: &Tile) -> bool {
        let Some(place) = self.places[tile].checked_sub(1) else { return false };
        overlay(&std::array::from_fn(|y| self.cells[place as usize][y] & new[y])) != 0
    }
}
