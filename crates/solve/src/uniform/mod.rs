//! The fast engines, and the rule that picks one.
//!
//! Every engine returns the very path of the plain search, so only tests and benchmarks need to
//! name one. The rule is to try the engines that do most in one step first, and let each give up:
//!
//! 1. A maze carved from a lattice is all corridors: it goes to [`lattice`].
//! 2. Where there is room, [`sweep`] and then [`wave`] work on tiles of 32×32 cells.
//!    Each gives up once it has visited its tiles more often, on average, than the next engine
//!    would need, so a wrong try costs at most about as much as the right one.
//! 3. [`cells`] takes the rest: depth-first search, corridors and thin grids.
//!
//! Before that, near ends are searched in a window round them, a tall thin grid is laid on its
//! side, and a short walk along the walls often proves that there is no path.

mod bitmap;
mod cells;
mod lattice;
mod problem;
mod reductions;
mod regions;
pub mod testing;
mod tiles;
mod wall_follow;

pub(crate) use fearless_simd::Level;
use lattice::Lattice;
use mazeway_grid::{Direction, Path, Point, Search};
use problem::Declined;
pub(crate) use problem::{Spread, UniformProblem};
pub(crate) use regions::regions;
use tiles::{sweep, wave};

/// This many sweeps through a tile cost as much as all the waves that cross it.
const SWEEPS_A_TILE: u32 = 12;
/// Past this many waves through a tile, each moves so few cells that the queue is faster.
const WAVES_A_TILE: u32 = 512;

pub(crate) fn chosen_path(problem: &UniformProblem, search: Search) -> Option<Path> {
    // A short look finds an end that is shut in a pocket, and a problem that lacks one.
    if wall_follow::joined(problem, wall_follow_budget(problem) / 16) == Ok(false) {
        return None;
    }
    if search == Search::Bfs
        && let Some(path) = reductions::nearby(problem, |problem| chosen_path(problem, search))
    {
        return Some(path);
    }
    let is_cut_off = || wall_follow::joined(problem, wall_follow_budget(problem)) == Ok(false);
    if problem.is_tall_and_thin() {
        let transposed =
            || reductions::with_transposed(problem, |problem| chosen_path(problem, search));
        return if is_cut_off() { None } else { transposed().map(Path::transposed) };
    }
    if let Some(lattice) = Lattice::of(problem) {
        return lattice.path(problem, search);
    }
    if is_cut_off() {
        return None;
    }
    if search == Search::Bfs
        && has_room(problem)
        && let Ok(path) = sweep::path(problem, Some(SWEEPS_A_TILE))
            .or_else(|Declined| wave::path(problem, Some(WAVES_A_TILE)))
    {
        return path;
    }
    cells::path(problem, search)
}

pub(crate) fn joined(problem: &UniformProblem) -> bool {
    wall_follow::joined(problem, wall_follow_budget(problem))
        .unwrap_or_else(|Declined| chosen_path(problem, Search::Bfs).is_some())
}

pub(crate) fn spread(problem: &UniformProblem) -> Spread {
    if problem.is_tall_and_thin() {
        let Spread { reached, distance } = reductions::with_transposed(problem, spread);
        return Spread { reached: reached.transposed(), distance };
    }
    let by_tiles =
        if has_room(problem) { wave::spread(problem, Some(WAVES_A_TILE)) } else { Err(Declined) };
    by_tiles.unwrap_or_else(|Declined| cells::spread(problem))
}

/// How many steps to follow walls for: a few times round the grid, but too few to slow a search.
fn wall_follow_budget(problem: &UniformProblem) -> u64 {
    let (width, height) = (u64::from(problem.grid.width()), u64::from(problem.grid.height()));
    (8 * (width + height)).min(width * height / 128)
}

/// Whether tiles are worth a try: the grid is not thin, and a sample shows open squares of 2×2.
fn has_room(problem: &UniformProblem) -> bool {
    let (width, height) = (problem.grid.width(), problem.grid.height());
    let squares = (0..32).map(|sample| {
        let first = Point::new(width / 32 * (sample * 13 % 32), height * sample / 32);
        let both =
            problem.grid.row_word(first) & problem.grid.row_word(first.step(Direction::Down));
        (both & both >> 1).count_ones()
    });
    !problem.is_thin() && squares.sum::<u32>() >= 8
}
