//! Move costs as integers, which add without rounding and compare exactly, and the octile distance
//! heuristic.

use mazeway_grid::{Direction, MoveCounts, Moves, Point};

/// The cost of an unreached node. Adding a hub label's cost to it does not overflow.
pub(crate) const UNREACHED: u64 = u64::MAX - (1 << 48);

/// The weights of a straight and a diagonal move.
///
/// With eight moves the two are equal. Four moves are searched as eight that avoid corners, where a
/// diagonal stands for two straight moves. With octile moves the ratio is a convergent of √2 whose
/// denominator exceeds any path's length, so it orders any two paths as √2 does.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Metric {
    moves: Moves,
    straight: u64,
    diagonal: u64,
}

impl Metric {
    pub(crate) fn new(moves: Moves, open_cells: u64) -> Self {
        // Successive solutions of diagonal² − 2 × straight² = 1, up to the last that fits 32 bits.
        let (mut straight, mut diagonal) = (70, 99);
        while straight <= (2 * open_cells).min(1 << 31) {
            (straight, diagonal) = (3 * straight + 2 * diagonal, 4 * straight + 3 * diagonal);
        }
        let diagonal = match moves {
            Moves::Four => 2 * straight,
            Moves::Eight => straight,
            Moves::Octile => diagonal,
        };
        Self { moves, straight, diagonal }
    }

    /// The weight of a straight move.
    pub(crate) fn unit(self) -> u64 {
        self.straight
    }

    /// The weight of a move.
    #[inline(always)]
    pub(crate) fn of(self, direction: Direction) -> u64 {
        [self.straight, self.diagonal][usize::from(direction.is_diagonal())]
    }

    /// The octile distance: the cost between two positions on a grid with no walls.
    #[inline(always)]
    pub(crate) fn distance(self, from: Point, to: Point) -> u64 {
        let (across, down) = (from.x.abs_diff(to.x), from.y.abs_diff(to.y));
        let (short, long) = (across.min(down), across.max(down));
        u64::from(long) * self.straight + u64::from(short) * (self.diagonal - self.straight)
    }

    /// The octile distance to a rectangle, given by its top left and bottom right.
    #[inline(always)]
    pub(crate) fn to_bounds(self, from: Point, (low, high): (Point, Point)) -> u64 {
        self.distance(
            from,
            Point::new(from.x.max(low.x).min(high.x), from.y.max(low.y).min(high.y)),
        )
    }

    /// This metric with its ties broken, so that a diagonal costs more than one straight move and
    /// less than two. A cheapest path in it is also cheapest in `self`, and is always taut.
    pub(crate) fn strict(self) -> Self {
        Self { diagonal: self.diagonal.clamp(self.straight + 1, 2 * self.straight - 1), ..self }
    }

    /// Converts a path's cost in [`Metric::strict`] to its cost in this metric.
    pub(crate) fn round_strict(self, cost: u64) -> u64 {
        match self.moves {
            Moves::Octile => cost,
            Moves::Four | Moves::Eight => {
                (cost + self.straight / 2) / self.straight * self.straight
            }
        }
    }

    /// Converts a cost to units of one straight move.
    #[inline]
    pub(crate) fn value(self, cost: u64) -> f64 {
        if self.moves != Moves::Octile {
            return (cost / self.straight) as f64;
        }
        // This recovers the number of diagonals, since diagonal² ≡ 1 modulo the straight weight.
        let diagonal = cost % self.straight * (self.diagonal - self.straight) % self.straight;
        MoveCounts { straight: (cost - diagonal * self.diagonal) / self.straight, diagonal }
            .octile()
    }
}
