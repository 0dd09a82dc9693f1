//! Dead-end filling, carried on a cell at a time until only the path of a perfect maze is left.
//!
//! A walker sets off from the tip of each dead end. At the first junction it removes the move into
//! its corridor, and stops. The last walker to reach a junction finds it a plain corridor, and goes
//! on. Walkers do not depend on each other, so the processor overlaps the steps of several.

use fearless_simd::Level;
use mazeway_grid::{Point, Segment, raw::join};

use super::move_masks::{LazyMoveMasks, LegalMoves};
use super::strips::Strips;
use super::walk::{Trail, Walker};
use crate::uniform::problem::Declined;

/// The number of walkers that take turns.
const WALKERS: usize = 32;
/// So few walkers are faster one after the other, as that predicts straight corridors.
const FEW: usize = 2;
/// Two bits that are no straight moves. They make a cell a junction, which no walker passes.
const PIN: u8 = 0b11 << 4;

/// What is known of a graph before the walks.
pub(crate) struct Census {
    /// The cells with just one move.
    pub(crate) tips: Vec<Point>,
    /// The number of cells with any move.
    pub(crate) cells: usize,
}

/// The moves of the only simple path between two cells, each `pitch` positions long. Declines if it
/// finds a cycle, which may give a choice of paths. A second thread may share a path of at least
/// `long` steps.
pub(crate) fn only_path(
    level: Level,
    (strips, pitch): (Strips, u32),
    legal: impl LegalMoves<4>,
    census: &Census,
    ends: [Point; 2],
    long: usize,
) -> Result<Option<Vec<Segment>>, Declined> {
    let (mut masks, mut bytes) = LazyMoveMasks::new(level, strips, legal);
    let bytes = &mut bytes[..];
    let [start, goal] = ends.map(|end| masks.resolve(bytes, strips.id(end)));
    let trail = |walker| Trail::new(level, pitch, walker);

    bytes[start] |= PIN;
    bytes[goal] |= PIN;
    let mut waiting = census.tips.iter().map(|&tip| Walker::at(strips.id(tip)));
    let mut walkers: Vec<_> = waiting.by_ref().take(WALKERS).collect();
    let mut steps = 0;
    while walkers.len() > FEW {
        let stopped = walkers.iter_mut().position(|walker| walker.step(strips, bytes).is_none());
        steps += stopped.unwrap_or(walkers.len());
        if let Some(stopped) = stopped
            && !masks.fill_around(bytes, walkers[stopped].id)
        {
            let walker = walkers.swap_remove(stopped);
            bytes[walker.id] &= walker.onward;
            walkers.extend(waiting.next());
        }
    }
    for mut dead_end in walkers.into_iter().map(trail) {
        steps += masks.follow(bytes, &mut dead_end);
        bytes[dead_end.walker.id] &= dead_end.walker.onward;
    }
    bytes[start] &= !PIN;
    bytes[goal] &= !PIN;

    // In a perfect maze, the cells that no walker has left are the path, so its middle is known. If
    // the maze is not perfect, the forward walk may miss the other, and goes on to the goal.
    let [mut forward, mut backward] = [start, goal].map(|end| trail(Walker::at(end)));
    let length = census.cells.saturating_sub(steps + 1);
    if length >= long && start != goal {
        masks.fill_all(bytes);
        let walk = |trail: &mut Trail| trail.extend(strips, bytes, length / 2);
        join(|| walk(&mut forward), || walk(&mut backward));
    }
    bytes[backward.walker.id] = 0;
    masks.follow(bytes, &mut forward);
    let Walker { id, onward } = forward.walker;
    if id != backward.walker.id && id != goal {
        return if bytes[id] & onward == 0 { Ok(None) } else { Err(Declined) };
    }
    let mut segments = forward.into_segments();
    if id != goal {
        segments.extend(backward.into_segments().iter().rev().map(|segment| segment.opposite()));
    }
    Ok(Some(segments))
}
