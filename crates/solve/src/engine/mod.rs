//! The fast engines, and the rule that picks one.
//!
//! Every engine returns the very path of the plain search, so only tests and benchmarks need to
//! name one. The rule is to try the engines that do most in one step first, and let each give up:
//!
//! 1. A maze carved from a lattice is all corridors: it goes to [`Engine::Lattice`].
//! 2. Where there is room, [`Engine::Sweep`] and then [`Engine::Wave`] work on tiles of 32×32 cells.
//!    Each gives up once it has visited its tiles more often, on average, than the next engine
//!    would need, so a wrong try costs at most about as much as the right one.
//! 3. [`Engine::Cells`] takes the rest: depth-first search, corridors and thin grids.
//!
//! Before that, near ends are searched in a window round them, a tall thin grid is laid on its
//! side, and a short walk along the walls often proves that there is no path.

mod cells;
mod job;
mod lattice;
mod outline;
mod plane;
mod regions;
mod shortcuts;
mod tiles;

pub use fearless_simd::Level;
pub use job::Unsuited;
pub(crate) use job::{Job, Spread};
use lattice::Lattice;
use mazeway_grid::{Direction, Maze, Path, Point, Rules, Search};
pub(crate) use regions::regions;
use tiles::{sweep, wave};

/// This many sweeps through a tile cost as much as all the waves that cross it.
const SWEEPS_A_TILE: u32 = 12;
/// Past this many waves through a tile, each moves so few cells that the queue is faster.
const WAVES_A_TILE: u32 = 512;

mazeway_grid::named_enum! {
    /// One way to find a path with four or eight moves.
    pub enum Engine {
        /// Whichever the rule picks, as [`path`](crate::path) does.
        Chosen = "chosen",
        /// Search by detours: breadth-first, four moves, one start and one goal.
        Sweep = "sweep",
        /// Breadth-first search a tile at a time.
        Wave = "wave",
        /// Either search on a lattice maze, with its dead ends filled.
        Lattice = "lattice",
        /// Either search a cell at a time, without unpredictable branches.
        Cells = "cells",
    }
}

impl Engine {
    /// The path that this engine finds with these vector instructions, however long it takes.
    pub fn path(
        self,
        level: Level,
        maze: &Maze,
        rules: &Rules,
        search: Search,
    ) -> Result<Option<Path>, Unsuited> {
        let job = &Job::new(maze, rules, level);
        let path = match (self, search) {
            (Self::Chosen, _) => chosen_path(job, search),
            (Self::Sweep, Search::Bfs) => sweep::path(job, None)?,
            (Self::Wave, Search::Bfs) => wave::path(job, None)?,
            (Self::Sweep | Self::Wave, Search::Dfs) => return Err(Unsuited),
            (Self::Lattice, _) => Lattice::of(job).ok_or(Unsuited)?.path(job, search),
            (Self::Cells, _) => cells::path(job, search),
        };
        Ok(path.map(|path| maze.frame.path_in_cells(path)))
    }
}

/// Every level of vector instructions that this machine has, the best first.
pub fn levels() -> Vec<Level> {
    let best = Level::new();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let levels = [
        best.as_avx512().map(Level::Avx512),
        best.as_avx2().map(Level::Avx2),
        best.as_sse4_2().map(Level::Sse4_2),
        best.as_sse2().map(Level::Sse2),
    ];
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    let levels = [Some(best)];
    levels.into_iter().flatten().collect()
}

pub(crate) fn chosen_path(job: &Job, search: Search) -> Option<Path> {
    // A short look finds an end that is shut in a pocket, and a job that lacks one.
    if outline::joined(job, glance(job) / 16) == Ok(false) {
        return None;
    }
    if search == Search::Bfs
        && let Some(path) = shortcuts::nearby(job, |job| chosen_path(job, search))
    {
        return Some(path);
    }
    let is_cut_off = || outline::joined(job, glance(job)) == Ok(false);
    if job.is_tall_and_thin() {
        let lying_down = || shortcuts::lying_down(job, |job| chosen_path(job, search));
        return if is_cut_off() { None } else { lying_down().map(Path::transposed) };
    }
    if let Some(lattice) = Lattice::of(job) {
        return lattice.path(job, search);
    }
    if is_cut_off() {
        return None;
    }
    if search == Search::Bfs
        && has_room(job)
        && let Ok(path) = sweep::path(job, Some(SWEEPS_A_TILE))
            .or_else(|Unsuited| wave::path(job, Some(WAVES_A_TILE)))
    {
        return path;
    }
    cells::path(job, search)
}

pub(crate) fn joined(job: &Job) -> bool {
    outline::joined(job, glance(job))
        .unwrap_or_else(|Unsuited| chosen_path(job, Search::Bfs).is_some())
}

pub(crate) fn spread(job: &Job) -> Spread {
    if job.is_tall_and_thin() {
        let Spread { reached, distance } = shortcuts::lying_down(job, spread);
        return Spread { reached: reached.transposed(), distance };
    }
    let by_tiles =
        if has_room(job) { wave::spread(job, Some(WAVES_A_TILE)) } else { Err(Unsuited) };
    by_tiles.unwrap_or_else(|Unsuited| cells::spread(job))
}

/// How many steps to follow walls for: a few times round the grid, but too few to slow a search.
fn glance(job: &Job) -> u64 {
    let (width, height) = (u64::from(job.grid.width()), u64::from(job.grid.height()));
    (8 * (width + height)).min(width * height / 128)
}

/// Whether tiles are worth a try: the grid is not thin, and a sample shows open squares of 2×2.
fn has_room(job: &Job) -> bool {
    let (width, height) = (job.grid.width(), job.grid.height());
    let squares = (0..32).map(|sample| {
        let first = Point::new(width / 32 * (sample * 13 % 32), height * sample / 32);
        let both = job.grid.row_word(first) & job.grid.row_word(first.step(Direction::Down));
        (both & both >> 1).count_ones()
    });
    !job.is_thin() && squares.sum::<u32>() >= 8
}
