//! The eight directions of a move.

crate::named_enum! {
    /// The direction of one move. The variants are in the default order, straight ones first.
    pub enum Direction {
        /// To the next row.
        Down = "D",
        /// To the previous column.
        Left = "L",
        /// To the next column.
        Right = "R",
        /// To the previous row.
        Up = "U",
        /// Down and left at once.
        DownLeft = "DL",
        /// Down and right at once.
        DownRight = "DR",
        /// Up and left at once.
        UpLeft = "UL",
        /// Up and right at once.
        UpRight = "UR",
    }
}

impl Direction {
    /// The change in column and row.
    #[inline]
    pub const fn delta(self) -> (i32, i32) {
        const DELTAS: [(i32, i32); 8] =
            [(0, 1), (-1, 0), (1, 0), (0, -1), (-1, 1), (1, 1), (-1, -1), (1, -1)];
        DELTAS[self as usize]
    }

    /// The direction that changes column and row by so much, if one move can.
    pub fn from_delta(dx: i64, dy: i64) -> Option<Self> {
        Self::ALL.into_iter().find(|direction| {
            let (x, y) = direction.delta();
            (i64::from(x), i64::from(y)) == (dx, dy)
        })
    }

    /// The direction that undoes this one.
    #[inline]
    pub const fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 3]
    }

    /// The direction mirrored in the diagonal, so that rows and columns change places.
    #[inline]
    pub const fn transposed(self) -> Self {
        Self::ALL[[2, 3, 0, 1, 7, 5, 6, 4][self as usize]]
    }

    /// Whether both the column and the row change.
    #[inline]
    pub const fn is_diagonal(self) -> bool {
        self as u8 >= 4
    }
}
