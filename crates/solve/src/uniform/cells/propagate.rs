//! Gives each cell a value that follows from its predecessor's, during a breadth-first search.

use std::hint::select_unpredictable;

use mazeway_grid::Direction;

use super::{LazyMoveMasks, LegalMoves, Strips, bfs, move_masks::bit};
use crate::uniform::problem::UniformProblem;

/// Searches from the starts until no cell is left, and returns the number reached. `next` makes a
/// cell's value from its predecessor's, and is told whether the move between them is up or down.
///
/// `values` has rows of `stride`, and then at least one spare value. The starts' must be set.
pub(crate) fn propagate<const N: usize>(
    problem: &UniformProblem,
    strips: Strips,
    legal: impl LegalMoves<N>,
    (values, stride): (&mut [u32], usize),
    next: impl Fn(u32, bool) -> u32,
) -> usize {
    let (mut masks, mut bytes) = LazyMoveMasks::new(problem.level, strips, legal);
    let starts: Vec<_> = problem.starts.iter().map(|&start| strips.id(start)).collect();
    // What to add to an id in each row of the strips to get its index in `values`. It wraps.
    let shifts = strips.row_starts(0).take(strips.rows()).enumerate().map(|(row, first)| {
        let index = (first.y as usize).wrapping_mul(stride).wrapping_add(first.x as usize);
        index.wrapping_sub(64 * row + 1)
    });
    let shifts: Vec<_> = shifts.collect();
    let mut offsets = [0; 256];
    for direction in Direction::ALL {
        let (dx, dy) = direction.delta();
        offsets[usize::from(bit(direction))] = dy * stride as i32 + dx;
    }
    let (shifts, mut reached) = (&shifts[..], starts.len());
    let count = &mut reached;
    bfs::search(
        problem,
        &mut masks,
        &mut bytes,
        &starts,
        &[],
        #[inline(always)]
        move |id, back, is_new| {
            let index = id.wrapping_add(shifts[id / 64]);
            let before = values[index.wrapping_add_signed(offsets[usize::from(back)] as isize)];
            let value = next(before, back & (bit(Direction::Up) | bit(Direction::Down)) != 0);
            values[select_unpredictable(is_new, index, values.len() - 1)] = value;
            *count += usize::from(is_new);
        },
    );
    reached
}
