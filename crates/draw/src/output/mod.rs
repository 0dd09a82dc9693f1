//! One module for each output format.

pub(crate) mod gif;
pub(crate) mod pixels;
pub(crate) mod png;
pub(crate) mod svg;
pub(crate) mod terminal;
