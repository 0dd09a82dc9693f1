//! One module for each way to write a grid as text. Each reads from the grid's first line and
//! leaves the cursor after the grid.

pub(crate) mod array;
pub(crate) mod map;
pub(crate) mod rows;
pub(crate) mod spaces;
mod trim;
pub(crate) mod walls;
