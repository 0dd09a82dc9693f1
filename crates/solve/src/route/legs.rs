//! Legs, and the runs of moves that they stand for.

use mazeway_grid::{Direction, Moves, Point, Segment};

use super::{compass::Heading, terrain::Terrain};

/// The moves of a leg. Either count may be zero, and its heading is then of no account.
#[derive(Clone, Copy)]
pub(super) struct Leg {
    pub(super) diagonal: (Heading, u32),
    pub(super) straight: (Heading, u32),
}

impl Leg {
    #[inline(always)]
    pub(super) fn new(from: Point, to: Point) -> Self {
        let (across, down) = (from.x.abs_diff(to.x), from.y.abs_diff(to.y));
        let ahead = if across > down { Point::new(to.x, from.y) } else { Point::new(from.x, to.y) };
        Self {
            diagonal: (Heading::towards(from, to), across.min(down)),
            straight: (Heading::towards(from, ahead), across.abs_diff(down)),
        }
    }
}

/// Appends the moves of a leg that is known to be legal, in cells.
#[inline]
pub(super) fn push_leg(runs: &mut Vec<Segment>, terrain: &Terrain, from: Point, to: Point) {
    let Leg { diagonal: (diagonal, count), straight } = Leg::new(from, to);
    if terrain.moves != Moves::Four {
        push_moves(runs, diagonal.direction(), count);
    } else if count > 0 {
        push_stairs(runs, terrain, from, diagonal, count);
    }
    push_moves(runs, straight.0.direction(), straight.1 >> terrain.frame.pitch().ilog2());
}

/// Turns the runs from `first` on into those of the way back.
#[inline]
pub(super) fn turn_back(runs: &mut [Segment], first: usize) {
    runs[first..].reverse();
    runs[first..].iter_mut().for_each(|run| *run = run.opposite());
}

/// Makes diagonal moves out of straight ones, in stairs as large as the walls allow. A single
/// diagonal move avoids corners, so it can always go round either side.
fn push_stairs(
    runs: &mut Vec<Segment>,
    terrain: &Terrain,
    from: Point,
    diagonal: Heading,
    count: u32,
) {
    for side in [-1, 1] {
        let (first, second) = (diagonal.turned(side), diagonal.turned(-side));
        let elbow = from.step_by(first.direction(), count);
        if count == 1
            || terrain.is_clear(from, first, count) && terrain.is_clear(elbow, second, count)
        {
            push_moves(runs, first.direction(), count);
            return push_moves(runs, second.direction(), count);
        }
    }
    let half = count / 2;
    push_stairs(runs, terrain, from, diagonal, half);
    push_stairs(runs, terrain, from.step_by(diagonal.direction(), half), diagonal, count - half);
}

#[inline(always)]
fn push_moves(runs: &mut Vec<Segment>, direction: Direction, mut count: u32) {
    while count > Segment::LONGEST {
        runs.push(Segment::new(direction, Segment::LONGEST));
        count -= Segment::LONGEST;
    }
    // No branch on whether there are any moves, which could not be predicted.
    runs.push(Segment::new(direction, count.max(1)));
    runs.truncate(runs.len() - usize::from(count == 0));
}
