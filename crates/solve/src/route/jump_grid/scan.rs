//! The scan of jump point search, which finds the jumps from one position.

use mazeway_grid::Point;

use super::{
    Jump, JumpGrid, ScanExtent,
    heading::{Heading, Headings},
};

impl JumpGrid {
    /// Reports every jump that begins with one of `first_moves`, which must be legal.
    #[inline(always)]
    pub(crate) fn jumps(
        &self,
        from: Point,
        first_moves: Headings,
        found: impl FnMut(Jump),
    ) -> ScanExtent {
        self.scan(from, first_moves, found, |_, _, _| {})
    }

    /// Like [`JumpGrid::jumps`], and tells `scanned` the start, heading and length of each straight
    /// ray. A diagonal move that ends the scan counts as a ray of no length.
    #[inline(always)]
    pub(crate) fn scan(
        &self,
        from: Point,
        first_moves: Headings,
        mut found: impl FnMut(Jump),
        mut scanned: impl FnMut(Point, Heading, u32),
    ) -> ScanExtent {
        // Unrolled, so that each inlined copy of the loops has a constant heading.
        let [right, down, left, up] = Heading::STRAIGHT;
        ScanExtent([
            self.quadrant(from, right, first_moves, &mut found, &mut scanned),
            self.quadrant(from, down, first_moves, &mut found, &mut scanned),
            self.quadrant(from, left, first_moves, &mut found, &mut scanned),
            self.quadrant(from, up, first_moves, &mut found, &mut scanned),
        ])
    }

    /// Scans a straight heading and the diagonal after it. Returns the number of diagonal moves.
    #[inline(always)]
    fn quadrant(
        &self,
        from: Point,
        straight: Heading,
        first_moves: Headings,
        found: &mut impl FnMut(Jump),
        scanned: &mut impl FnMut(Point, Heading, u32),
    ) -> u16 {
        if first_moves & straight.bit() != 0 {
            scanned(from, straight, self.jump_straight(from, straight, found));
        }
        let (diagonal, across) = (straight.turned(1), straight.turned(2));
        if first_moves & diagonal.bit() == 0 {
            return 0;
        }
        let (mut at, mut moves) = (from, 0);
        loop {
            (at, moves) = (at.step(diagonal.direction()), moves + 1);
            let offset = self.offset(at);
            if self.rows.diagonal_stops.get(offset) {
                let subgoal = self.subgoals.rank(offset);
                found(Jump { position: at, subgoal, arrival: diagonal });
                scanned(at, across, 0);
                scanned(at, straight, 0);
                return moves;
            }
            scanned(at, across, self.jump_straight(at, across, found));
            scanned(at, straight, self.jump_straight(at, straight, found));
            if !self.allows_diagonal(offset, diagonal) {
                return moves;
            }
        }
    }

    /// Returns the number of open positions that it passed or stopped on.
    #[inline(always)]
    fn jump_straight(&self, from: Point, heading: Heading, found: &mut impl FnMut(Jump)) -> u32 {
        let length = self.to_stop(from, heading);
        if !self.is_open_after(from, heading, length) {
            return length - 1;
        }
        let position = from.step_by(heading.direction(), length);
        let subgoal = self.subgoals.rank(self.offset(position));
        found(Jump { position, subgoal, arrival: heading });
        length
    }
}
