//! The scan from every open position, precomputed.

use mazeway_grid::Point;

use crate::route::jump_grid::{Jump, JumpGrid, ScanExtent, bitmap::set_bits, heading::Heading};

/// A table of what [`JumpGrid::jumps`] finds from each open position.
///
/// Its size is linear in the map. Within a quadrant, a position's jumps are a tail of those of the
/// position before it on the diagonal, so a whole diagonal shares one list.
pub(crate) struct JumpTable {
    /// By offset, then by quadrant.
    tails: Vec<[Tail; 4]>,
    jumps: Vec<Jump>,
}

#[derive(Clone, Copy, Default)]
struct Tail {
    first: u32,
    len: u16,
    diagonal_moves: u16,
}

impl JumpTable {
    /// Whether a table, at 32 bytes a position, would be small enough and faster than scanning.
    /// Where subgoals are close together, a scan takes less time than a cache miss.
    pub(crate) fn suits(grid: &JumpGrid) -> bool {
        grid.rows.walls.len() <= 2100 * 2100 && grid.open_cells >= 12 * grid.subgoals.len()
    }

    pub(crate) fn new(grid: &JumpGrid) -> Self {
        let tails = vec![[Tail::default(); 4]; grid.rows.walls.len()];
        let mut table = Self { tails, jumps: Vec::new() };
        for offset in set_bits(grid.rows.walls.words().map(|walls| !walls)) {
            for (quadrant, straight) in Heading::STRAIGHT.into_iter().enumerate() {
                let continues = grid.allows_diagonal(offset, straight.turned(5));
                if !continues || grid.rows.diagonal_stops.get(offset) {
                    table.add_diagonal(grid, grid.rows.position(offset), quadrant);
                }
            }
        }
        table
    }

    /// Like [`JumpGrid::jumps`] with every legal move.
    #[inline(always)]
    pub(crate) fn jumps(&self, offset: usize, jumps: &mut Vec<Jump>) -> ScanExtent {
        let tails = &self.tails[offset];
        for &Tail { first, len, .. } in tails {
            jumps.extend_from_slice(&self.jumps[first as usize..][..usize::from(len)]);
        }
        ScanExtent(tails.map(|tail| tail.diagonal_moves))
    }

    /// Fills one quadrant for the positions from `from` to where a diagonal scan ends.
    fn add_diagonal(&mut self, grid: &JumpGrid, from: Point, quadrant: usize) {
        let [straight, diagonal] = [0, 1].map(|turn| Heading::STRAIGHT[quadrant].turned(turn));
        let first_moves = (straight.bit() | diagonal.bit()) & grid.neighbourhood(from).legal();
        let mut first = self.jumps.len();
        let length = grid.jumps(from, first_moves, |jump| self.jumps.push(jump)).0[quadrant];
        for moves in 0..=length {
            let position = from.step_by(diagonal.direction(), moves.into());
            let offset = grid.offset(position);
            if moves > 0 && grid.rows.diagonal_stops.get(offset) {
                break;
            }
            let is_behind = |jump: &&Jump| {
                jump.position == position
                    || ![straight, diagonal].contains(&Heading::towards(position, jump.position))
            };
            first += self.jumps[first..].iter().take_while(is_behind).count();
            let len = (self.jumps.len() - first) as u16;
            self.tails[offset][quadrant] =
                Tail { first: first as u32, len, diagonal_moves: length - moves };
        }
    }
}
