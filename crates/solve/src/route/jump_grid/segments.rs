//! Converts legs to the segments of a path.

use mazeway_grid::{Direction, Moves, Point, Segment};

use super::{JumpGrid, Leg, heading::Heading};

/// Appends the moves of a legal leg between two positions, counted in cells.
#[inline]
pub(crate) fn push_leg(segments: &mut Vec<Segment>, grid: &JumpGrid, from: Point, to: Point) {
    let Leg { diagonal: (diagonal, count), straight } = Leg::new(from, to);
    if grid.moves != Moves::Four {
        push_moves(segments, diagonal.direction(), count);
    } else if count > 0 {
        push_stairs(segments, grid, from, diagonal, count);
    }
    push_moves(segments, straight.0.direction(), straight.1 >> grid.frame.pitch().ilog2());
}

/// Reverses the part of a path from segment `first` on.
#[inline]
pub(crate) fn reverse_from(segments: &mut [Segment], first: usize) {
    segments[first..].reverse();
    segments[first..].iter_mut().for_each(|segment| *segment = segment.opposite());
}

/// Replaces `count` diagonal moves by straight ones, with as few turns as halving finds. With four
/// moves a diagonal avoids corners, so a single one can always go round either side.
fn push_stairs(
    segments: &mut Vec<Segment>,
    grid: &JumpGrid,
    from: Point,
    diagonal: Heading,
    count: u32,
) {
    for side in [-1, 1] {
        let (first, second) = (diagonal.turned(side), diagonal.turned(-side));
        let elbow = from.step_by(first.direction(), count);
        if count == 1 || grid.is_clear(from, first, count) && grid.is_clear(elbow, second, count) {
            push_moves(segments, first.direction(), count);
            return push_moves(segments, second.direction(), count);
        }
    }
    let half = count / 2;
    push_stairs(segments, grid, from, diagonal, half);
    push_stairs(segments, grid, from.step_by(diagonal.direction(), half), diagonal, count - half);
}

#[inline(always)]
fn push_moves(segments: &mut Vec<Segment>, direction: Direction, mut count: u32) {
    while count > Segment::LONGEST {
        segments.push(Segment::new(direction, Segment::LONGEST));
        count -= Segment::LONGEST;
    }
    // Pushing and then truncating avoids an unpredictable branch on `count == 0`.
    segments.push(Segment::new(direction, count.max(1)));
    segments.truncate(segments.len() - usize::from(count == 0));
}
