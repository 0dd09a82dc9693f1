//! Tokens to cells: what each symbol means, and the grid that the cells make.

mod buffer;
mod builder;
mod fast;
mod size;
mod symbol_errors;
mod symbols;

pub(crate) use self::{
    buffer::{CellBuffer, Row},
    builder::{EVEN_ROWS, GridBuilder, LineBreaks, SimdLevel, ends_above},
    fast::gather,
    size::Size,
    symbols::{Kind, SymbolTable},
};
