//! Directions in clockwise order, and the turns that a cheapest path can make.

use mazeway_grid::{Corners, Direction, Point, raw::ones};

/// A direction as eighths of a turn clockwise from the right, so that turning is arithmetic and a
/// set of headings can be rotated. The odd ones are diagonal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Heading(u8);

/// A set of headings: bit `n` is the heading of `n` eighths.
pub(crate) type Headings = u8;

/// Which of a position's eight neighbours are open. It decides how a path may continue from there.
#[derive(Clone, Copy)]
pub(crate) struct Neighbourhood {
    pub(crate) open: Headings,
    pub(crate) corner_rule: Corners,
}

impl Heading {
    pub(crate) const RIGHT: Self = Self(0);
    pub(crate) const DOWN: Self = Self(2);
    pub(crate) const LEFT: Self = Self(4);
    pub(crate) const UP: Self = Self(6);
    pub(crate) const ALL: [Self; 8] =
        [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5), Self(6), Self(7)];
    /// The straight headings. Each forms a *quadrant* with the diagonal that follows it.
    pub(crate) const STRAIGHT: [Self; 4] = [Self::RIGHT, Self::DOWN, Self::LEFT, Self::UP];

    /// The members of a set.
    #[inline(always)]
    pub(crate) fn each(set: Headings) -> impl Iterator<Item = Self> {
        ones(set.into()).map(|eighths| Self(eighths as u8))
    }

    /// The heading that moves each coordinate towards `to`. It is arbitrary if `from == to`.
    #[inline(always)]
    pub(crate) fn towards(from: Point, to: Point) -> Self {
        let sign = |from: u32, to: u32| usize::from(to >= from) + usize::from(to > from);
        Self([[5, 6, 7], [4, 0, 0], [3, 2, 1]][sign(from.y, to.y)][sign(from.x, to.x)])
    }

    /// This heading turned clockwise, or the other way if `eighths` is negative.
    #[inline(always)]
    pub(crate) const fn turned(self, eighths: i8) -> Self {
        Self(self.0.wrapping_add_signed(eighths) % 8)
    }

    #[inline(always)]
    pub(crate) const fn index(self) -> usize {
        self.0 as usize % 8
    }

    #[inline(always)]
    pub(crate) const fn bit(self) -> Headings {
        1 << self.index()
    }

    #[inline(always)]
    pub(crate) const fn is_diagonal(self) -> bool {
        self.0 % 2 == 1
    }

    #[inline(always)]
    pub(crate) const fn direction(self) -> Direction {
        use Direction::*;
        [Right, DownRight, Down, DownLeft, Left, UpLeft, Up, UpRight][self.index()]
    }
}

impl Neighbourhood {
    /// The legal moves.
    #[inline]
    pub(crate) fn legal(self) -> Headings {
        const STRAIGHT: Headings = 0b0101_0101;
        let diagonal =
            self.corner_rule.passable(self.open.rotate_left(1), self.open.rotate_right(1));
        self.open & (STRAIGHT | diagonal)
    }

    /// A sort key that orders sets of one or two adjacent moves clockwise, starting at a wall.
    pub(crate) fn clockwise_from_wall(self, moves: Headings) -> (u32, Headings) {
        let turned = moves.rotate_right(self.open.trailing_ones());
        (turned.trailing_zeros(), turned)
    }

    /// The moves that can follow `arrival` on a *taut* path: one with no turn that could be cut short.
    pub(crate) fn taut(self, arrival: Heading) -> Headings {
        let gentle = arrival.turned(-1).bit() | arrival.turned(1).bit();
        self.canonical(arrival) | gentle & self.legal()
    }

    /// The natural and forced moves after `arrival`: those of a cheapest path that makes its
    /// diagonal moves as early as it can. Any two connected positions have such a canonical path.
    #[inline]
    pub(crate) fn canonical(self, arrival: Heading) -> Headings {
        let mut moves = arrival.bit();
        for side in [-1, 1] {
            let bit = |eighths: i8| arrival.turned(side * eighths).bit();
            let open = |eighths| u64::from(self.open & bit(eighths) != 0);
            moves |= if arrival.is_diagonal() {
                bit(1) | if open(3) == 0 { bit(2) } else { 0 }
            } else {
                // The turn is forced unless the previous position could reach that side diagonally.
                let could_cut = open(2) & self.corner_rule.passable(1, open(3)) == 1;
                if could_cut { 0 } else { bit(1) | bit(2) }
            };
        }
        moves & self.legal()
    }
}
