//! Searches on mazes, and on any other graph.

pub mod plain;

mod trace;

pub use trace::trace;
