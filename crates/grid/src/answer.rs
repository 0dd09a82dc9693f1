//! The answer to a question about a maze.

use num_bigint::BigUint;
use serde::{Serialize, Serializer};

use crate::Path;

/// The answer to a [`Question`](crate::Question).
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Answer {
    /// There is no path.
    NoPath,
    /// There is a path. The question did not ask for it.
    Reachable,
    /// The path asked for.
    Path(Path),
    /// A count or a distance, exact at any magnitude. It is serialised as a string of digits.
    Number(#[serde(serialize_with = "digits")] BigUint),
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

fn digits<S: Serializer>(number: &BigUint, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(number)
}
