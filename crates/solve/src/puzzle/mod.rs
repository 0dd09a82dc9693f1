//! Mazes with rules beyond open cells and walls: keys, fire, portals, levels, knights and more.

mod rules;
mod values;

pub use rules::{CellRule, Counter, Length, MoveRule, Neighbours, Portal, PuzzleRules, SpentOn};
pub use values::{Directions, Number, SymbolSet};
