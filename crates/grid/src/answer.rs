//! What a maze says to a question.

use num_bigint::BigUint;

use crate::Path;

/// The answer to a [`Question`](crate::Question).
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    /// What had to be reached cannot be.
    NoPath,
    /// There is a path, and which was not asked.
    Reachable,
    /// The path asked for.
    Path(Path),
    /// A count or a distance, exact at any magnitude.
    Number(BigUint),
}

impl Answer {
    /// The path, if the answer is one.
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::Path(path) => Some(path),
            _ => None,
        }
    }
}
