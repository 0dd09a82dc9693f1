//! Directions in clockwise order, and the turns that a cheapest path can make.

use mazeway_grid::{Corners, Direction, Point, raw::ones};

/// A direction as eighths of a turn clockwise from rightwards, so the odd ones are diagonal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Heading(u8);

/// A set of headings: bit `n` is the heading of `n` eighths.
pub(super) type Headings = u8;

/// Which of the eight cells round a cell are open, and so how a path may go on from it.
#[derive(Clone, Copy)]
pub(super) struct Surroundings {
    pub(super) open: Headings,
    pub(super) rule: Corners,
}

impl Heading {
    pub(super) const RIGHT: Self = Self(0);
    pub(super) const DOWN: Self = Self(2);
    pub(super) const LEFT: Self = Self(4);
    pub(super) const UP: Self = Self(6);
    pub(super) const ALL: [Self; 8] =
        [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5), Self(6), Self(7)];
    /// The first heading of each quarter of the compass.
    pub(super) const STRAIGHT: [Self; 4] = [Self::RIGHT, Self::DOWN, Self::LEFT, Self::UP];

    /// The members of a set.
    #[inline(always)]
    pub(super) fn each(set: Headings) -> impl Iterator<Item = Self> {
        ones(set.into()).map(|eighths| Self(eighths as u8))
    }

    /// The heading that takes each coordinate nearer to that of `to`; any, if they are the same.
    #[inline(always)]
    pub(super) fn towards(from: Point, to: Point) -> Self {
        let sign = |from: u32, to: u32| usize::from(to >= from) + usize::from(to > from);
        Self([[5, 6, 7], [4, 0, 0], [3, 2, 1]][sign(from.y, to.y)][sign(from.x, to.x)])
    }

    /// This heading turned clockwise, or the other way if `eighths` is negative.
    #[inline(always)]
    pub(super) const fn turned(self, eighths: i8) -> Self {
        Self(self.0.wrapping_add_signed(eighths) % 8)
    }

    #[inline(always)]
    pub(super) const fn index(self) -> usize {
        self.0 as usize % 8
    }

    #[inline(always)]
    pub(super) const fn bit(self) -> Headings {
        1 << self.index()
    }

    #[inline(always)]
    pub(super) const fn is_diagonal(self) -> bool {
        self.0 % 2 == 1
    }

    #[inline(always)]
    pub(super) const fn direction(self) -> Direction {
        use Direction::*;
        [Right, DownRight, Down, DownLeft, Left, UpLeft, Up, UpRight][self.index()]
    }
}

impl Surroundings {
    /// The legal moves.
    #[inline]
    pub(super) fn legal(self) -> Headings {
        const STRAIGHT: Headings = 0b0101_0101;
        let diagonal = self.rule.passable(self.open.rotate_left(1), self.open.rotate_right(1));
        self.open & (STRAIGHT | diagonal)
    }

    /// A key that orders single moves, and pairs of neighbouring ones, clockwise from a wall.
    pub(super) fn clockwise_from_wall(self, moves: Headings) -> (u32, Headings) {
        let turned = moves.rotate_right(self.open.trailing_ones());
        (turned.trailing_zeros(), turned)
    }

    /// The moves that can follow `arrival` on a cheapest path: any other turn could be cut short.
    pub(super) fn taut(self, arrival: Heading) -> Headings {
        let gentle = arrival.turned(-1).bit() | arrival.turned(1).bit();
        self.canonical(arrival) | gentle & self.legal()
    }

    /// The moves that can follow `arrival` on a cheapest path that takes its diagonal moves as
    /// early as it can. Between any two cells that are joined there is such a path.
    #[inline]
    pub(super) fn canonical(self, arrival: Heading) -> Headings {
        let mut moves = arrival.bit();
        for side in [-1, 1] {
            let bit = |eighths: i8| arrival.turned(side * eighths).bit();
            let open = |eighths| u64::from(self.open & bit(eighths) != 0);
            moves |= if arrival.is_diagonal() {
                bit(1) | if open(3) == 0 { bit(2) } else { 0 }
            } else {
                // Could the cell before this one have stepped diagonally to the cell beside it?
                let could_cut = open(2) & self.rule.passable(1, open(3)) == 1;
                if could_cut { 0 } else { bit(1) | bit(2) }
            };
        }
        moves & self.legal()
    }
}
