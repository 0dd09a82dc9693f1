//! The answer to a question about a maze.

use num_bigint::BigUint;
use serde::{Serialize, Serializer};

use crate::{Cost, Distances, Grid, Path};

/// The answer to a [`Question`](crate::Question).
#[derive(Clone, Debug, PartialEq, Serialize)]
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
    /// A distance, on a maze with costs or puzzle rules.
    Cost(Cost),
    /// The distance of every cell.
    Distances(Distances),
    /// The cells within reach, as the open cells of a grid. It is serialised as their number.
    Reach(#[serde(serialize_with = "open_count")] Grid),
    /// The size of each region, in reading order.
    Regions(Vec<u64>),
    /// An answer for each query of a case.
    Each(Vec<Answer>),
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

fn open_count<S: Serializer>(grid: &Grid, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_u64(grid.open_count())
}
