//! The engines that move a cell at a time: for corridors, thin grids and depth-first search.

mod bfs;
mod dfs;
mod move_masks;
mod move_stack;
mod moves;
mod strips;

use std::hint::select_unpredictable;

use bfs::search;
use mazeway_grid::{Path, Point, Search};
use move_masks::{LazyMoveMasks, Legal, legal_moves};
pub(super) use strips::Strips;

use super::problem::{Spread, UniformProblem};

pub(super) fn path(problem: &UniformProblem, search: Search) -> Option<Path> {
    match (search, problem.diagonals()) {
        (Search::Dfs, _) => dfs::path(problem),
        (Search::Bfs, None) => {
            path_in::<4>(problem, Strips::of(problem.grid), 1, legal_moves(problem))
        }
        (Search::Bfs, Some(_)) => {
            path_in::<8>(problem, Strips::of(problem.grid), 1, legal_moves(problem))
        }
    }
}

/// The breadth-first path in a graph with a node for every `pitch` columns and rows of the grid.
pub(super) fn path_in<const WAYS: usize>(
    problem: &UniformProblem,
    strips: Strips,
    pitch: u32,
    legal: impl Legal<WAYS>,
) -> Option<Path> {
    let (mut exits, mut bytes) = LazyMoveMasks::new(problem.level, strips, legal);
    let numbers = |ends: &[Point]| -> Vec<_> {
        ends.iter().map(|end| strips.number(Point::new(end.x / pitch, end.y / pitch))).collect()
    };
    let starts = numbers(&problem.starts);
    let goal =
        search(problem, &mut exits, &mut bytes, &starts, &numbers(&problem.goals), |_, _| {})?;
    let (start, mut runs) = exits.way_back(&bytes, goal, pitch);
    runs.reverse();
    runs.iter_mut().for_each(|run| *run = run.opposite());
    Some(Path::from_segments(
        problem.starts[starts.iter().position(|&number| number == start)?],
        runs,
    ))
}

pub(super) fn spread(problem: &UniformProblem) -> Spread {
    match problem.diagonals() {
        None => spread_by::<4>(problem),
        Some(_) => spread_by::<8>(problem),
    }
}

fn spread_by<const WAYS: usize>(problem: &UniformProblem) -> Spread {
    let strips = Strips::of(problem.grid);
    let (mut exits, mut bytes) =
        LazyMoveMasks::<WAYS, _>::new(problem.level, strips, legal_moves(problem));
    let starts: Vec<_> = problem.starts.iter().map(|&start| strips.number(start)).collect();
    let (mut reached, mut last) = (vec![0_u64; strips.rows()], 1);
    let mut on_move = |number: usize, is_new: bool| {
        reached[number / 64] |= 1 << (number % 64);
        last = select_unpredictable(is_new, number, last);
    };
    starts.iter().for_each(|&start| on_move(start, false));
    search(problem, &mut exits, &mut bytes, &starts, &[], on_move);
    // With no move made, `last` is still in the row of wall, which is no moves from a zero byte.
    let distance = exits.way_back(&bytes, last, 1).1.iter().map(|run| u64::from(run.count())).sum();
    Spread { reached: strips.grid_of(&reached), distance }
}
