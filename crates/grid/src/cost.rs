//! The cost of a cell or of a path.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

/// A cost, which is finite and not negative. Whole costs are exact at any size.
///
/// It is displayed as a whole number, or with six decimals.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged, try_from = "Number")]
pub enum Cost {
    /// The cost of a cell, or of a path on a map of whole costs with no octile moves.
    Whole(u64),
    /// Any other cost.
    Real(f64),
}

/// A number that is no cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CostError {
    /// It is negative, infinite or not a number at all.
    #[error("a cost is a number from 0 up")]
    Invalid,
    /// A path's cost could overflow.
    #[error("the costs are too large to add up")]
    TooLarge,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a cost is a number from 0 up")]
enum Number {
    Whole(u64),
    Real(f64),
}

impl Cost {
    /// The cost, if it is whole.
    pub fn whole(self) -> Option<u64> {
        if let Self::Whole(cost) = self { Some(cost) } else { None }
    }

    /// The cost as a float, which rounds a whole cost above 2^53.
    #[inline]
    pub fn value(self) -> f64 {
        match self {
            Self::Whole(cost) => cost as f64,
            Self::Real(cost) => cost,
        }
    }
}

/// A cost is never NaN.
impl Eq for Cost {}

/// The cost of a cell. A float with no fraction is a whole cost.
impl TryFrom<f64> for Cost {
    type Error = CostError;

    fn try_from(cost: f64) -> Result<Self, CostError> {
        match cost {
            _ if !cost.is_finite() || cost < 0.0 => Err(CostError::Invalid),
            _ if cost.fract() != 0.0 => Ok(Self::Real(cost)),
            _ if cost < u64::MAX as f64 => Ok(Self::Whole(cost as u64)),
            _ => Err(CostError::TooLarge),
        }
    }
}

impl TryFrom<Number> for Cost {
    type Error = CostError;

    fn try_from(number: Number) -> Result<Self, CostError> {
        match number {
            Number::Whole(cost) => Ok(Self::Whole(cost)),
            Number::Real(cost) => cost.try_into(),
        }
    }
}

impl FromStr for Cost {
    type Err = CostError;

    fn from_str(text: &str) -> Result<Self, CostError> {
        let real = |_| text.parse::<f64>().map_err(|_| CostError::Invalid)?.try_into();
        text.parse().map(Self::Whole).or_else(real)
    }
}

impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Whole(cost) => write!(f, "{cost}"),
            Self::Real(cost) => write!(f, "{cost:.6}"),
        }
    }
}
