//! One module for each output format.

pub(crate) mod gif;
pub(crate) mod pixels;
mod png;
mod svg;
pub(crate) mod terminal;
