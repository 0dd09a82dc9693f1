//! What may stand between braces in a template.

use std::{fmt, str::FromStr};

use mazeway_grid::named_enum;
use serde::Serialize;

use super::parse::TemplateError;

named_enum! {
    /// A part of an answer. In a template it is its name in braces.
    pub enum Placeholder {
        /// The path's number of moves.
        Steps = "steps",
        /// The path's number of cells, which is one more.
        Cells = "cells",
        /// The path's cost: a whole number, or six decimals.
        Cost = "cost",
        /// The path's number of changes of direction.
        Turns = "turns",
        /// The path, cell by cell.
        Path = "path",
        /// The path, move by move.
        Moves = "moves",
        /// An answer that is just a number.
        Number = "number",
        /// The size of each region.
        Sizes = "sizes",
        /// The size of the largest region, or 0.
        Largest = "largest",
        /// The size of the smallest region, or 0.
        Smallest = "smallest",
        /// The distance of every cell.
        Table = "table",
        /// The input's grid, with the path or the cells within reach repainted.
        Grid = "grid",
        /// The number of open cells.
        Floor = "floor",
        /// The maze's number in its file, from 1.
        Case = "case",
    }
}

/// A placeholder, or a sum or difference such as `steps+1` or `floor-cells`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Expression {
    /// The placeholder that it begins with.
    pub first: Placeholder,
    /// What is added to that, with its sign of 1 or -1.
    pub(crate) second: Option<(i8, Operand)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) enum Operand {
    Constant(u64),
    Placeholder(Placeholder),
}

impl Placeholder {
    /// Whether its value is one number.
    pub fn is_number(self) -> bool {
        !matches!(self, Self::Path | Self::Moves | Self::Sizes | Self::Table | Self::Grid)
    }
}

impl Expression {
    /// The one or two placeholders in it.
    pub fn placeholders(self) -> impl Iterator<Item = Placeholder> {
        let second = match self.second {
            Some((_, Operand::Placeholder(second))) => Some(second),
            _ => None,
        };
        [self.first].into_iter().chain(second)
    }
}

impl From<Placeholder> for Expression {
    fn from(first: Placeholder) -> Self {
        Self { first, second: None }
    }
}

impl FromStr for Expression {
    type Err = TemplateError;

    fn from_str(text: &str) -> Result<Self, TemplateError> {
        let Some((first, second)) = text.split_once(['+', '-']) else {
            return Ok(text.parse::<Placeholder>()?.into());
        };
        let sign = if text[first.len()..].starts_with('+') { 1 } else { -1 };
        let named = |_| second.trim().parse().map(Operand::Placeholder);
        let second = Some((sign, second.trim().parse().map(Operand::Constant).or_else(named)?));
        let expression = Self { first: first.trim().parse()?, second };
        expression
            .placeholders()
            .all(Placeholder::is_number)
            .then_some(expression)
            .ok_or(TemplateError::NotNumber)
    }
}

impl fmt::Display for Expression {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.first)?;
        let Some((sign, operand)) = self.second else { return Ok(()) };
        f.write_str(if sign > 0 { "+" } else { "-" })?;
        match operand {
            Operand::Constant(constant) => write!(f, "{constant}"),
            Operand::Placeholder(second) => write!(f, "{second}"),
        }
    }
}
