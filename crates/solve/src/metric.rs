//! Costs as whole numbers, which add without rounding and compare exactly.

use mazeway_grid::{Direction, MoveCounts, Moves, Point};

/// The cost of what cannot be reached. Adding a label's cost to it does not overflow.
pub(crate) const UNREACHED: u64 = u64::MAX - (1 << 48);

/// The weights of a straight and a diagonal move.
///
/// They are all that tells the move rules apart. Eight moves weigh the two alike. Four moves are
/// eight that avoid corners, where a diagonal stands for two straight moves and weighs as much.
/// For octile moves the ratio is a convergent of √2 whose denominator is more than any path's
/// length, so no fraction that compares two paths lies between it and √2.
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

    /// The cost of the way between two cells, were there no walls.
    #[inline(always)]
    pub(crate) fn between(self, from: Point, to: Point) -> u64 {
        let (across, down) = (from.x.abs_diff(to.x), from.y.abs_diff(to.y));
        let (short, long) = (across.min(down), across.max(down));
        u64::from(long) * self.straight + u64::from(short) * (self.diagonal - self.straight)
    }

    /// The same, to the nearest cell of a rectangle given by its top left and bottom right.
    #[inline(always)]
    pub(crate) fn to_bounds(self, from: Point, (low, high): (Point, Point)) -> u64 {
        self.between(from, Point::new(from.x.max(low.x).min(high.x), from.y.max(low.y).min(high.y)))
    }

    /// This metric with its ties broken, so that a diagonal costs more than one straight move and
    /// less than two. Its cheapest paths are cheapest here too, and every one of them is taut.
    pub(crate) fn strict(self) -> Self {
        Self { diagonal: self.diagonal.clamp(self.straight + 1, 2 * self.straight - 1), ..self }
    }

    /// What a path costs here, given what it costs in [`Metric::strict`].
    pub(crate) fn loosen(self, cost: u64) -> u64 {
        match self.moves {
            Moves::Octile => cost,
            Moves::Four | Moves::Eight => {
                (cost + self.straight / 2) / self.straight * self.straight
            }
        }
    }

    /// A cost as users count it.
    #[inline]
    pub(crate) fn value(self, cost: u64) -> f64 {
        if self.moves != Moves::Octile {
            return (cost / self.straight) as f64;
        }
        // Modulo the straight weight, the diagonal weight is its own inverse.
        let diagonal = cost % self.straight * (self.diagonal - self.straight) % self.straight;
        MoveCounts { straight: (cost - diagonal * self.diagonal) / self.straight, diagonal }
            .octile()
    }
}
