//! The costs of a maze's cells.

use crate::{Cost, CostError, Layer, Moves, Path, Point};

/// What it costs to enter each cell, in the narrowest type that holds them all.
///
/// The maze's grid says which cells are walls. A wall holds 1, which it costs if it is opened.
#[derive(Clone, Debug, PartialEq)]
pub enum Costs {
    /// Whole costs below 256.
    Byte(Layer<u8>),
    /// Whole costs, whose sum fits in a `u64`.
    Whole(Layer<u64>),
    /// Costs of which at least one is not whole.
    Real(Layer<f64>),
}

/// Collects costs in reading order, and widens their type as needed.
#[derive(Clone, Debug)]
pub struct CostsBuilder(Values);

#[derive(Clone, Debug)]
enum Values {
    Byte(Vec<u8>),
    Whole(Vec<u64>),
    Real(Vec<f64>),
}

impl Costs {
    /// The cost of a cell.
    ///
    /// # Panics
    /// If the cell is outside the maze.
    #[inline]
    pub fn get(&self, cell: Point) -> Cost {
        let cost = match self {
            Self::Byte(layer) => layer.get(cell).map(|&cost| Cost::Whole(cost.into())),
            Self::Whole(layer) => layer.get(cell).map(|&cost| Cost::Whole(cost)),
            Self::Real(layer) => layer.get(cell).map(|&cost| Cost::Real(cost)),
        };
        cost.expect("the cell is inside the maze")
    }

    /// The least cost of any cell, walls included. It takes a pass over the cells.
    pub fn least(&self) -> Cost {
        match self {
            Self::Byte(layer) => {
                Cost::Whole(layer.values().iter().fold(u8::MAX, |a, &b| a.min(b)).into())
            }
            Self::Whole(layer) => {
                Cost::Whole(layer.values().iter().fold(u64::MAX, |a, &b| a.min(b)))
            }
            Self::Real(layer) => Cost::Real(layer.values().iter().fold(f64::MAX, |a, &b| a.min(b))),
        }
    }

    /// Whether the costs of paths are whole under these moves.
    pub fn are_whole(&self, moves: Moves) -> bool {
        moves != Moves::Octile && !matches!(self, Self::Real(_))
    }

    /// The cost of a path: that of each cell after the first, times √2 for an octile diagonal. A
    /// whole sum saturates, which only a path that repeats cells can make it do.
    pub fn of_path(&self, path: &Path, moves: Moves) -> Cost {
        let costs = path.cells().skip(1).map(|cell| self.get(cell));
        if self.are_whole(moves) {
            let whole = |cost| if let Cost::Whole(cost) = cost { cost } else { 0 };
            return Cost::Whole(costs.map(whole).fold(0, u64::saturating_add));
        }
        let mut sums = [0.0; 2];
        for (cost, direction) in costs.zip(path.moves()) {
            sums[usize::from(moves == Moves::Octile && direction.is_diagonal())] += cost.value();
        }
        Cost::Real(sums[0] + sums[1] * std::f64::consts::SQRT_2)
    }
}

/// A cost is never NaN.
impl Eq for Costs {}

impl CostsBuilder {
    /// Appends one cost.
    #[inline]
    pub fn push(&mut self, cost: Cost) {
        match (&mut self.0, cost) {
            (Values::Byte(values), Cost::Whole(cost @ ..256)) => values.push(cost as u8),
            (Values::Whole(values), Cost::Whole(cost)) => values.push(cost),
            (Values::Real(values), _) => values.push(cost.value()),
            _ => self.widen_and_push(cost),
        }
    }

    /// The costs so far, if all are bytes. Appending to them is the quick way to add many.
    pub fn bytes_mut(&mut self) -> Option<&mut Vec<u8>> {
        if let Values::Byte(values) = &mut self.0 { Some(values) } else { None }
    }

    /// The costs, cut into rows of `width`, unless their sum would overflow.
    pub fn finish(self, width: u32) -> Result<Costs, CostError> {
        match self.0 {
            Values::Byte(values) => Ok(Costs::Byte(Layer::new(width, values))),
            Values::Whole(values) => {
                let sum = values.iter().map(|&cost| u128::from(cost)).sum::<u128>();
                let fits = sum < u128::from(u64::MAX);
                fits.then(|| Costs::Whole(Layer::new(width, values))).ok_or(CostError::TooLarge)
            }
            // Each is below 2^64, so their sum is finite.
            Values::Real(values) => Ok(Costs::Real(Layer::new(width, values))),
        }
    }

    #[cold]
    fn widen_and_push(&mut self, cost: Cost) {
        self.0 = match &self.0 {
            Values::Byte(values) => Values::Whole(values.iter().map(|&it| it.into()).collect()),
            Values::Whole(values) => Values::Real(values.iter().map(|&it| it as f64).collect()),
            Values::Real(_) => unreachable!("a real layer takes any cost"),
        };
        self.push(cost);
    }
}

impl Default for CostsBuilder {
    fn default() -> Self {
        Self(Values::Byte(Vec::new()))
    }
}
