//! The crate's error type.

pub(crate) use mazeway_grid::counted;
pub use mazeway_grid::{InputError as Error, Location};

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;
