//! The engines that move a cell at a time: for corridors, thin grids and depth-first search.

mod dive;
mod exits;
mod moves;
mod queue;
mod strips;
mod trail;

use std::hint::select_unpredictable;

use exits::{Exits, Legal, legal_moves};
use mazeway_grid::{Path, Point, Search};
use queue::search;
pub(super) use strips::Strips;

use super::job::{Job, Spread};

pub(super) fn path(job: &Job, search: Search) -> Option<Path> {
    match (search, job.diagonals()) {
        (Search::Dfs, _) => dive::path(job),
        (Search::Bfs, None) => path_in::<4>(job, Strips::of(job.grid), 1, legal_moves(job)),
        (Search::Bfs, Some(_)) => path_in::<8>(job, Strips::of(job.grid), 1, legal_moves(job)),
    }
}

/// The breadth-first path in a graph with a node for every `pitch` columns and rows of the grid.
pub(super) fn path_in<const WAYS: usize>(
    job: &Job,
    strips: Strips,
    pitch: u32,
    legal: impl Legal<WAYS>,
) -> Option<Path> {
    let (mut exits, mut bytes) = Exits::new(job.level, strips, legal);
    let numbers = |ends: &[Point]| -> Vec<_> {
        ends.iter().map(|end| strips.number(Point::new(end.x / pitch, end.y / pitch))).collect()
    };
    let starts = numbers(&job.starts);
    let goal = search(job, &mut exits, &mut bytes, &starts, &numbers(&job.goals), |_, _| {})?;
    let (start, mut runs) = exits.way_back(&bytes, goal, pitch);
    runs.reverse();
    runs.iter_mut().for_each(|run| *run = run.opposite());
    Some(Path::from_segments(job.starts[starts.iter().position(|&number| number == start)?], runs))
}

pub(super) fn spread(job: &Job) -> Spread {
    match job.diagonals() {
        None => spread_by::<4>(job),
        Some(_) => spread_by::<8>(job),
    }
}

fn spread_by<const WAYS: usize>(job: &Job) -> Spread {
    let strips = Strips::of(job.grid);
    let (mut exits, mut bytes) = Exits::<WAYS, _>::new(job.level, strips, legal_moves(job));
    let starts: Vec<_> = job.starts.iter().map(|&start| strips.number(start)).collect();
    let (mut reached, mut last) = (vec![0_u64; strips.rows()], 1);
    let mut on_move = |number: usize, is_new: bool| {
        reached[number / 64] |= 1 << (number % 64);
        last = select_unpredictable(is_new, number, last);
    };
    starts.iter().for_each(|&start| on_move(start, false));
    search(job, &mut exits, &mut bytes, &starts, &[], on_move);
    // With no move made, `last` is still in the row of wall, which is no moves from a zero byte.
    let distance = exits.way_back(&bytes, last, 1).1.iter().map(|run| u64::from(run.count())).sum();
    Spread { reached: strips.grid_of(&reached), distance }
}
