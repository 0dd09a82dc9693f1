//! Bytes to text: a buffered cursor, the tokeniser, and the sample of lines that detection uses.

mod input;
pub(crate) mod sample;
mod source;
pub(crate) mod token;

pub use input::Input;
pub(crate) use input::OpenNeighbour;
pub(crate) use source::{BlankLines, SkippedLine, Source};
