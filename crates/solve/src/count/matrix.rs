//! Multiplying the counts of the parts of a maze.

use num_bigint::BigUint;

/// By row and column, the number of ways from each entrance of a part to each of its exits.
#[derive(Clone)]
pub(super) struct Matrix(pub(super) Vec<Vec<BigUint>>);

impl Matrix {
    /// The number of ways through one or more parts in a row.
    pub(super) fn product(parts: &[Self]) -> BigUint {
        Self::joined(parts).0.into_iter().flatten().sum()
    }

    /// Multiplies by halves, which keeps the operands of a size and the time far below quadratic.
    fn joined(parts: &[Self]) -> Self {
        if let [only] = parts {
            return only.clone();
        }
        let (first, second) = parts.split_at(parts.len() / 2);
        let (Self(first), Self(second)) = (Self::joined(first), Self::joined(second));
        let ways = |row: &[BigUint], exit: usize| {
            row.iter().zip(&second).map(|(ways, onward)| ways * &onward[exit]).sum()
        };
        let row = |row: &Vec<_>| (0..second[0].len()).map(|exit| ways(row, exit)).collect();
        Self(first.iter().map(row).collect())
    }
}
