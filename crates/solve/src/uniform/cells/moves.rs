//! The entries of the queue, and the tables that they are made from.

use mazeway_grid::Direction;

use super::move_masks::bit;
use super::strips::OFFSETS;
use crate::uniform::problem::UniformProblem;

/// An entry of the queue: `target << 16 | onwards << 8 | back`. In a table the target is an offset.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Move(u64);

pub(super) struct Moves<const WAYS: usize> {
    /// Each direction's bit and its move, in the order in which they are tried.
    pub(super) each: [(u8, Move); WAYS],
    /// The moves for each set of directions, in that order.
    sets: [[Move; WAYS]; 256],
}

impl<const WAYS: usize> Moves<WAYS> {
    pub(super) fn new(problem: &UniformProblem) -> Self {
        let each = std::array::from_fn(|turn| {
            let way = problem.rules.directions()[turn];
            (bit(way), Move::new(problem, way))
        });
        let mut sets = [[Move::default(); WAYS]; 256];
        for (ways, set) in sets.iter_mut().enumerate().take(1 << WAYS) {
            let moves = each.iter().filter(|(bit, _)| ways as u8 & bit != 0);
            set.iter_mut().zip(moves).for_each(|(slot, &(_, next))| *slot = next);
        }
        Self { each, sets }
    }

    /// Writes the moves on from a move's target, and junk after them, and says how many there are.
    #[inline(always)]
    pub(super) fn append(&self, room: &mut [Move], made: Move) -> usize {
        for (slot, next) in room[..WAYS].iter_mut().zip(self.sets[usize::from(made.onwards())]) {
            *slot = next.from(made.target());
        }
        made.onwards().count_ones() as usize
    }
}

impl Move {
    fn new(problem: &UniformProblem, way: Direction) -> Self {
        // A cell that the parent could reach itself is queued already.
        let rounds_a_corner =
            problem.diagonals().is_some_and(|corners| corners.passable(true, false));
        let is_news = |next: &Direction| {
            let (first, second) = (way.delta(), next.delta());
            match ((first.0 + second.0).abs(), (first.1 + second.1).abs()) {
                (1, 1) => !rounds_a_corner,
                (across, down) => across.max(down) > 1,
            }
        };
        let onwards = Direction::ALL.into_iter().filter(is_news).map(bit).sum();
        Self(Self::made(OFFSETS[way as usize], onwards).0 | u64::from(bit(way.opposite())))
    }

    /// A move that has been made, with just the legal directions on from its target.
    #[inline(always)]
    pub(super) fn made(target: usize, onwards: u8) -> Self {
        Self((target as u64) << 16 | u64::from(onwards) << 8)
    }

    /// This move of a table, from a cell.
    #[inline(always)]
    pub(super) fn from(self, number: usize) -> Self {
        Self(self.0.wrapping_add((number as u64) << 16))
    }

    #[inline(always)]
    pub(super) fn target(self) -> usize {
        (self.0 >> 16) as usize
    }

    /// The directions worth going in next.
    #[inline(always)]
    pub(super) fn onwards(self) -> u8 {
        (self.0 >> 8) as u8
    }

    /// The bit of the direction that undoes this move.
    #[inline(always)]
    pub(super) fn back(self) -> u8 {
        self.0 as u8
    }
}

/// Whether the last of these moves repeat a short pattern of directions.
pub(super) fn repeat(moves: &[Move]) -> bool {
    let Some(last) = moves.last_chunk::<48>() else { return false };
    (1..=16).any(|period| last.iter().zip(&last[period..]).all(|(a, b)| a.0 as u16 == b.0 as u16))
}
