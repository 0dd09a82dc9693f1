//! Dead-end filling, carried on a cell at a time until only the path of a perfect maze is left.
//!
//! A walker sets off from the tip of each dead end. At the first junction it removes the move into
//! its corridor, and stops. The last walker to reach a junction finds it a plain corridor, and goes
//! on. Walkers do not depend on each other, so the processor overlaps the steps of several.

use fearless_simd::Level;
use mazeway_grid::{Point, Segment};

use super::move_masks::{LazyMoveMasks, LegalMoves, Walker};
use super::strips::Strips;
use crate::uniform::problem::Declined;

/// The number of walkers that take turns.
const WALKERS: usize = 32;
/// So few walkers are faster one after the other, as that predicts straight corridors.
const FEW: usize = 2;
/// Two bits that are no straight moves. They make a cell a junction, which no walker passes.
const PIN: u8 = 0b11 << 4;

/// The moves of the only simple path between two cells, each `pitch` positions long. `tips` are the
/// cells with just one move. Declines if it finds a cycle, which may give a choice of paths.
pub(crate) fn only_path(
    level: Level,
    (strips, pitch): (Strips, u32),
    legal: impl LegalMoves<4>,
    tips: &[Point],
    ends: [Point; 2],
) -> Result<Option<Vec<Segment>>, Declined> {
    let (mut masks, mut bytes) = LazyMoveMasks::new(level, strips, legal);
    let bytes = &mut bytes[..];
    let [start, goal] = ends.map(|end| masks.resolve(bytes, strips.id(end)));
    bytes[start] |= PIN;
    bytes[goal] = 0;

    let mut waiting = tips.iter().map(|&tip| Walker::at(strips.id(tip)));
    let mut walkers: Vec<_> = waiting.by_ref().take(WALKERS).collect();
    while walkers.len() > FEW {
        let stopped = walkers.iter_mut().position(|walker| masks.step(bytes, walker).is_none());
        if let Some(stopped) = stopped {
            let walker = walkers.swap_remove(stopped);
            bytes[walker.id] &= walker.onward;
            walkers.extend(waiting.next());
        }
    }
    for walker in walkers {
        let (walker, _) = masks.follow(bytes, walker, pitch);
        bytes[walker.id] &= walker.onward;
    }

    bytes[start] &= !PIN;
    let (end, segments) = masks.follow(bytes, Walker::at(start), pitch);
    match bytes[end.id] & end.onward {
        0 => Ok((end.id == goal).then_some(segments)),
        _ => Err(Declined),
    }
}
