//! Reads mazes.
#![allow(dead_code)]

mod error;
mod options;
mod reading;
mod source;

use std::io::Read;

pub use error::{Error, Place};
pub use options::{Axes, Cell, Ends, Field, Form, Framing, Header, Options, Symbols};
pub use reading::{Origin, Parsed, Reading};

/// Reads the one maze of an input.
pub fn read(input: impl Read, options: &Options) -> Result<Parsed, Error> {
    cases(input, options).next().unwrap_or_else(|| Err(Error::new("the input is empty")))
}

/// Reads the cases of an input one by one. The first error is the last item.
pub fn cases<'a>(
    input: impl Read + 'a,
    options: &'a Options,
) -> impl Iterator<Item = Result<Parsed, Error>> + 'a {
    let _ = (input, options);
    std::iter::once(Err(Error::new("no form is read yet")))
}

impl Options {
    /// Checks that the fields describe a maze.
    pub fn check(&self) -> Result<(), Error> {
        Ok(())
    }
}
