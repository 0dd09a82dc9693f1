//! Searches that move one cell at a time: for corridors, thin grids and depth-first search.

mod bfs;
mod dead_ends;
mod dfs;
mod move_masks;
mod move_stack;
mod moves;
mod propagate;
mod strips;
mod walk;

use std::hint::select_unpredictable;

pub(super) use dead_ends::{Census, only_path};
use mazeway_grid::{Path, Point, Search};
use move_masks::LazyMoveMasks;
pub(super) use move_masks::{LegalMoves, legal_moves};
pub(super) use propagate::propagate;
pub(super) use strips::Strips;
use walk::{Trail, Walker};

use super::problem::{FloodFill, UniformProblem};

pub(super) fn path(problem: &UniformProblem, search: Search) -> Option<Path> {
    match (search, problem.diagonals()) {
        (Search::Dfs, _) => dfs::path(problem),
        (_, None) => bfs_path::<4>(problem, Strips::of(problem.grid), 1, legal_moves(problem)),
        (_, Some(_)) => bfs_path::<8>(problem, Strips::of(problem.grid), 1, legal_moves(problem)),
    }
}

/// The breadth-first path in a graph with a node for every `pitch` columns and rows of the grid.
pub(super) fn bfs_path<const N: usize>(
    problem: &UniformProblem,
    strips: Strips,
    pitch: u32,
    legal: impl LegalMoves<N>,
) -> Option<Path> {
    let (mut masks, mut bytes) = LazyMoveMasks::new(problem.level, strips, legal);
    let ids = |ends: &[Point]| -> Vec<_> {
        ends.iter().map(|end| strips.id(Point::new(end.x / pitch, end.y / pitch))).collect()
    };
    let starts = ids(&problem.starts);
    let goal =
        bfs::search(problem, &mut masks, &mut bytes, &starts, &ids(&problem.goals), |_, _, _| {})?;
    // A marked cell's only move is to its predecessor, so the way back is a corridor.
    let mut back = Trail::new(problem.level, pitch, Walker::at(goal));
    back.extend(strips, &bytes, usize::MAX);
    let (start, mut segments) = (back.walker, back.into_segments());
    segments.reverse();
    segments.iter_mut().for_each(|segment| *segment = segment.opposite());
    Some(Path::from_segments(
        problem.starts[starts.iter().position(|&id| id == start.id)?],
        segments,
    ))
}

pub(super) fn flood_fill(problem: &UniformProblem) -> FloodFill {
    match problem.diagonals() {
        None => flood_fill_with::<4>(problem),
        Some(_) => flood_fill_with::<8>(problem),
    }
}

fn flood_fill_with<const N: usize>(problem: &UniformProblem) -> FloodFill {
    let strips = Strips::of(problem.grid);
    let (mut masks, mut bytes) =
        LazyMoveMasks::<N, _>::new(problem.level, strips, legal_moves(problem));
    let starts: Vec<_> = problem.starts.iter().map(|&start| strips.id(start)).collect();
    let (mut reached, mut last) = (vec![0_u64; strips.rows()], 1);
    let mut on_move = |id: usize, _, is_new: bool| {
        reached[id / 64] |= 1 << (id % 64);
        last = select_unpredictable(is_new, id, last);
    };
    starts.iter().for_each(|&start| on_move(start, 0, false));
    bfs::search(problem, &mut masks, &mut bytes, &starts, &[], on_move);
    // If no move was made, `last` is still in a padding row, and backtracking gives no moves.
    let mut back = Trail::new(problem.level, 1, Walker::at(last));
    let distance = back.extend(strips, &bytes, usize::MAX) as u64;
    FloodFill { reached: strips.to_grid(&reached), distance }
}
