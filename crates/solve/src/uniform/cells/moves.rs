//! The entries of the BFS queue, and the lookup table that generates them.

use mazeway_grid::Direction;

use super::move_masks::bit;
use super::strips::OFFSETS;
use crate::uniform::problem::UniformProblem;

/// A queue entry: `target << 16 | successors << 8 | back`. The target is a cell id, except in a
/// [`MoveTable`], where it is an offset from the source cell.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Move(u64);

pub(super) struct MoveTable<const N: usize> {
    /// Each direction's bit and its move, in the order in which they are tried.
    pub(super) in_order: [(u8, Move); N],
    /// For each mask of directions, its moves in that order.
    by_mask: [[Move; N]; 256],
}

impl<const N: usize> MoveTable<N> {
    pub(super) fn new(problem: &UniformProblem) -> Self {
        let in_order: [_; N] = std::array::from_fn(|rank| {
            let direction = problem.rules.directions()[rank];
            (bit(direction), Move::new(problem, direction))
        });
        let mut by_mask = [[Move::default(); N]; 256];
        for (mask, set) in by_mask.iter_mut().enumerate().take(1 << N) {
            let mut count = 0;
            for &(bit, next) in &in_order {
                set[count] = next;
                count += usize::from(mask as u8 & bit != 0);
            }
        }
        Self { in_order, by_mask }
    }

    /// Writes the moves out of an entered cell and returns their number. All `N` slots are
    /// overwritten, so that the write is a single vector store.
    #[inline(always)]
    pub(super) fn append(&self, slots: &mut [Move], entered: Move) -> usize {
        let moves = &self.by_mask[usize::from(entered.successors())];
        let slots = &mut slots[..N];
        for at in 0..N {
            slots[at] = moves[at].applied_to(entered.target());
        }
        entered.successors().count_ones() as usize
    }
}

impl Move {
    fn new(problem: &UniformProblem, direction: Direction) -> Self {
        // Prune the neighbours that the predecessor reaches directly: they are already queued.
        let cuts_corners = problem.diagonals().is_some_and(|corners| corners.passable(true, false));
        let is_unpruned = |next: &Direction| {
            let (first, second) = (direction.delta(), next.delta());
            match ((first.0 + second.0).abs(), (first.1 + second.1).abs()) {
                (1, 1) => !cuts_corners,
                (across, down) => across.max(down) > 1,
            }
        };
        let successors = Direction::ALL.into_iter().filter(is_unpruned).map(bit).sum();
        Self(
            Self::entered(OFFSETS[direction as usize], successors).0
                | u64::from(bit(direction.opposite())),
        )
    }

    /// A move whose target has been marked. `successors` holds only legal directions.
    #[inline(always)]
    pub(super) fn entered(target: usize, successors: u8) -> Self {
        Self((target as u64) << 16 | u64::from(successors) << 8)
    }

    /// This table entry as a move from the cell `id`.
    #[inline(always)]
    pub(super) fn applied_to(self, id: usize) -> Self {
        Self(self.0.wrapping_add((id as u64) << 16))
    }

    #[inline(always)]
    pub(super) fn target(self) -> usize {
        (self.0 >> 16) as usize
    }

    /// The mask of directions to try from the target.
    #[inline(always)]
    pub(super) fn successors(self) -> u8 {
        (self.0 >> 8) as u8
    }

    /// The bit of the direction that undoes this move.
    #[inline(always)]
    pub(super) fn back(self) -> u8 {
        self.0 as u8
    }
}

/// Whether the last of these moves repeat a short pattern of directions.
pub(super) fn is_periodic(moves: &[Move]) -> bool {
    let Some(last) = moves.last_chunk::<48>() else { return false };
    (1..=16).any(|period| last.iter().zip(&last[period..]).all(|(a, b)| a.0 as u16 == b.0 as u16))
}
