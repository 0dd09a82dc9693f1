//! The scan from every cell, made beforehand.

use mazeway_grid::Point;

use crate::route::{
    compass::Heading,
    terrain::{Jump, Span, Terrain},
};

/// A table of what [`Terrain::jumps`] finds from each open cell.
///
/// It is linear in the map: in one quarter of the compass, a cell finds the tail of what the cell
/// before it on the diagonal finds, so a whole diagonal shares one list.
pub(in crate::route) struct Sights {
    /// By place, then by quarter.
    tails: Vec<[Tail; 4]>,
    jumps: Vec<Jump>,
}

#[derive(Clone, Copy, Default)]
struct Tail {
    first: u32,
    len: u16,
    diagonal_moves: u16,
}

impl Sights {
    /// A table takes 32 bytes a cell.
    const MOST_CELLS: usize = 2100 * 2100;
    /// Where corners are closer than this, a scan is over sooner than a cache miss.
    const FEWEST_CELLS_A_CORNER: usize = 12;

    /// Whether a table would be both small enough and faster than scanning.
    pub(in crate::route) fn suit(terrain: &Terrain) -> bool {
        terrain.rows.len() <= Self::MOST_CELLS
            && terrain.open_cells >= Self::FEWEST_CELLS_A_CORNER * terrain.corners.len()
    }

    pub(super) fn new(terrain: &Terrain) -> Self {
        let tails = vec![[Tail::default(); 4]; terrain.rows.len()];
        let mut sights = Self { tails, jumps: Vec::new() };
        for place in terrain.rows.open_positions() {
            for (quarter, straight) in Heading::STRAIGHT.into_iter().enumerate() {
                let continues = terrain.can_cross(place, straight.turned(5));
                if !continues || terrain.rows.diagonal_stops.get(place) {
                    sights.add_diagonal(terrain, terrain.rows.cell(place), quarter);
                }
            }
        }
        sights
    }

    /// Like [`Terrain::jumps`] with every legal move.
    #[inline(always)]
    pub(super) fn jumps(&self, place: usize, jumps: &mut Vec<Jump>) -> Span {
        let tails = &self.tails[place];
        for &Tail { first, len, .. } in tails {
            jumps.extend_from_slice(&self.jumps[first as usize..][..usize::from(len)]);
        }
        Span(tails.map(|tail| tail.diagonal_moves))
    }

    /// Fills one quarter for the cells from `from` to where a diagonal scan ends.
    fn add_diagonal(&mut self, terrain: &Terrain, from: Point, quarter: usize) {
        let [straight, diagonal] = [0, 1].map(|turn| Heading::STRAIGHT[quarter].turned(turn));
        let first_moves = (straight.bit() | diagonal.bit()) & terrain.surroundings(from).legal();
        let mut first = self.jumps.len();
        let length = terrain.jumps(from, first_moves, |jump| self.jumps.push(jump)).0[quarter];
        for moves in 0..=length {
            let cell = from.step_by(diagonal.direction(), moves.into());
            let place = terrain.place(cell);
            if moves > 0 && terrain.rows.diagonal_stops.get(place) {
                break;
            }
            let is_behind = |jump: &&Jump| {
                jump.cell == cell
                    || ![straight, diagonal].contains(&Heading::towards(cell, jump.cell))
            };
            first += self.jumps[first..].iter().take_while(is_behind).count();
            let len = (self.jumps.len() - first) as u16;
            self.tails[place][quarter] =
                Tail { first: first as u32, len, diagonal_moves: length - moves };
        }
    }
}
