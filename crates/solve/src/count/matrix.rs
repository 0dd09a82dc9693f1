//! Transfer matrices, which combine the path counts of consecutive parts of a maze.

use num_bigint::BigUint;

use super::ntt;

/// By row and column, the number of paths from each entrance of a part to each of its exits.
#[derive(Clone)]
pub(super) struct Matrix(pub(super) Vec<Vec<BigUint>>);

/// The fewest terms in an entry of a product for which sharing transforms pays.
const MIN_TRANSFORM_TERMS: usize = 6;

impl Matrix {
    /// The number of paths through one or more consecutive parts.
    pub(super) fn count_through(parts: &[Self]) -> BigUint {
        Self::product(parts).0.into_iter().flatten().sum()
    }

    /// Multiplies as a tree, so that few products have long operands.
    fn product(parts: &[Self]) -> Self {
        let [first, .., last] = parts else { return parts[0].clone() };
        // A product with a vector is far cheaper than one of two matrices, so a vector takes the
        // larger share. Matrices are grouped in powers of two, which fill their transforms.
        let quarter = 1 << (parts.len() / 4).max(1).ilog2();
        let (left, right) = parts.split_at(match (first.0.len(), last.0[0].len()) {
            (1, 1) => parts.len() / 2,
            (1, _) => parts.len() - quarter,
            (_, 1) => quarter,
            _ => parts.len().next_power_of_two() / 2,
        });
        let (Self(left), Self(right)) = (Self::product(left), Self::product(right));
        if right.len() >= MIN_TRANSFORM_TERMS {
            return Self(ntt::multiply(&left, &right));
        }
        let entry = |row: &[BigUint], column: usize| {
            row.iter().zip(&right).map(|(factor, others)| factor * &others[column]).sum()
        };
        let row = |row: &Vec<_>| (0..right[0].len()).map(|column| entry(row, column)).collect();
        Self(left.iter().map(row).collect())
    }
}
