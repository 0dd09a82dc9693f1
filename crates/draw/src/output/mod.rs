//! One module for each output format.

pub(crate) mod gif;
mod path_data;
pub(crate) mod pixels;
mod png;
mod svg;
pub(crate) mod terminal;
